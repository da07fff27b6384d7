# The whole tables of a large board: which plies queries read, and proving them.
load ../support/shell

setup_file() {
    export WHOLE=$BATS_FILE_TMPDIR/whole
    [ -n "${MTB_SANITIZED:-}" ] || mtb-gen matrix 2x6 -o "$WHOLE" --quiet
}

setup() {
    skip_if_sanitized
    cd "$BATS_TEST_TMPDIR" || return
    for ply in {0..12}; do mtb sample 2x6 "$ply" 1 --seed 3; done >each-ply
}

# plies_read ARGUMENT...: the plies whose answers say that they came from a table.
plies_read() {
    json 'select(.source == "table").ply' "$@" - --tables "$WHOLE" <each-ply | xargs
}

block_length() {
    od -An -tu4 -j24 -N4 "$1" | xargs
}

@test "late plies are worked out, unless that is refused" {
    same "$(plies_read score)" "$(seq -s' ' 0 7)"
    same "$(plies_read score --winner-only)" "$(seq -s' ' 0 6)"
    same "$(plies_read best)" "$(seq -s' ' 0 6)"
    same "$(plies_read score --no-search)" "$(seq -s' ' 0 12)"
    same "$(json .source score 123/456/780 123/456/789)" '"table"'{,}
}

@test "a ply that is worked out is never opened, and the answers are those of the tables" {
    mkdir -p t/2x6 && cp "$WHOLE"/2x6/ply-0[0-7].mtb t/2x6 && touch t/2x6/ply-{08,09,10,11,12}.mtb
    for ply in {0..12}; do mtb sample 2x6 "$ply" 20 --seed 4; done >input
    for command in score best; do
        json 'del(.source)' $command - --no-search --tables "$WHOLE" <input >want
        same "$(wc -l <want)" 260
        json 'del(.source)' $command - --tables t <input | cmp - want
        same "$(mtb $command - --json --tables t --threads 3 --cache 1 <input)" "$(mtb $command - --json --tables t --threads 1 <input)"
    done
    xargs mtb moves --tables t <each-ply
    fails 4 "ply-08.mtb: the file is empty" mtb dump 2x6 8 --tables t
}

@test "the plies that are read have short blocks, in the shipped tables too" {
    same "$(for file in "$WHOLE"/2x6/*.mtb; do block_length "$file"; done | uniq -c | xargs)" "8 2048 5 8192"
    for file in "$TOP"/tables/*/*.mtb; do
        same "$file $(block_length "$file")" "$file $([[ $file == */3x3/* ]] && echo 8192 || echo 2048)"
    done
    [ "$(json .bytes info | jq -s add)" -lt 12000000 ]
    same "$(json .content_hash verify "$TOP/tables/4x4/ply-05.mtb")" '"64bea3ae0059b5e6"'
}

@test "under a limit on addresses, tables that would not fit are read and proved" {
    same "$(limited -v 25000 mtb best - --no-search --tables "$WHOLE" <each-ply)" "$(mtb best - <each-ply)"
    contains "$(limited -v 60000 mtb verify --deep "$WHOLE")" "2x6: plies 0 to 12: the whole game, proved"
}

@test "verify and stats give the same on any number of threads, and show their progress" {
    for command in "verify --deep" "stats 2x6 --handicap even"; do
        # shellcheck disable=SC2086 # a command and its options
        mtb $command --tables "$WHOLE" --json --threads 1 >want
        # shellcheck disable=SC2086
        mtb $command --tables "$WHOLE" --json --threads 3 | cmp - want
    done
    same "$(jq -c '.plies[6] | [.first, .draw, .second]' want)" \
        "$(mtb dump 2x6 6 --tables "$WHOLE" | awk -v even="$(mtb score 2x6)" '{ n[($2 > even) - ($2 < even)]++ } END { printf "[%d,%d,%d]", n[1], n[0], n[-1] }')"
    MTB_TICK=0.25 run -0 on_terminal "faulty-mtb verify '$WHOLE' --threads 1"
    contains "$output" " of $(mtb stats 2x6 --tables "$WHOLE" | awk '/^all/ { print $2 }') values done"
}
