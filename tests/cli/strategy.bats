#!/usr/bin/env bats
# mtb strategy.
load ../support/shell

# From the lines of a strategy on a small board, the position after each move and each reply.
replies() {
    python3 -c '
import sys
for line in sys.stdin:
    position, move, _ = line.split("\t")
    rows = [list(row) for row in position.split("/")]
    rows[int(move[1]) - 1][int(move[3]) - 1] = move[5]
    text = "/".join(map("".join, rows))
    unused = set(map(str, range(1, len(rows) * len(rows[0]) + 1))) - set(text)
    for at, cell in enumerate(text):
        for number in unused if cell == "0" and len(unused) > 1 else ():
            print(text[:at] + number + text[at + 1:])'
}

@test "a strategy has each position that can arise, once, and no other" {
    mtb strategy 3x3 --side first >first.tsv
    diff <(cut -f1 first.tsv | sort) <({ echo 3x3 && replies <first.tsv; } | mtb canon - | sort -u)
    mtb strategy 2x4 --side second >second.tsv
    diff <(cut -f1 second.tsv | sort) \
        <({ seq 8 | sed 's,$,000/0000,' && replies <second.tsv; } | mtb canon - | sort -u)
}

@test "its moves and margins are those of best --margin-only, and keep the side's margin" {
    mtb strategy 3x3 --side second >lines
    cut -f1 lines | mtb best --margin-only --tsv - | awk -v OFS='\t' '{print $3, $5, $4}' | diff - lines
    same "$(cut -f3 lines | sort -n | tail -1)" 40
    same "$(mtb strategy 3x3 --side first | cut -f3 | sort -n | head -1)" 40
}

@test "the lines are the same from tables and from search, on any threads" {
    mtb strategy 3x3 --side first >lines
    mkdir none
    for threads in 1 3; do
        mtb strategy 3x3 --side first --tables none --threads "$threads" 2>/dev/null | cmp - lines
    done
}

@test "--plies cuts a strategy before that ply, and is required above 12 cells" {
    same "$(mtb strategy 3x3 --side first --plies 4)" "$(mtb strategy 3x3 --side first | head -25)"
    same "$(mtb strategy 3x3 --side first --plies 2)" $'000/000/000\tr1c1=5\t40'
    same "$(mtb strategy 2x2 --side first --plies 99)" "$(mtb strategy 2x2 --side first)"
    same "$(mtb strategy 4x4 --side second --plies 2 | wc -l)" 16
    fails 2 "such as --plies 4" mtb strategy 4x4 --side first
    fails 2 "--side first or" mtb strategy 3x3
    fails 2 "a whole number from 0 to" mtb strategy 3x3 --side first --plies -1
    fails 0 "no move before ply 2" mtb strategy 000/000/019 --side first --plies 2
}

@test "a strategy starts from any position, with either side to move" {
    same "$(json . strategy 000/000/019 --side first --plies 3)" \
        "$(json '{position, move, margin}' best --margin-only "$(mtb canon 000/000/019)")"
    same "$(mtb strategy 3x3 --after r3c3=5 --side first)" "$(mtb strategy 3x3 --side first | tail -n +2)"
    fails 0 "no move" mtb strategy 12/34 --side first
    same "$output" ""
}

@test "a strategy that cannot go on names the position, after the lines before it" {
    mtb-gen matrix 3x3 -o t --max-ply 2 --quiet
    fails 3 "stops at 100/050/000" mtb strategy 3x3 --side first --tables t --no-search
    same "$output" $'000/000/000\tr1c1=5\t40'
    fails 5 "time limit" ticking strategy 4x4 --side first --plies 7 --time-limit 0.1
    fails 6 "write" sh -c 'mtb strategy 3x3 --side first >/dev/full'
}
