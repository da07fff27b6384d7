load ../support/shell

@test "score prints the bare margin of each position" {
    same "$(mtb score 000000005 .../.../.19 '000 001 002' 3X4)" 40 -1 -33 2338
}

@test "score's JSON has the promised fields" {
    same "$(mtb score --json '[[0,0,0],[0,0,0],[0,0,5]]')" \
        '{"position":"000/000/005","ply":1,"to_move":"second","margin":40,"winner":"first","source":"table"}'
    same "$(json '[.to_move, .winner, .source]' score 12/34)" '[null,"first","search"]'
}

@test "best gives the move on the board as it was written" {
    same "$(mtb best 000000000)" "r1c1=5: the first player wins by 40, 406 to 366"
    same "$(json '[.move, .next_position, .first_score, .second_score]' best 500000000)" \
        '[{"row":2,"col":2,"number":9},"500/090/000",406,366]'
    same "$(json '[.move, .next_position, .first_score, .second_score]' best 123456789)" \
        '[null,null,630,270]'
}

@test "--margin-only leaves out the scores" {
    same "$(json '[.margin, .first_score, .second_score]' best 3x3 --margin-only)" '[40,null,null]'
    same "$(json '[.moves[].first_score] | unique' moves 3x3 --margin-only)" '[null]'
}

@test "--tsv has seven columns, with NA where there is nothing" {
    same "$(mtb score --tsv 3x3)" $'NA\tok\t000/000/000\t40\tNA\tNA\tNA'
    run -1 --separate-stderr mtb best --tsv - <<<$'3x3\n\n55'
    same "$output" $'1\tok\t000/000/000\t40\tr1c1=5\t406\t366' $'3\tbad_input\tNA\tNA\tNA\tNA\tNA'
}

@test "--after plays moves first, and --board sets the shape" {
    same "$(mtb score 3x3 --after r3c2=1 --after r3c3=9)" -1
    same "$(mtb score --board 3x2 000000)" -40
    fails 1 "--after r1c1=2: r1c1 already holds 1" mtb score 3x3 --after r1c1=1 --after r1c1=2
    fails 1 "does not fit" mtb score --board 2x3 00/00/00
    fails 1 "not a move" mtb score 3x3 --after a1
}

@test "moves lists every move, best first, and draws the board" {
    same "$(json '[(.moves | length), .moves[0], .moves[-1].margin]' moves 3x3)" \
        '[81,{"row":1,"col":1,"number":5,"margin":40,"first_score":406,"second_score":366},-33]'
    run -0 mtb moves 000000005
    contains "$output" "9: +40*"
    [[ $output != *$'\033'* ]]
    same "$(json .moves moves 12/34)" '[]'
}

@test "colour is for terminals, and not under NO_COLOR" {
    contains "$(on_terminal 'mtb moves 3x3')" $'\033[33m'
    [[ $(NO_COLOR=1 on_terminal 'mtb moves 3x3') != *$'\033'* ]]
}

@test "line plays to the end and shows the products" {
    same "$(json '[(.line | length), .line[0] == .move, .first_score]' line 000000005)" '[8,true,406]'
    run -0 mtb line 3x3
    contains "$output" "r2 |  7  |  9  |  4  | 252"
    contains "$output" "210   144    12"
}

@test "moves and line read a pasted grid from standard input" {
    same "$(printf '\xEF\xBB\xBF0\t0\t0\r\n0\t0\t0\r\n\r\n0\t1\t9' | json .margin moves -)" -1
    same "$(printf '1 0\n0 0\n' | json .position line -)" '"10/00"'
    fails 1 "too long" mtb moves - </dev/zero
}

@test "canon agrees with dump" {
    same "$(mtb canon --json 070/002/409)" \
        '{"position":"070/002/409","canonical":"200/940/007","ply":4,"index":10174,"rows":[2,3,1],"cols":[3,1,2]}'
    same "$(mtb dump 3x3 4 | sed -n 10175p)" "200/940/007"$'\t'"$(mtb score 070/002/409)"
    fails 1 "plies 0 to 9" mtb dump 3x3 10
}

@test "stats counts each ply, and says when tables stop early" {
    same "$(json '.plies[2]' stats 3x3)" \
        '{"ply":2,"positions":108,"first":104,"draw":0,"second":4,"min":-33,"max":330}'
    contains "$(mtb stats 3x3)" "488,242"
    fails 0 "plies 0 to 5 only" mtb stats 3x4
    fails 3 "mtb-gen matrix 2x5" mtb stats 2x5
}

@test "a ply with no table is searched, unless that is refused" {
    same "$(json '[.margin, .source]' score 2x4)" '[387,"search"]'
    fails 3 "mtb-gen matrix 2x4" mtb score 2x4 --no-search
    fails 3 "3x5 -o DIR --search --max-ply 5" mtb best 12340/00000/00000 --no-search
    fails 3 "3x4/ply-06.mtb" mtb best 3x4 --no-search
    for command in "moves --threads 2" "moves --winner-only --handicap even" line; do
        # shellcheck disable=SC2086 # a command and its options
        fails 3 "3x5/ply-05.mtb is missing; \`mtb-gen matrix 3x5 -o DIR --search --max-ply 5\`" mtb $command 42000/00500/00090 --no-search
    done
    fails 1 "repeated" mtb score 1100/0000 --no-search
    same "$(mtb score 2x5 --memory 1k --cache 1)" 4373
}

@test "the time limit gives bounds, and points to --margin-only where that helps" {
    mkdir none
    fails 5 "proved to be from" ticking score 4x4 --tables none --time-limit 1
    [[ ${stderr?} != *--margin-only* ]]
    fails 5 "--margin-only" ticking best 0,0,0,0/5,0,0,10/6,0,9,0/7,0,0,0 --time-limit 1
    run -5 ticking score --json 0,0,0,8/6,11,9,10/0,7,0,0/0,0,0,0 3x3 --time-limit 0.1
    same "$(jq -c '[.code, .lower_bound < .upper_bound, .margin]' <<<"$output")" \
        '["time_limit",true,null]' '[null,false,40]'
}

@test "a long search shows progress on a terminal" {
    MTB_TICK=0.25 run -5 on_terminal 'faulty-mtb score 4x4 --tables . --time-limit 4'
    contains "$output" "searching: "
    MTB_TICK=0.25 run -5 on_terminal 'faulty-mtb moves 1230/0405/0000/0000 --time-limit 30 --threads 1'
    contains "$output" " of 77 moves done"
}

@test "moves shows each different move once, and ends on its verdict" {
    run -0 mtb moves 4x4 --margin-only
    [ "$(mtb moves 4x4 --margin-only | wc -l)" -le 24 ]
    same "$(grep -o -- '-1034\*' <<<"$output" | wc -l)" 2
    contains "${lines[-1]}" "the second player wins by 1034"
    run -0 mtb moves 1,2,3,4,0,0,0,0/5,0,0,0,0,0,0,0
    contains "${lines[-1]}" "$(mtb best 1,2,3,4,0,0,0,0/5,0,0,0,0,0,0,0 | cut -d: -f2)"
    [ "$(wc -L <<<"$output")" -le 100 ]
}

@test "at its time limit, moves gives the margins that it has found" {
    position=1230/0405/6700/0080
    run -5 ticking moves $position --json --time-limit 32 --threads 1
    mtb moves $position --json --margin-only >whole
    jq -e --slurpfile whole whole '.code == "time_limit" and .lower_bound == $whole[0].margin and
        (.moves | length | . > 0 and . < 64) and (.moves - $whole[0].moves) == []' <<<"$output"
    fails 5 "of 64 different moves" ticking moves $position --time-limit 32 --threads 1
    contains "$output" "the moves done so far"
}

@test "moves is the same on any number of threads, and as from whole tables" {
    mtb-gen matrix 2x5 -o whole --quiet
    for position in 2x5 00300/00000 10000/07000 12345/67000; do
        for threads in 1 3; do
            same "$(json 'del(.source)' moves $position --threads $threads)" \
                "$(json 'del(.source)' moves $position --tables whole --no-search)"
        done
    done
}

@test "if the first text is refused, it alone gets its command's hint" {
    for board in 3x3 2x6 4x4; do
        run -1 mtb best - < <(mtb dump $board 1)
        same "$(grep -vc '^error: line' <<<"$output")" 0
        same "$(grep 'cut -f' <<<"$output" | cut -d: -f2)" " line 1"
    done
    for row in Ann,500/090/000 7,500/090/000 '"Ann","1,0,0/0,0,6"' $'Ann\t500/090/000' '{"position":"3x3"}'; do
        run -1 mtb score - <<<"$row"
        contains "$output" "csvcut -c"
    done
    fails 1 "give --board" mtb score "1 0 0 0 0 6"
    fails 1 "- < FILE" mtb score positions.txt
    fails 1 "just one board" mtb moves - <<<$'500/000/000\n590/000/000'
}

@test "advice to make a table says when that takes long" {
    fails 0 "positions, which can take hours or days" mtb stats 4x4
    fails 3 "--dry-run" mtb dump 2x7 5
    fails 3 "searches 1 position, " mtb score 4x4 --no-search --tables .
    fails 5 "K = 6 days" mtb-gen matrix 4x4 -o t
}

@test "bad positions exit with 1, and wrong usage with 2" {
    fails 1 "did you mean 000000005?" mtb score 5
    fails 1 "negative" mtb score -5
    fails 1 'quote it: "000 000 005"' mtb score 000 000 005
    fails 1 "quote it" mtb moves 0 0 0 0 0 0 0 0 5
    fails 2 "give a command" mtb
    fails 2 "unknown command" mtb solve
    fails 2 "unknown option --fast" mtb score 3x3 --fast
    fails 2 "a value must follow --after" mtb score 3x3 --after
    fails 2 "does not take --tsv" mtb moves 3x3 --tsv
    fails 2 "--time-limit takes" mtb score 3x3 --time-limit -1
    fails 2 "one position" mtb line 3x3 2x2
    run -2 mtb score --fast --json
    same "$(jq -r .code <<<"$output")" usage
}

@test "users' text reaches the terminal as text" {
    fails 2 '\x1B[2J' mtb $'\033[2J'
}
