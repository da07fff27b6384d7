# Bash completion for mtb and mtb-gen.

_mtb() {
    local program=${1##*/} word=$2 previous=$3 words
    case $previous in
    --tables | -o | --output)
        compopt -o filenames
        mapfile -t COMPREPLY < <(compgen -d -- "$word")
        return
        ;;
    --uva | --hnoi | --expect | verify)
        compopt -o default
        return
        ;;
    --side) words="first second" ;;
    --handicap) words="even" ;;
    --opponent) words="perfect good careless" ;;
    --kernel) words="portable avx2" ;;
    --board | matrix | stats | dump | sample | strategy | play)
        words="2x2 2x3 2x4 2x5 2x6 2x7 2x8 3x3 3x4 3x5 4x3 4x4"
        [[ $previous != play ]] || words+=" stones"
        ;;
    esac
    if [[ $word == -* && $program == mtb ]]; then
        words="--tables --json --tsv --board --after --margin-only --no-search --time-limit --memory
            --cache --threads --uva --hnoi --all --deep --sample --search --expect --side --plies
            --seed --winner-only --handicap --opponent --help --version"
    elif [[ $word == -* ]]; then
        words="--output --threads --level --memory --max-ply --search --shuffle --piles --dry-run
            --ranks --force --kernel --json --quiet --help --version"
    elif [[ $COMP_CWORD == 1 && $program == mtb ]]; then
        words="score best moves line strategy pairing canon play stats dump sample stones grundy info verify"
    elif [[ $COMP_CWORD == 1 ]]; then
        words="matrix stones"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -F _mtb mtb mtb-gen
