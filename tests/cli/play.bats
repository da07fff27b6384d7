load ../support/shell

@test "perfect play with a handicap of 40 is a draw" {
    run -0 mtb play --handicap 40 <<<$'r1c1=5\n2 3 4\nR1C2=2\n3,1,6\nr3c2=8'
    contains "$output" "mtb plays r2c2=9."
    contains "$output" "Rows 406, columns 366 and a handicap of 40: a draw."
    contains "$output" "Your moves lost 0 in all."
}

@test "the review shows which moves lost how much" {
    run -0 mtb play 521/794/003 <<<'3 1 6'
    contains "$output" "You are the second player"
    contains "$output" "8. r3c1=6  lost 34; best was r3c1=8"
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
    fails 5 "time limit" mtb play 3x5 --time-limit 0.05 <<<r1c1=1
    contains "$output" "mtb play 1,0,0,0,0/0,0,0,0,0/0,0,0,0,0 --side first"
}

@test "any board can be played, and the end of input ends the game" {
    run -0 mtb play 2x3 <<<hint
    contains "$output" "you win by 19"
}
