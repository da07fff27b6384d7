load ../support/shell

@test "perfect play with a handicap of 40 is a draw" {
    run -0 mtb play --handicap 40 <<<$'r1c1=5\n2 3 4\nR1C2=2\n3,1,6\nr3c2=8'
    contains "$output" "mtb plays r2c2=9."
    contains "$output" "Rows 406, columns 366, and 40 points given to the second player: a draw."
    same "${lines[-1]}" "3x3 handicap=40 r1c1=5 r2c2=9 r2c3=4 r1c3=1 r1c2=2 r3c3=3 r3c1=6 r2c1=7 r3c2=8"
    contains "$output" "$(mtb review "${lines[-1]}")"
}

@test "a game that is given up still ends with its record" {
    same "$(mtb play 500/000/000 --side first --handicap even <<<$'r2c3=4\nundo' | tail -n 1)" "500/000/000 handicap=40 r2c2=9"
}

@test "the review shows which moves lost how much" {
    run -0 mtb play 521/794/003 <<<'3 1 6'
    contains "$output" "You are the second player"
    contains "$output" "lost 34; best was r3c1=8"
    contains "$output" "8. second r3c1=6"
}

@test "hints, undo and slips keep the game going" {
    run -0 mtb play --side second <<<$'undo\nr1c1=1\nwhat\nmoves\nr3c3=1\nundo\nhint\nquit'
    contains "$output" "mtb plays r1c1=5."
    contains "$output" "no move to take back"
    contains "$output" "r1c1 already holds 5"
    contains "$output" "'what' is not a move"
    contains "$output" "9: +40*"
    contains "$output" "Best is r2c2=9, and then with best play: mtb wins by 40."
}

@test "a game that runs out of time says how to go on" {
    mkdir "no tables"
    fails 5 "time limit" ticking play 4x4 --time-limit 1 --tables "no tables" --opponent good <<<r1c1=1
    contains "$output" "mtb play 1,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0 --side first"
    contains "$output" "--time-limit 0 --opponent good --tables \$'no tables'"
    [[ ${stderr?} != *--margin-only* ]]
}

@test "Ctrl-C stops a hint, or mtb's own search, and the game goes on" {
    MTB_FAULT=interrupt:8 fails 0 cancelled faulty-mtb play 4x4 --tables . <<<$'hint\n?\nquit'
    same "$(grep -c 'Type a move' <<<"$output")" 2
    MTB_FAULT=interrupt:8 fails 0 cancelled faulty-mtb play 4x4 --tables . <<<$'1 1 1\nundo\nquit'
    contains "$output" "let it think again"
    same "$(grep -c 'Numbers left: 1 2' <<<"$output")" 2
}

@test "one point is no plural" {
    contains "$(mtb play --handicap -1 <<<quit)" "The first player starts with 1 point."
}

@test "an oblong board offers the even handicap, which makes it a draw" {
    contains "$(mtb play 4x3 </dev/null)" "the second player wins however anyone plays"
    run -0 mtb play 4x3 --handicap even <<<hint
    contains "$output" "The first player starts with 3478 points."
    contains "$output" "with best play: a draw"
    [[ $output != *however* ]]
}

# losses BOARD OPPONENT: what its first move gave away, in each of forty games.
losses() {
    local best move
    best=$(mtb score "$1")
    for ((game = 1; game <= 40; game++)); do
        move=$(mtb play "$1" --seed $game --side second --opponent "$2" </dev/null | grep -o 'plays r[0-9c=]*')
        echo $((best - $(mtb score "$1" --after "${move#plays }")))
    done | sort -nu | xargs
}

@test "a weaker opponent gives away no more than suits the board" {
    same "$(losses 3x3 good)" "0 1 3"
    contains "$(losses 3x3 careless)" 73
    worst=$(losses 4x4 good) worst=${worst##* }
    [ "$worst" -gt 100 ]
    [ "$worst" -le 602 ]
    worst=$(losses 4x4 careless) worst=${worst##* }
    [ "$worst" -gt 602 ]
    [ "$worst" -le 3011 ]
    fails 2 "perfect|good|careless|random" mtb play --opponent bad
}

@test "the stone game has hints, undo and an end" {
    run -0 mtb play stones 1 0 1 100 <<<$'undo\n1 2 3\n2 1 3\n0 1 9\nx\nmoves\n0 1 1\nundo\nhint\n0 2 3\n2,3,3'
    for text in "no move to take back" "pile 1 is empty" "after pile 2" "no pile 9" "'x' is not a move" \
        "0 2 3 wins." "mtb plays 2 3 3." "mtb cannot move: you win."; do
        contains "$output" "$text"
    done
    contains "$(mtb play stones 1 0 --side second </dev/null)" "You cannot move: mtb wins."
    contains "$(mtb play stones </dev/null)" "stones  1  2  1  3  0"
    fails 2 "does not take --handicap" mtb play stones --handicap 3
}

@test "any board can be played, and the end of input ends the game" {
    run -0 mtb play 2x3 <<<hint
    contains "$output" "you win by 19"
}

@test "a hint is the move of mtb best" {
    position=0,14,0,0/16,3,7,1/15,10,13,2/0,9,8,4
    same "$(mtb best $position | cut -d: -f1)" r4c1=5
    contains "$(mtb play $position <<<hint)" "Best is r4c1=5,"
}

@test "a seed repeats a game, and with none each game is new" {
    against_random() { mtb play 4x4 --side second --opponent random --no-search --tables . "$@" <<<$'4 4 16\n4 3 15\n3 4 14' | tail -n 1; }
    same "$(against_random --seed 7 2>&1)" "$(against_random --seed 7 2>&1)"
    [ "$(for seed in {1..6}; do against_random --seed "$seed"; done 2>&1 | grep ^4x4 | sort -u | wc -l)" -gt 3 ]
    [ "$(for _ in {1..6}; do against_random; done 2>&1 | grep ^4x4 | sort -u | wc -l)" -gt 1 ]
}
