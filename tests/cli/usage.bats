# Options: none is ignored, and the help, the manual and the completion agree with the parser.
load ../support/shell

@test "options that contradict each other are refused" {
    for usage in "verify --deep --sample 2" "best 3x3 --json --tsv" "moves 3x3 --margin-only --winner-only" \
        "stones --uva --hnoi"; do
        # shellcheck disable=SC2086 # a command line
        run -2 mtb $usage </dev/null
        contains "$output" "not both"
    done
    fails 2 "as 'first' and as 'second'" mtb play --side first --side second
    fails 2 "given twice" mtb-gen matrix 2x2 -o a -o b
    same "$(mtb score --board 2x2 0000 --board 2x2 --json --json | jq .margin)" -3
}

@test "an option that a command would ignore is refused" {
    for usage in {"score 3x3","canon 3x3","strategy 3x3 --side first"}" --margin-only" \
        {"canon 3x3","pairing 3x3","sample 3x3 1 1"}" --tables ." \
        {"line 3x3","dump 3x3 0",info,"stones 1"}" --threads 2" {"dump 3x3 0",info,verify}" --no-search" \
        {"grundy 3","play stones"}" --time-limit 1" "stones 1 --memory 1M"; do
        # shellcheck disable=SC2086 # a command line
        fails 2 "does not take" mtb $usage </dev/null
    done
    fails 2 "only with --search" mtb verify --deep --time-limit 5
    fails 2 "only with --deep" mtb verify --memory 1G
    fails 2 "only with --deep or --sample" mtb verify --cache 1M
    fails 2 "goes with --deep or --sample" mtb verify --search
    fails 2 "does not take --kernel" mtb-gen stones -o t --kernel portable
    same "$(MTB_TABLES=nowhere mtb canon 2x2)" 00/00
}

@test "a number past its limit gets the limit" {
    huge=99999999999999999999
    for usage in "sample 3x3 1 1 --seed" "verify --sample" "strategy 3x3 --side first --plies"; do
        # shellcheck disable=SC2086 # a command line
        fails 2 "to 9223372036854775807" mtb $usage $huge
    done
    fails 1 "limit is 9223372036854775807" mtb sample 3x3 1 $huge
    fails 2 "to 1000000000, or even" mtb play --handicap $huge
    fails 2 "to 1024" mtb score 3x3 --threads 1025
    fails 2 "to 4096P" mtb score 3x3 --memory $huge
    fails 2 "to 4096P" mtb-gen matrix 3x3 --dry-run --memory $huge
    fails 1 "past 16" mtb score 3x3 --after r1c1=$huge
    fails 1 "past 16" mtb score 0,0/0,$huge
    fails 0 "past 16" mtb play <<<"1 1 $huge"
    fails 0 "the last is 4" mtb play stones <<<"0 1 $huge"
    fails 2 "64 times at most" mtb score 3x3 --tables=.{,,,,,,,,}{,,,,,,,}
}

options_in() {
    grep -E '^  -' | grep -oE -- ' --[a-z-]+( |$)' | tr -d " " | sort -u
}

@test "a command's help has just the options that it takes" {
    for command in score "play stones" verify; do
        # shellcheck disable=SC2086 # a command may have two words
        own=$(mtb $command --help | grep -oE '^  --[a-z-]+')
        for option in $(mtb --help | options_in | grep -v -e help -e version); do
            value=1
            [[ $option != --side ]] || value=first
            [[ $option != --opponent ]] || value=good
            # shellcheck disable=SC2086
            refused=$(mtb $command "$option" $value --tables nowhere 2>&1 </dev/null | grep -c 'does not take' || :)
            same "$option $refused" "$option $(grep -qx -- "  $option" <<<"$own" && echo 0 || echo 1)"
        done
    done
    same "$(mtb help dump)" "$(mtb dump -h)"
}

@test "--help has examples, and the manual has the same options" {
    for program in mtb mtb-gen; do
        contains "$($program --help)" "Examples:"
        same "$($program --help | options_in)" \
            "$(sed 's/\\-/-/g' "$TOP/docs/man/$program.1" | grep -oE -- '--[a-z][a-z-]+' | sort -u)"
        [[ $($program --version) =~ ^$program\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
    done
}

# completions WORD...: what Tab offers for the last word.
completions() {
    # shellcheck source=query/cli/completion.bash
    . "$TOP/query/cli/completion.bash"
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _mtb "$1" "${*: -1}" "${*: -2:1}"
    echo "${COMPREPLY[*]}"
}

@test "bash completes commands, their options and their values" {
    same "$(completions mtb ver)" verify
    same "$(completions mtb-gen '')" "matrix stones"
    same "$(completions mtb-gen matrix --dr)" --dry-run
    same "$(completions mtb --json verify --s)" "--sample --search"
    same "$(completions mtb play --opponent '')" "perfect good careless random"
    same "$(completions mtb play --handicap '')" even
    same "$(completions mtb play s)" stones
    same "$(completions mtb stats 4)" "4x3 4x4"
    same "$(completions mtb score --board 3)" "3x3 3x4 3x5"
    same "$(completions mtb score 3x3 '')" ""
}
