# Whole boards of twelve cells: about 1 GB of disk, and a few minutes.
load ../support/shell

setup_file() {
    export LARGE=$BATS_FILE_TMPDIR/tables
    for board in 2x6 3x4 4x3; do
        mtb-gen matrix $board -o "$LARGE" --level 1 --quiet
    done
}

@test "they answer, and match the search and brute force" {
    same "$(mtb score --tables "$LARGE" --no-search 3x4)" 2338
    cd "$TOP"
    MTB_TEST_TABLES=$LARGE CK_RUN_CASE=slow "$MTB_BUILD/tests/check"
}

@test "every ply is proved" {
    same "$(mtb verify --deep "$LARGE" | grep -c 'the whole game, proved')" 3
}

@test "the shipped thin tables are their first plies" {
    same "$(hashes "$TOP/tables" | grep -e 3x4 -e 4x3)" "$(hashes "$LARGE" | grep -E '(3x4|4x3)",[0-5],')"
}

@test "--search gives the same content hashes" {
    for board in 2x6 3x4 4x3; do
        mtb-gen matrix $board -o t --search --max-ply 3 --quiet
    done
    same "$(hashes t)" "$(hashes "$LARGE" | grep '",[0-3],')"
}

@test "a run killed again and again ends with the same bytes" {
    for ((tenths = 2; ; tenths += 2)); do
        timeout -s KILL "$((tenths / 10)).$((tenths % 10))" mtb-gen matrix 3x4 -o t --level 1 && break
    done
    [ "$tenths" -gt 2 ]
    diff -r t/3x4 "$LARGE/3x4"
}
