# Bash completion for mtb and mtb-gen. It reads the commands and options from their --help.

_mtb() {
    local word=$2 previous=$3 command help wanted words
    for command in "${COMP_WORDS[@]:1:COMP_CWORD-1}" ""; do
        [[ $command != -* ]] && "$1" --help | grep -q "^  $command " && break
    done
    help=$("$1" ${command:+"$command"} --help | sed "/^Examples:/q")
    # What the help says must follow the word before: an option's value, or a command's operand.
    wanted=$(sed -En "s/^(  |  -., |Usage: [^ ]+ )${previous//[^a-z-]/}(, --[a-z]+| \[OPTION...\])? ([^ ]+).*/\3/p" <<<"$help")
    if [[ $word == -* ]]; then
        words=$(grep -oE '^  (-., )?--[a-z-]+' <<<"$help" | grep -oE -- '--.*')
    elif [[ $wanted == *DIR* ]]; then
        compopt -o dirnames
    elif [[ $wanted == *FILE* || $wanted == *PATH* || $command == stones ]]; then
        compopt -o default
    elif [[ $wanted == *RxC* ]]; then
        words="2x2 2x3 2x4 2x5 2x6 2x7 2x8 3x3 3x4 3x5 4x3 4x4"
        [[ $previous != play ]] || words+=" stones"
    elif [[ $wanted ]]; then
        words=$(grep -oE '\b[a-z][a-z0-9]+' <<<"$wanted")
    elif [[ -z $command ]]; then
        words=$(sed -En '/^Commands:/,/^$/s/^  ([a-z]+).*/\1/p' <<<"$help" | uniq)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -F _mtb mtb mtb-gen
