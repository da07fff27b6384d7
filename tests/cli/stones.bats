load ../support/shell

@test "stones gives the smallest winning move" {
    same "$(mtb stones --json 1 0 1 100)" \
        '{"grundy":5,"mover_wins":true,"from_pile":0,"to_piles":[2,3],"winning_move_count":1}'
    same "$(mtb stones --json '2 1')" \
        '{"grundy":0,"mover_wins":false,"from_pile":null,"to_piles":null,"winning_move_count":0}'
    contains "$(mtb stones 9223372036854775807 0 5)" "0 1 1: the mover wins"
    contains "$(echo 0 0 1 | mtb stones -)" "the mover loses"
}

@test "a bad pile is named" {
    fails 1 "pile 1: '-5' is negative" mtb stones 1 -5
    fails 1 "pile 0: '9223372036854775808' is too large" mtb stones 9223372036854775808
    fails 1 "pile 2: '1,000' is not a whole number" mtb stones 1 2 1,000
    fails 1 "pile 1: '' is not" mtb stones 1 '' 2
    fails 1 "limit is 65536" mtb stones - < <(yes 1)
    fails 2 "stones takes" mtb stones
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
    fails 0 "ignoring what follows" mtb stones --uva input
}

@test "the longest stone table wins, and a short one names the command" {
    same "$(mtb grundy 6)" "0 1 2 4 7 8"
    same "$(json .values grundy 3)" "[0,1,2]"
    fails 3 "--piles 5000" mtb grundy 5000
    mtb-gen stones -o short --piles 3 --quiet
    mtb-gen stones -o long --piles 5000 --quiet
    same "$(json '.values | length' grundy 5000 --tables short:long:short)" 5000
}

@test "the stone table is only ever made longer" {
    mtb-gen stones -o t --piles 100 --quiet
    fails 0 "100 piles, already done" mtb-gen stones -o t --piles 50
    mtb-gen stones -o t --piles 20000 --quiet
    same "$(json '[.count, .checked]' verify --deep --tables t)" '[20000,"values"]'
    fails 2 "1 to 65536" mtb-gen stones -o t --piles 65537
}
