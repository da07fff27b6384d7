# The independent checker, and `make prove`.
load ../support/shell

# plan BOARD [OPTION...]: both strategies, in ./first and ./second.
plan() {
    mtb strategy "$@" --side=first >first
    mtb strategy "$@" --side=second >second
}

# check BOARD MARGIN [PARTS]: every part, up to the first that fails.
check() {
    local part
    for ((part = 1; part <= ${3:-1}; part++)); do
        checker "$1" "$2" first second "$part/${3:-1}" || return
    done
}

# only BOARD MARGIN [PARTS]: that margin passes, and its neighbours do not.
only() {
    check "$@"
    fails 1 'the first player cannot force' check "$1" $(($2 + 1)) "${3:-1}"
    fails 1 'the second player cannot force' check "$1" $(($2 - 1)) "${3:-1}"
}

# make prove, with the programs under test, in ./b.
prove() {
    [ -d b ] || { mkdir b && cp "$(command -v mtb)" "$(command -v checker)" b; }
    MAKEFLAGS='' make -s -C "$TOP" BUILD="$PWD/b" -o "$PWD/b/mtb" -o "$PWD/b/checker" prove "$@"
}

@test "only the right margin passes, with whole, cut and empty strategies" {
    for claim in '1x1 0' '1x4 14' '4x1 -14' '2x2 -3' '2x3 19' '3x2 -40' '2x4 387'; do
        plan "${claim% *}"
        only "${claim% *}" "${claim#* }"
    done
    plan 2x5 --plies 3
    only 2x5 4373 3
    truncate -s 0 first second
    only 3x3 40 3
}

@test "wrong and missing moves never make a false claim pass" {
    plan 2x3
    mv first first.good && mv second second.good
    for seed in 1 2 3 4 5 6 7 8; do
        for side in first second; do
            # Drops some lines, and gives some another legal move.
            awk -v seed="$seed" 'BEGIN { srand(seed) } rand() < 0.1 { next } rand() < seed / 16 {
                do at = int(rand() * 7); while (substr($1, at + 1, 1) != "0")
                do number = 1 + int(rand() * 6); while (index($1, number))
                $2 = "r" (1 + int(at / 4)) "c" (1 + at % 4) "=" number } 1' $side.good >$side
        done
        fails 1 'not proved' check 2x3 18 2
        fails 1 'not proved' check 2x3 20 2
    done
    sed '2~2d' first.good >first && sed '2~2d' second.good >second
    only 2x3 19 2
}

@test "an illegal, foreign or garbled line is refused, and named" {
    : >second
    while IFS='|' read -r line message; do
        printf '\n%b\n' "$line" >first
        fails 2 "first, line 2: $message" check 2x3 19
    done <<'END'
120/000\tr1c1=3\t0|the move is illegal
120/000\tr2c1=2\t0|the move is illegal
000/000\tr3c1=1\t0|the move is illegal
000/000\tr1c0=1\t0|the move is illegal
000/000\tr1c1=0\t0|the move is illegal
000/000\tr1c1=257\t0|the move is illegal
100/000\tr1c2=2\t0|it is the other side's turn
110/000\tr2c1=2\t0|expected a position
170/000\tr2c1=2\t0|expected a position
00/00/00\tr1c1=1\t0|expected a position
000/000/000\tr1c1=1\t0|expected a position
000/000|expected a position
\xff\xfe0|expected a position of this board, in ASCII or UTF-8
000/000\tr1c1=3\t19\r120/000|expected only a margin
END
}

@test "a byte-order mark, CRLF, blank lines and no last newline change nothing" {
    plan 2x3
    printf '\xef\xbb\xbf%s' "$(sed 's/$/\r\n\r/' first)" >saved && mv saved first
    only 2x3 19
    printf '\xef\xbb\xbf000/000\tr1c1=6\t19' >first
    fails 1 'the first player cannot force 19 or more from 6,0,0/0,0,0' check 2x3 19
}

@test "bad arguments and unreadable files are refused" {
    truncate -s 0 first second
    fails 2 usage checker
    for board in 0x3 1x9 5x4 3x3x 3; do fails 2 'a board is' check $board 0; done
    for margin in '' - 1.5 4294967293; do fails 2 'a margin is' check 2x2 "$margin"; done
    for part in 0/1 2/1 1/0 1; do fails 2 'a part is' checker 2x2 -3 first second $part; done
    fails 2 'absent: No such file' checker 2x2 -3 first absent 1/1
    fails 2 'Is a directory' checker 2x2 -3 . second 1/1
}

@test "make prove resumes, but never from the records of another proof" {
    fails 2 'name a board' prove
    contains "$(prove BOARD=2x3)" 'part 4 of 4 holds'
    rm b/proof/2x3/*/2
    same "$(prove BOARD=2x3 MARGIN=19)" '2x3, margin 19: part 2 of 4 holds' 'Proved: the margin of 2x3 is 19.'
    for _ in 1 2; do fails 2 'not proved' prove BOARD=2x3 MARGIN=20; done
    contains "$(prove BOARD=2x3 FIRST_PLIES=1)" 'part 1 of 4 holds'
    echo >>b/checker
    contains "$(prove BOARD=2x3)" 'part 1 of 4 holds'
}

@test "no option of make lets a false claim pass, then or later" {
    contains "$(prove BOARD=2x3)" Proved
    for option in --ignore-errors --touch --keep-going; do
        run prove BOARD=2x3 MARGIN=20 $option
        [[ $output != *Proved* ]]
        fails 2 'not proved' prove BOARD=2x3 MARGIN=20
    done
    fails 2 '1 or more' prove BOARD=2x3 MARGIN=20 PROOF_PARTS=0
}

@test "a part is proved again unless its record is the checker's word for it" {
    prove BOARD=2x3
    records=$(echo b/proof/2x3/*/) && : >"$records/1" && cp "$records"/{4,3}
    same "$(prove BOARD=2x3)" '2x3, margin 19: part '{1,3}' of 4 holds' 'Proved: the margin of 2x3 is 19.'
}
