load ../support/shell

@test "stones gives the smallest winning move" {
    same "$(mtb stones --json 1 0 1 100)" \
        '{"grundy":5,"mover_wins":true,"from_pile":0,"to_piles":[2,3],"winning_move_count":1,"pile_grundy":[4,2,1,0]}'
    same "$(mtb stones --json '2 1')" \
        '{"grundy":0,"mover_wins":false,"from_pile":null,"to_piles":null,"winning_move_count":0,"pile_grundy":[1,0]}'
    contains "$(mtb stones 9223372036854775807 0 5)" "0 1 1: the mover wins"
    contains "$(mtb stones 0 0 1)" "the mover loses"
    fails 1 "--uva" mtb stones - <<<$'4\n1 0 1 100\n0'
    same "$output" ""
}

@test "a bad pile is named" {
    fails 1 "pile 1: '-5' is negative" mtb stones 1 -5
    fails 1 "pile 0: '9223372036854775808' is too large" mtb stones 9223372036854775808
    fails 1 "pile 2: '1,000' is not a whole number" mtb stones 1 2 1,000
    fails 1 "pile 1: '' is not" mtb stones 1 '' 2
    fails 1 "limit is 65536" mtb stones "$(yes 1 | head -n 40000)"{,}
    fails 2 "stones takes" mtb stones
}

@test "three zeros after a dot may mean thousands, and other zeros do not" {
    for command in "stones 1.000 0" "play stones 1.000 0" "grundy 2.000" "sample 3x3 4 1.000"; do
        # shellcheck disable=SC2086 # a command and its arguments
        fails 1 "may mean thousands" mtb $command </dev/null
    done
    fails 1 "may mean thousands" mtb stones --uva <<<'2 1.000 0 0'
    fails 2 "may mean thousands" mtb best 3x4 --handicap 3.000
    fails 2 "may mean thousands" mtb-gen stones -o t --piles 100.000
    same "$(mtb stones 1.0 0.000 5.00)" "$(mtb stones 1 0 5)"
    same "$(mtb score --winner-only 3x3 --handicap 40.0)" draw
}

@test "the UVa format is read however it was saved" {
    for text in '4\n1 0 1 100\n3\n1 0 5\n2\n2 1\n0\n' '\xEF\xBB\xBF4\r\n1 0 1 100 \r\n\r\n3 1\t0\r\n5\f2 2 1'; do
        printf '%b' "$text" >input
        same "$(mtb stones --uva input)" "Game 1: 0 2 3" "Game 2: 0 1 1" "Game 3: -1 -1 -1"
    done
    same "$(mtb stones --uva <<<'1 7  3 0 0 0  3 2 1 0  0')" \
        "Game 1: -1 -1 -1" "Game 2: -1 -1 -1" "Game 3: 1 2 2"
}

@test "faults in UVa input name the case" {
    fails 1 "case 2 has 2 of its 4 piles" mtb stones --uva <<<$'3\n1 0 5\n4\n1 0'
    same "$output" "Game 1: 0 1 1"
    fails 1 "line 2: case 1, pile 1: 'x' is not" mtb stones --uva <<<$'2\n1 x'
    fails 1 "limit is 65536" mtb stones --uva <<<'99999999999 1'
    fails 1 "UTF-8" mtb stones --uva < <(echo 1 1 | iconv -t UTF-16)
    fails 6 "nowhere: cannot read" mtb stones --uva nowhere
    echo '1 1 0 1 1' >input
    fails 1 "there is more after the closing 0" mtb stones --uva input
    fails 1 "there is more after the closing 0" mtb stones --uva < <(echo 1 1 0 && sleep 0.3 && echo 1)
}

@test "the longest stone table wins, and a short one names the command" {
    same "$(mtb grundy 6)" "0 1 2 4 7 8"
    same "$(json .values grundy 3)" "[0,1,2]"
    fails 3 "--piles 5000" mtb grundy 5000 --no-search
    mtb-gen stones -o short --piles 3 --quiet
    mtb-gen stones -o long --piles 5000 --quiet
    same "$(json '.values | length' grundy 5000 --no-search --tables short:long:short)" 5000
}

@test "the stone table is only made shorter by --force with --piles" {
    mtb-gen stones -o t --piles 100 --quiet
    fails 0 "100 piles, already done" mtb-gen stones -o t --piles 50
    mtb-gen stones -o t --piles 20000 --quiet
    same "$(json '[.count, .checked]' verify --deep --tables t)" '[20000,"values"]'
    fails 0 "stones: 20,000 piles" mtb-gen stones -o t --force
    flip t/stones.mtb 200
    fails 0 "stones: 20,000 piles" mtb-gen stones -o t
    mtb-gen stones -o t --force --piles 70 --quiet && mtb-gen stones -o t --force --quiet
    same "$(json .count verify --tables t)" 70
    fails 2 "1 to 65536" mtb-gen stones -o t --piles 65537
}

@test "one pile is said in the singular" {
    fails 0 "stones: 1 pile, " mtb-gen stones -o t --piles 1
    fails 0 "1 pile, already done" mtb-gen stones -o t --piles 1
}

@test "values that no table has are worked out" {
    mtb-gen stones -o long --piles 5000 --quiet
    same "$(mtb grundy 5000)" "$(mtb grundy 5000 --tables long --no-search)"
    same "$(json .grundy stones 1 0 1 100 --tables . 2>/dev/null)" 5
    fails 3 "mtb-gen stones" mtb stones 1 0 1 100 --tables . --no-search
}

@test "--all lists every winning move, and streams them" {
    same "$(mtb stones 1 0 5 --all | tail -n +3)" "0 1 1" "0 2 2"
    same "$(json .winning_moves stones 1 0 5 --all)" '[{"from_pile":0,"to_piles":[1,1]},{"from_pile":0,"to_piles":[2,2]}]'
    same "$(json .winning_moves stones 2 1 --all)" '[]'
    piles=$(echo 2 && seq 3 2 599)
    same "$(mtb stones "$piles" --all | tail -n +3 | wc -l)" "$(json .winning_move_count stones "$piles")"
    fails 6 "cannot write" bash -c "mtb stones '$piles' --all >/dev/full"
}

@test "the HNOI format is read, and is not taken for UVa's in silence" {
    printf '\xEF\xBB\xBF2\r\n4\r\n1 0 1 5000.0\r\n\r\n3\r\n0 0 1' >input
    same "$(mtb stones --hnoi input)" "0 2 3" 1 "-1 -1 -1" 0
    same "$(json .grundy stones --hnoi <input)" 5 0
    fails 1 "give --hnoi" mtb stones --uva input
    fails 1 "give --hnoi" mtb stones --uva < <(cat input)
    fails 0 "give --hnoi" mtb stones --uva <<<'1 2 1 1'
    fails 1 "give --uva" mtb stones --hnoi <<<'3 1 0'
    fails 1 "give --uva" mtb stones --hnoi <<<'1 1 0 0'
    fails 2 "not both" mtb stones --hnoi --uva input
}
