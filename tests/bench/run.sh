#!/usr/bin/env bash
# Prints the tables of docs/performance.md. Each speed target is a ratio within this one run.
# Usage: run.sh BUILD [lookups] [search] [generator] [tables] [release]
set -euo pipefail
shopt -s inherit_errexit

source=$PWD build=$(cd "$1" && pwd)
export PATH=$build:$PATH MTB_BUILD=$build
work=$(mktemp -d "$build/bench.XXXXXX")
trap 'rm -rf "$work"' EXIT
# A folder for --tables, with which only the search can answer.
mtb-gen stones -o "$work/bare" --quiet

LEVEL=0.909 # as a target: at most a tenth slower

# ---- Measuring, and printing ----

# A measurement is a JSON object, and calc is arithmetic on them: calc "$one.seconds / $two.seconds".
calc() {
    jq -nr "$1"
}

# in_turns COMMAND...: seven rounds, as JSON, in each of which every command runs once. So a slow
# minute on a shared machine falls on both sides of a ratio.
in_turns() {
    local command
    for _ in {1..7}; do
        for command; do $command; done | jq -sc .
    done | jq -sc .
}

# fastest ROUNDS N: the best measurement of the Nth command, counting from 0.
fastest() {
    jq -c "map(.[$2]) | min_by(.seconds)" <<<"$1"
}

# speedup ROUNDS N M: how many times as fast the Nth command is as the Mth, in the median round.
speedup() {
    jq "map(.[$3].seconds / .[$2].seconds) | sort | .[length / 2 | floor]" <<<"$1"
}

# sample BOARD PLY COUNT: the same positions in each run.
sample() {
    mtb sample "$@" --canonical --seed 0
}

# A program that reads the sample of positions.
on_sample() {
    bench process 1 "$work/sample" "$@"
}

# rounded EXPRESSION: to one decimal place, or to a whole number from 10 up.
rounded() {
    awk -v x="$(calc "$1")" 'BEGIN { printf(x < 9.95 ? "%.1f" : "%.0f", x) }'
}

# in_units EXPRESSION "NAME FACTOR"...: in the first unit that makes it 1 or more.
in_units() {
    local unit
    for unit in "${@:2}"; do
        [ "$(calc "($1) * ${unit#* } < 1")" = true ] || break
    done
    echo "$(rounded "($1) * ${unit#* }") ${unit% *}"
}

duration() {
    in_units "$1" "s 1" "ms 1e3" "µs 1e6" "ns 1e9"
}

size() {
    in_units "$1" "GB 1e-9" "MB 1e-6" "kB 1e-3"
}

row() {
    printf '| %s ' "$@" && echo '|'
}

heading() {
    echo && row "$@"
    printf '| --- %s|\n' "$(printf '| --: %.0s' "${@:2}")"
}

# in_words RATIO: a ratio of speeds, the other way round if it is below 1.
in_words() {
    awk -v x="$(calc "$1")" 'BEGIN { printf("%.3g times as %s", x < 1 ? 1 / x : x, x < 1 ? "slow" : "fast") }'
}

# ratio LABEL EXPRESSION TARGET: a row of the last table. The target is the least that will do.
ratio() {
    local verdict
    verdict=$(in_words "$3")
    [ "$(calc "($2) >= $3")" = true ] || verdict+=", MISSED"
    row "$1" "$(in_words "$2")" "$verdict" >>"$work/ratios"
}

# compare LABEL COMMAND OTHER TARGET: how many times as fast the first is.
compare() {
    ratio "$1" "$(speedup "$(in_turns "$2" "$3")" 0 1)" "$4"
}

# generate BOARD OPTION...: the generator's own figures, with the time of the whole process.
generate() {
    local started figures
    rm -rf "${work:?}/$1" && sync
    started=$EPOCHREALTIME
    figures=$(${generator:-mtb-gen} matrix "$@" -o "$work" --quiet --json </dev/null)
    jq -c ".seconds = $EPOCHREALTIME - $started" <<<"$figures"
}

generate_by_mpi() {
    generator="mpirun --allow-run-as-root --oversubscribe --bind-to none -n 2 mtb-gen-mpi" generate "$@"
}

# ---- The parts ----

bench_lookups() {
    local process empty probe python
    generate 3x4 >/dev/null
    bench positions 1000000 >"$work/sample"
    sync
    empty=$(bench process 2000 /dev/null bench-empty)
    process=$(bench process 2000 /dev/null mtb score 120/340/560)
    probe=$(bench probe tables)
    heading "One lookup" Time
    row "\`mtb score\`, as a whole process" "$(duration "$process.seconds")"
    row "a line of \`mtb score -\`" "$(duration "$(bench process 15 "$work/sample" mtb score - --threads 1).seconds / 1e6")"
    row "\`mtb_margin\`, in C" "$(duration "$probe.seconds")"
    row "the same on 3x4, with its block not in the cache" "$(duration "$(bench cold "$work" 3x4 6).seconds")"
    ratio "\`mtb score\` against an empty C program" "$empty.seconds / $process.seconds" 0.5
    [ -d "$build/python/venv" ] || return 0
    python=$("$build/python/venv/bin/python" tests/bench/package.py)
    row "\`mtb.margin\`, in Python" "$(duration "$python.margin")"
    row "a board of \`mtb.margins\`, in Python" "$(duration "$python.margins")"
}

# The slowest positions that we have found, for this release and for the baseline.
HARD_4X4=(
    "8,0,0,0/0,9,0,0/0,0,7,0/0,0,0,0"
    "0,0,0,8/0,0,0,0/0,7,0,0/9,0,0,0"
    "0,0,0,8/0,10,0,0/0,7,0,0/9,0,0,0"
    "0,0,0,6/7,11,0,0/0,0,8,0/0,0,0,0"
    "0,0,0,8/9,0,0,0/0,11,0,0/0,0,0,0"
    "0,0,0,12/10,11,0,0/0,0,13,0/0,0,0,0"
    "0,0,0,0/0,0,0,10/0,7,8,0/9,0,0,6"
    "0,0,0,6/7,11,0,0/0,0,8,0/0,0,0,12"
    "0,0,0,0/5,0,0,10/6,0,9,0/7,0,0,0"
    "0,0,0,8/6,0,9,10/0,7,0,0/0,0,0,0"
)

# Two random positions of each ply up to 7, and those of perfect play after two random first moves.
# Perfect play keeps a position balanced, and balanced positions are the slow ones.
positions_to_wait_for() {
    local ply position
    for ply in {0..7}; do
        sample "$1" "$ply" $((ply ? 2 : 1))
    done
    sample "$1" 1 2 | while read -r position; do
        for _ in {2..6}; do
            position=$(mtb best "$position" --margin-only --json | jq -r .next_position)
            echo "$position"
        done
    done
    [ "$1" != 4x4 ] || printf '%s\n' "${HARD_4X4[@]}"
}

# wait_for POSITION ARGUMENT...
wait_for() {
    bench process 1 /dev/null mtb "${@:2}" "$1" | jq -c --arg position "$1" '{seconds, $position}'
}

# slowest ARGUMENT...: the longest wait for a position of the sample.
slowest() {
    local position
    while read -r position; do
        wait_for "$position" "$@"
    done <"$work/sample" | jq -sc 'max_by(.seconds)'
}

longest_wait() {
    duration "$(slowest "$@" --threads 1).seconds"
}

search_times() {
    local board plan ply count target rounds score="on_sample mtb score - --threads 1 --tables $work/bare"
    heading "Longest wait" "\`score\`" "\`best\`" "\`moves --margin-only\`" "\`moves --json\`"
    for board in 2x8 3x5 4x4; do
        positions_to_wait_for $board >"$work/sample"
        row $board "$(longest_wait score)" "$(longest_wait best)" \
            "$(longest_wait moves --margin-only)" "$(longest_wait moves --json)"
    done
    heading "Mean time on 4x4, with no tables" "\`score -\`"
    for plan in 5:100:10 6:500:3 8:10000:3; do
        IFS=: read -r ply count target <<<"$plan"
        sample 4x4 "$ply" "$count" >"$work/sample"
        rounds=$(in_turns "$score" "$score --winner-only")
        row "ply $ply" "$(duration "$(fastest "$rounds" 0).seconds / $count")"
        ratio "\`--winner-only\` against margins, 4x4 at ply $ply" "$(speedup "$rounds" 1 0)" "$target"
    done
}

search_ratios() {
    local plan board ply count target times
    local score="on_sample mtb score - --threads" moves="on_sample xargs mtb moves --json --threads"
    for plan in 2x8:7:30:32 3x5:5:20:19 4x4:5:30:72; do
        IFS=: read -r board ply count target <<<"$plan"
        times=$(bench search "$board" "$ply" "$count")
        ratio "Search against the textbook, $board at ply $ply" "$times.textbook_seconds / $times.seconds" "$target"
    done
    ratio "128-bit vectors against the widest, 4x4 at ply 5" "$times.seconds / $times.narrow_seconds" 0.33
    if [ -d "$build/web-reader" ]; then
        sample 4x4 5 60 >"$work/sample"
        compare "WebAssembly against native code, 4x4 at ply 5" in_wasm "$score 1 --memory 64M --tables $work/bare" 0.25
        sample 3x5 4 21 >"$work/sample" && tail -n +2 "$work/sample" >"$work/warm"
        compare "\`ratedMoves\` against \`mtb\` on one thread, 3x5 at ply 4" "in_wasm moves" \
            "bench process 1 $work/warm xargs mtb moves --json --margin-only --threads 1" 0.25
    fi
    sample 4x4 8 10000 >"$work/sample"
    compare "Two threads against one: \`score -\`, 4x4 at ply 8" "$score 2" "$score 1" 1.7
    sample 4x4 5 12 >"$work/sample"
    compare "Two threads against one: \`moves --margin-only\`, 4x4 at ply 5" "$moves 2 --margin-only" "$moves 1 --margin-only" 1.85
}

review_ratios() {
    local plan
    for plan in 3x3:20000 4x4:60; do
        bench games "${plan%:*}" 0 "${plan#*:}" >"$work/games" 3>"$work/sample"
        compare "\`review -\` against \`best --margin-only -\` on the positions of its games, ${plan%:*}" \
            "bench process 1 $work/games mtb review -" "on_sample mtb best --margin-only -" 0.8
    done
}

# The last two positions have their moves in the most blocks of a table that we have found.
heat_map_time() {
    local worst
    [ -d "$build/web" ] || return 0
    worst=$(node query/web/tests/support/time-heat-map.js 4x4 "${HARD_4X4[@]:0:4}" \
        3,0,0,0/0,5,0,0/0,0,7,0/0,0,0,0 4,0,0,0/0,9,0,0/0,0,11,0/0,15,0,0)
    heading "On the page" Time Transfer
    row "a heat map of 4x4, up to ply 4" "$(duration "$worst.seconds")" "$(size "$worst.bytes")"
}

choice_ratios() {
    local rounds
    rounds=$(in_turns "bench choices")
    ratio "A careless move against \`moves --margin-only\`, 4x4 at ply 5" "$rounds | map(.[0].opponent) | sort[3]" 5
    ratio "The hunt for puzzles against \`moves --winner-only\`, 4x4 at ply 8" "$rounds | map(.[0].puzzles) | sort[3]" 2
}

bench_search() {
    search_times
    heat_map_time
    search_ratios
    review_ratios
    choice_ratios
}

# cost FIGURES BOARD OPTION...
cost() {
    row "\`${*:2}\`" "$(in_units "$(mtb-gen matrix "$2" --dry-run --json).positions" "billion 1e-9" "million 1e-6")" \
        "$(duration "$1.seconds")" "$(size "$1.memory_bytes")" "$(size "$1.disk_bytes")"
}

# on_board BOARD ARGUMENT...: mtb on two threads, with that board's generated tables alone.
on_board() {
    mkdir -p "$work/only-$1" && ln -sfn "$work/$1" "$work/only-$1/$1"
    bench process 1 /dev/null mtb "${@:2}" --tables "$work/only-$1" --threads 2
}

time_on() {
    duration "$(on_board "$@").seconds"
}

bench_generator() {
    local rounds two positions
    rounds=$(in_turns "generate 3x4 --threads 1" "generate 3x4 --threads 2" "bench zstd $work 2" "on_board 3x4 verify --deep")
    two=$(fastest "$rounds" 1)
    heading "\`mtb-gen matrix\`" Positions Time Memory Disk
    cost "$two" 3x4
    cost "$(generate 3x4 --level 9 --threads 2)" 3x4 --level 9
    generate 3x4 >/dev/null
    cost "$(generate 2x7 --threads 2)" 2x7
    heading "\`mtb\`, on whole tables" 3x4 2x7
    row "\`verify\`" "$(time_on 3x4 verify)" "$(time_on 2x7 verify)"
    row "\`verify --deep\`" "$(time_on 3x4 verify --deep)" "$(time_on 2x7 verify --deep)"
    row "\`stats\`" "$(time_on 3x4 stats 3x4)" "$(time_on 2x7 stats 2x7)"
    rm -r "$work/2x7"
    positions=$(mtb-gen matrix 3x4 --dry-run --json).positions
    ratio "Two threads against one: generating 3x4" "$(speedup "$rounds" 1 0)" 1.7
    ratio "Generating 3x4 against memoised minimax" "$positions / $two.seconds / $(bench baseline).rate" 30
    ratio "Generating 3x4 against zstd alone" "$(speedup "$rounds" 1 2)" 0.5
    ratio "\`verify --deep\` of 3x4 against generating it" "$(speedup "$rounds" 3 1)" 0.25
    [ ! -x "$build/mtb-gen-mpi" ] ||
        compare "Two MPI ranks against two threads: generating 3x4" "generate_by_mpi 3x4 --threads 1" "generate 3x4 --threads 2" 0.67
}

# A command with the programs of the baseline release.
released() {
    PATH=$BASELINE:$PATH MTB_BUILD=$BASELINE build=$BASELINE source=$BASELINE/.. "$@"
}

# in_python FIELD: one of package.py's times.
in_python() {
    "$build/python/venv/bin/python" tests/bench/package.py | jq -c "{seconds: .$1}"
}

in_wasm() {
    node "$source/query/web/tests/support/time-search.js" "$work/sample" "$@"
}

# against_release LABEL COMMAND TARGET [ITS_COMMAND]: the release runs COMMAND, unless it has its own.
against_release() {
    compare "Against $(released mtb --version): $1" "$2" "released ${4:-$2}" "$3"
}

# worst_wait_against_release BOARD ARGUMENT...: each release has a slowest position of its own.
worst_wait_against_release() {
    local arguments=("${@:2}" --threads 2) ours theirs
    positions_to_wait_for "$1" >"$work/sample"
    ours=$(slowest "${arguments[@]}" | jq -r .position)
    theirs=$(released slowest "${arguments[@]}" | jq -r .position)
    against_release "the worst \`${*:2}\` on $1" "wait_for $ours ${arguments[*]}" $LEVEL "wait_for $theirs ${arguments[*]}"
}

searches_against_release() {
    local plan
    sample 4x4 5 100 >"$work/sample"
    against_release "margins of 4x4 at ply 5" "on_sample mtb score - --threads 1 --tables $work/bare" $LEVEL
    [ ! -d "$build/web-reader" ] || against_release "the same in WebAssembly" in_wasm $LEVEL
    worst_wait_against_release 4x4 moves --json
    worst_wait_against_release 3x5 moves --json
    for plan in 3x3:20000 4x4:30; do
        bench games "${plan%:*}" 0 "${plan#*:}" >"$work/games" 3>/dev/null
        against_release "\`review -\` on ${plan%:*}" "bench process 1 $work/games mtb review -" $LEVEL
    done
}

lookups_against_release() {
    bench positions 1000000 >"$work/sample"
    sync
    against_release "\`mtb score\`, as a whole process" "bench process 1000 /dev/null mtb score 120/340/560" $LEVEL
    against_release "a line of \`mtb score -\`" "bench process 9 $work/sample mtb score - --threads 1" $LEVEL
    against_release "\`mtb_margin\`" "bench probe tables" $LEVEL
    [ -d "$build/python/venv" ] || return 0
    against_release "\`mtb.margin\`" "in_python margin" $LEVEL
    against_release "a board of \`mtb.margins\`" "in_python margins" $LEVEL
}

bench_release() {
    [ -d "$BASELINE" ] || return 0
    lookups_against_release
    searches_against_release
}

# shellcheck source=tests/bench/tables.sh
. tests/bench/tables.sh

parts=("${@:2}")
[ $# -gt 1 ] || parts=(lookups search generator tables release)
for part in "${parts[@]}"; do
    "bench_$part"
done
heading Ratio Result Target
cat "$work/ratios"
