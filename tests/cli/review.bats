load ../support/shell

GAME=(r1c1=5 r2c2=9 r2c3=4 r1c3=1 r1c2=3)

@test "the JSON has the promised fields" {
    same "$(json 'del(.moves)' review 3x3 "${GAME[@]}")" \
        '{"winner":"second","margin":-63,"finished":false,"first_score":null,"second_score":null,"start_position":"000/000/000","start_winner":"first","start_margin":40,"final_position":"531/094/000","first_loss":103,"second_loss":0,"handicap":0,"decided_at":5,"record":"3x3 '"${GAME[*]}"'"}'
    same "$(json '.moves[3,4]' review 3x3 "${GAME[@]}")" \
        '{"row":1,"col":3,"number":1,"side":"second","margin":40,"winner":"first","loss":0,"best":null,"blunder":false}' \
        '{"row":1,"col":2,"number":3,"side":"first","margin":-63,"winner":"second","loss":103,"best":{"row":1,"col":2,"number":2},"blunder":true}'
}

@test "the result is the game's" {
    finished=("${GAME[@]}" r3c3=2 r3c1=6 r2c1=7 r3c2=8)
    same "$(json '[.winner, .margin, .finished, .first_score, .second_score]' review 3x3 "${finished[@]}")" '["second",-71,true,363,434]'
    contains "$(mtb review 3x3 "${finished[@]}")" "The game is over: the second player wins by 71, 434 to 363."
}

@test "a record's own handicap holds, and --handicap is for the others" {
    printf '3x3 %s r1c1=4\n' handicap=0 '' handicap=even handicap=39.0 handicap=, >input
    same "$(json .record review - --handicap 7 <input | cut -d' ' -f2 | xargs -d'\n')" 'r1c1=4" handicap=7 handicap=40 handicap=39 handicap=7'
}

@test "TSV has ten columns for every game, and for every failure" {
    run -1 --separate-stderr mtb review --tsv --board 3x3 - <<<"${GAME[*]}"$'\n\nr1c1=5 r1c1=4\n521/794/603 r3c2=8'
    same "$(tr '\t' ' ' <<<"$output")" "1 ok second -63 unfinished 103 0 5 r1c2=3 r1c2=2" \
        "3 bad_input NA NA NA NA NA NA NA NA" "4 ok first 40 finished 0 0 NA NA NA"
    contains "${stderr?}" "line 3: move 2"
}

@test "a review that cannot go on names its move or its ply, and gives no bounds" {
    hard=(4x4 r2c1=5 r2c4=10 r3c1=6 r3c3=9 r4c1=7 r1c2=8)
    run -5 ticking review "${hard[@]}" --time-limit 0.1 --json
    same "$(jq -c '[.lower_bound, .upper_bound]' <<<"$output")" '[null,null]'
    contains "$output" "at move 6, r1c2=8;"
    [[ $output != *margin* ]]
    fails 3 "ply-07.mtb is missing; \`mtb-gen matrix 4x4 -o DIR --search --max-ply 7\`" mtb review "${hard[@]}" r1c1=1 --no-search
}

@test "the text ends with where the game was decided" {
    last() { mtb review "$@" | tail -n 1; }
    same "$(last 3x3 "${GAME[@]}")" "So far, the game was decided at move 5, where the first player turned a win into a loss."
    same "$(last 521/794/003 r3c1=6 r3c2=8 --handicap even)" "The game was decided at move 8, where the second player turned a draw into a loss."
    same "$(last 3x3 "${GAME[@]}" --handicap 50)" "The first player was lost from the start, and no move changed that."
    contains "$(last 3x3 r1c1=5 --handicap even)" "a draw from the start"
    contains "$(last 3x3 r1c1=4 --handicap 39)" "turned a win into a draw"
}

@test "a file of games gives a line for each line, however it was saved" {
    for text in 'r1c1=5 r2c2=9 r2c3=4 r1c3=1 r1c2=3\n\nr2c2=1 r1c1=9 r1c2=8\nr1c1=5\n' \
        '\xEF\xBB\xBFr1c1=5;r2c2=9;r2c3=4;r1c3=1;r1c2=3\r\n;;;;\r\n"r2c2=1";"r1c1=9";"r1c2=8";;\r\nr1c1=5;;;;' \
        '1. R1C1=5 R2C2=9  2. R2C3=4 R1C3=1  3. R1C2=3\r# next\r1) r2c2 = 1, 2) r1c1 = 9, 3) r1c2 = 8\r3x3 r1c1=5\r'; do
        same "$(printf '%b' "$text" | mtb review --board 3x3 -)" $'103\t0\tr1c2=3' "" $'99\t110\tr1c1=9' $'0\t0\tNA'
    done
}

@test "a batch goes on after a bad game, and has no default board" {
    printf '%s\n' '3x3 r1c1=5 r1c1=4' r1c1=5 '' '2x3 r1c1=1' '500/000/000 r2c2=9' >input
    run -1 mtb review - --json --handicap even <input
    same "$(jq -c '[.input_line, .code // .start_winner, .first_loss]' <<<"$output")" \
        '[1,"bad_input",null]' '[2,"bad_input",null]' '[4,"draw",2]' '[5,"draw",0]'
    contains "${lines[0]}" "move 2, 'r1c1=4': r1c1 already holds 5"
    fails 1 "starts with its board" mtb review r1c1=5
    contains "${stderr?}" "give --board"
    fails 3 "2x3/ply-01" mtb review 2x3 r1c1=1 --no-search
}

@test "a header, a score sheet's later lines and a comment that hides cells are no games" {
    run -1 mtb review --board 3x3 - <<<$'1,2,3,4,5,6,7,8,9\n1. r1c1=5 r2c2=9\n2. r2c3=4 r1c3=1\n#7,r1c1=5\n# a note, on r1c1=5'
    same "$(cut -d: -f1 <<<"$output" | xargs)" "error 0 0 NA error error"
    same "$(json .final_position review 3x3 'r1c1=5 # good' r2c2=9 r2c3=4)" '"500/094/000"'
}

@test "a line with other columns is refused" {
    for line in Ann,3x3,r1c1=5 '"Roe, Dan";r1c1=5' $'17\tr1c1=5' 'Player 1 r1c1=5' '#1, r1c1=5, r2c2=9'; do
        run -1 mtb review - <<<"$line"
        run -1 mtb review - --board 3x3 <<<"$line"
        contains "$output" "csvcut -c"
    done
}

@test "many games take bounded memory, and give the same lines on any threads" {
    skip_if_sanitized
    same "$(yes "3x3 ${GAME[*]}" | head -n 100000 | limited -v 100000 mtb review - | uniq -c | xargs)" "100000 103 0 r1c2=3"
    for number in {9..16}; do echo "1230/0405/6700/0000 r4c4=$number r4c1=8"; done >input
    same "$(mtb review - --json --threads 3 <input)" "$(mtb review - --json --threads 1 <input)"
}
