load ../support/shell

@test "the JSON has the promised fields" {
    mtb puzzles 3x3 5 300 --hard --json --seed 1 >all
    same "$(jq -c keys_unsorted all | uniq)" '["position","ply","to_move","margin","handicap","solutions","hard","trap","trap_reply","trap_margin"]'
    same "$(jq -c '[.ply, .to_move, .handicap, .hard, .margin < 0, .trap_margin >= 0]' all | uniq)" '[5,"second",0,true,true,true]'
    same "$(jq -r .position all | mtb canon - | grep -c "$(mtb canon 357/640/000)")" 1
    same "$(json '.solutions | length' puzzles 3x3 1 1)" 2
    same "$(json .handicap puzzles 3x4 6 1 --handicap even)" 2338
}

@test "a sheet has its boards with no hint, and then the answers" {
    mtb puzzles 3x3 5 10 --hard --seed 3 >sheet
    sed '/^Answers/,$d' sheet >boards
    same "$(grep -c '^Puzzle [0-9]*\. The second player moves\.$' boards) $(grep -c '^Numbers left:\( [1-9]\)\{4\}$' boards)" "10 10"
    run -1 grep = boards
    # shellcheck disable=SC2016 # it is jq's
    answers='def move: "r\(.row)c\(.col)=\(.number)"; def result: if . == 0 then "a draw" else "the first player wins by \(.)" end;
        "\(.solutions | map(move) | join(" or ")): the second player wins by \(-.margin).",
        "Not \(.trap | move), because of \(.trap_reply | move): \(.trap_margin | result)."'
    same "$(sed -n '/^Answers/,$s/^[ 0-9.]* //p' sheet)" "$(mtb puzzles 3x3 5 10 --hard --seed 3 --json | jq -r "$answers")"
    [ "$(mtb puzzles 3x4 6 10 --handicap even --seed 3 | wc -L)" -le 80 ]
}

@test "a seed gives the same puzzles on any threads, and a sheet names its own" {
    same "$(json .position puzzles 4x4 8 2 --seed 1)" '"0,0,13,0/0,15,0,5/0,16,3,0/9,8,0,11"' '"2,0,10,0/0,0,1,11/0,12,9,0/0,4,0,13"'
    mtb puzzles 4x4 7 40 --seed 2 --json --threads 1 >want
    mtb puzzles 4x4 7 40 --seed 2 --json --threads 5 --tables . | cmp - want
    mtb puzzles 3x3 4 5 >one && mtb puzzles 3x3 4 5 >other
    run -1 cmp one other
    same "$(mtb puzzles 3x3 4 5 --seed "$(grep -oP '(?<=--seed )\d+' one)")" "$(head -n -2 one)"
}

@test "fewer puzzles than were asked for are printed, with a note" {
    fails 0 "ply 2 of 3x3 has only 3 hard puzzles" mtb puzzles 3x3 2 10 --hard --json
    same "${#lines[@]}" 3
    fails 0 "ply 14 of 4x4 has no puzzles" mtb puzzles 4x4 14 1
    same "$output" ""
    fails 1 "plies 0 to 9" mtb puzzles 3x3 10 1
    fails 1 "from 0 to 1000000" mtb puzzles 3x3 4 1000001
    fails 3 "mtb-gen matrix 3x4" mtb puzzles 3x4 5 1 --handicap even --no-search
}

@test "a game that no move can change is called that at once" {
    for board in 2x3 3x4 5x3 2x8; do
        fails 0 "no move can change who wins $board; --handicap even" mtb puzzles $board 5 1 --no-search --tables .
    done
    fails 0 "who wins 3x3 with that handicap; --handicap even" mtb puzzles 3x3 5 1 --handicap 1000
    fails 0 "no move can change" mtb puzzles 1x4 1 1
    [[ ${stderr?} != *even* ]]
}

@test "the time limit ends a hunt that finds none, and a long one shows its progress" {
    fails 5 "with no new puzzle" ticking puzzles 4x4 13 1 --hard --time-limit 20
    MTB_TICK=0.01 run -0 on_terminal 'faulty-mtb puzzles 4x4 8 60 --json --seed 1 --threads 1'
    contains "$output" " of 60 puzzles done"
}
