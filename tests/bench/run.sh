#!/usr/bin/env bash
# Measures every speed target as a ratio within this one run, and prints Markdown tables.
# Usage: run.sh BUILD [generator] [queries] [stones] [search] [waits] [engine] [embedding] [mpi]
set -euo pipefail
shopt -s inherit_errexit

build=$(cd "$1" && pwd)
export PATH=$build:$PATH MTB_BUILD=$build
work=$(mktemp -d "$build/bench.XXXXXX")
trap 'rm -rf "$work"' EXIT
positions_3x4=370438741
released_4x4=36 # how many times as fast as the textbook search release 1.0.0 is at ply 5, on Zen 4

# Measurements are JSON objects, and `calc` is arithmetic on them: calc "$one.seconds / $two.seconds".
calc() {
    jq -nr "$1"
}

least() {
    jq -sc 'min_by(.seconds)'
}

# The fastest of three runs of a command that prints such an object.
fastest() {
    for _ in 1 2 3; do "$@"; done | least
}

section() {
    printf '\n### %s\n\n| Measure | Result | Target |\n| --- | --: | --- |\n' "$1"
}

# row LABEL EXPRESSION UNIT [COMPARISON]
row() {
    local value verdict=
    value=$(calc "$2")
    [ -z "${4:-}" ] || verdict="$4: $(calc "if $value $4 then \"met\" else \"MISSED\" end")"
    printf '| %s | %s%s | %s |\n' "$1" "$(awk -v x="$value" 'BEGIN { printf(x < 100 ? "%.3g" : "%.0f", x) }')" "$3" "$verdict"
}

# generate BOARD OPTION...: its own figures, with the time of the whole process.
generate() {
    local started figures
    rm -rf "${work:?}/$1" && sync
    started=$EPOCHREALTIME
    figures=$("${generator[@]}" matrix "$@" -o "$work" --level 1 --quiet --json </dev/null)
    jq -c ".seconds = $EPOCHREALTIME - $started" <<<"$figures"
}
generator=(mtb-gen)

# profile BOARD KERNEL THREADS FIGURES
profile() {
    printf '| %s | %s | %s | %.3f | %.3f | %.3f | %.3f | %.3f | %.0f | %.1f |\n' "$1" "$2" "$3" \
        "$(calc "$4.solving_seconds")" "$(calc "$4.compressing_seconds")" "$(calc "$4.writing_seconds")" \
        "$(calc "$4.syncing_seconds")" "$(calc "$4.seconds")" "$(calc "$4.memory_bytes / 1e6")" \
        "$(calc "$4.disk_bytes / 1e6")"
}

profile_generator() {
    printf '\n### Where the generator spends its seconds\n\n'
    echo '| Board | Kernel | Threads | Solving | Compressing | Writing | Syncing | Whole | Memory, MB | Disk, MB |'
    echo '| --- | --- | --: | --: | --: | --: | --: | --: | --: | --: |'
    for board in 2x5 2x6 3x4; do
        for kernel in portable avx2; do
            mtb-gen matrix $board --kernel $kernel --dry-run &>/dev/null || continue
            for threads in 1 "$(nproc)"; do
                profile $board $kernel "$threads" "$(fastest generate $board --kernel $kernel --threads "$threads")"
            done
        done
    done
}

bench_generator() {
    local one two zstd_one zstd_two predicted
    # In turns, so that a slow minute on a shared machine falls on every side of a ratio.
    for _ in 1 2 3 4 5; do
        for threads in 1 2; do
            generate 3x4 --threads $threads >>"$work/whole$threads"
            bench zstd "$work" $threads >>"$work/zstd$threads"
        done
    done
    one=$(least <"$work/whole1") two=$(least <"$work/whole2")
    zstd_one=$(least <"$work/zstd1") zstd_two=$(least <"$work/zstd2")
    predicted=$(mtb-gen matrix 3x4 --level 1 --threads 2 --dry-run --json)
    section "Generating 3x4 at level 1"
    row "The baseline" "$baseline.rate / 1e6" "M positions/s"
    row "Two threads, files written" "$positions_3x4 / $two.seconds / 1e6" "M positions/s"
    row "… against the baseline" "$positions_3x4 / $two.seconds / $baseline.rate" × ">= 30"
    row "Solving alone, one thread, against the baseline" "$positions_3x4 / $one.solving_seconds / $baseline.rate" × ">= 100"
    row "zstd alone, one thread" "$zstd_one.seconds" " s"
    row "The whole run against zstd alone, one thread" "$one.seconds / $zstd_one.seconds" × "<= 2"
    row "The whole run against zstd alone, two threads" "$two.seconds / $zstd_two.seconds" × "<= 2"
    row "Two threads against one" "$one.seconds / $two.seconds" × ">= 1.7"
    row "Peak memory" "$two.memory_bytes / 1e6" " MB" "<= 580"
    row "Error of its prediction" "$predicted.memory_bytes / $two.memory_bytes * 100 - 100 | fabs" % "<= 10"
    profile_generator
}

bench_queries() {
    local empty small large chase one two cold awk million ten
    [ -d "$work/3x4" ] || generate 3x4 >/dev/null
    mtb-gen matrix 3x3 -o "$work" --quiet
    bench positions 1000000 >"$work/million"
    bench positions 10000000 >"$work/ten"
    sync
    empty=$(bench process 2000 /dev/null bench-empty)
    small=$(bench process 2000 /dev/null mtb score 120/340/560)
    large=$(bench process 2000 /dev/null mtb score --tables "$work" 1200/3456/7890)
    chase=$(bench chase)
    one=$(bench probe "$work" 1)
    two=$(bench probe "$work" 2)
    cold=$(bench cold "$work")
    # shellcheck disable=SC2016 # $1 is awk's
    awk=$(bench process 15 "$work/million" mawk '{print length($1)}')
    million=$(bench process 15 "$work/million" mtb score -)
    ten=$(bench process 5 "$work/ten" mtb score -)
    section Queries
    row "\`mtb score\` of one 3x3 position, as a process" "$small.seconds * 1e6" " µs"
    row "… against an empty C program" "$small.seconds / $empty.seconds" × "<= 2"
    row "One 3x4 position against one of 3x3" "$large.seconds / $small.seconds" × "<= 1.1"
    row "… its memory" "$large.memory_bytes / 1e6" " MB" "<= 10"
    row "A cached 3x3 probe" "$one.seconds * 1e9" " ns"
    row "… against a step of a pointer chase through 1 GB" "$one.seconds / $chase.seconds" × "<= 0.5"
    row "Probes of two threads against one" "$one.seconds / $two.seconds" × ">= 1.8"
    row "An uncached 3x4 probe" "$cold.seconds * 1e6" " µs"
    row "… against zstd on its block" "$cold.seconds / $cold.zstd_seconds" × "<= 1.5"
    row "\`mtb score -\` on a million positions" "$million.seconds * 1e3" " ms"
    row "… against mawk" "$million.seconds / $awk.seconds" × "<= 2"
    row "Ten million against one million: time" "$ten.seconds / $million.seconds" × "<= 11"
    row "… and memory" "$ten.memory_bytes / $million.memory_bytes" × "<= 1.1"
}

bench_stones() {
    local piles table=() query=()
    for piles in 32768 65536; do
        table+=("$(bench process 3 /dev/null mtb-gen stones -o "$work" --piles $piles --force --quiet)")
        { echo 2 && seq 3 2 $((2 * piles - 1)); } >"$work/piles"
        query+=("$(bench process 3 "$work/piles" mtb stones --tables "$work" -)")
    done
    section "The stone game"
    row "The table of 65,536 piles" "${table[1]}.seconds" " s"
    row "… against half as many (4 is quadratic, 8 cubic)" "${table[1]}.seconds / ${table[0]}.seconds" × "<= 5"
    row "A query of 65,536 piles, none empty" "${query[1]}.seconds" " s"
    row "… against half as many" "${query[1]}.seconds / ${query[0]}.seconds" × "<= 5"
}

bench_search() {
    local plan board ply count target times thin
    section Search
    # The targets on 3x5 and 2x8 are 4 and 40 times release 1.0.0's ratios, 4.7 and 0.8.
    for plan in 4x4:5:30:$((2 * released_4x4)) 4x4:6:100:8 4x4:8:1000: 3x5:5:20:19 2x8:7:30:32; do
        IFS=: read -r board ply count target <<<"$plan"
        times=$(bench search "$board" "$ply" "$count")
        row "$board at ply $ply, the mean of $count positions" "$times.seconds * 1e3" " ms"
        row "… against the textbook search" "$times.textbook_seconds / $times.seconds" "× as fast" "${target:+>= $target}"
        row "… with 128-bit vectors" "$times.narrow_seconds / $times.seconds" "× as long" "<= 3"
    done
    mtb-gen matrix 3x3 -o "$work/thin" --max-ply 4 --quiet
    thin=$(bench thin "$work/thin")
    row "Plies 0 to 4 of 3x3" "$(cat "$work"/thin/3x3/* | wc -c)" " bytes" "<= 16000"
    row "The slowest best move from them" "$thin.seconds * 1e6" " µs"
    row "… against the baseline's run" "$thin.seconds / $baseline.seconds" × "<= 0.001"
}

# The slowest positions that anyone has found, by command.
HARD_4X4=("0,0,0,8/0,0,0,0/0,7,0,0/9,0,0,0" "0,0,0,6/7,11,0,0/0,0,8,0/0,0,0,0" "0,0,0,6/7,11,0,0/0,0,8,0/0,0,0,12")

# Random positions of plies 0 to 7, and the more balanced ones of perfect play after a random first move.
positions_to_wait_for() {
    local ply position
    for ply in {0..7}; do
        mtb sample "$1" "$ply" $((ply ? 2 : 1))
    done
    mtb sample "$1" 1 2 | while read -r position; do
        for _ in {2..6}; do
            position=$(mtb best "$position" --margin-only --json | jq -r .next_position)
            echo "$position"
        done
    done
    [ "$1" != 4x4 ] || printf '%s\n' "${HARD_4X4[@]}"
}

bench_waits() {
    local board command position found commands=(score best "moves --margin-only" "moves --json")
    printf '\n### Waits, in seconds: the median, and the slowest\n\n'
    echo "| Board |$(printf " \`%s\` |" "${commands[@]}")"
    echo '| --- | --: | --: | --: | --: |'
    for board in 2x7 2x8 3x5 4x4; do
        positions_to_wait_for $board >"$work/sample"
        printf '| %s |' $board
        for command in "${commands[@]}"; do
            found=$(while read -r position; do
                # shellcheck disable=SC2086 # a command and its option
                bench process 1 /dev/null mtb $command "$position" --threads 1
            done <"$work/sample" | jq -sc 'map(.seconds) | sort')
            printf ' %.2f, %.2f |' "$(calc "$found | .[length / 2 | floor]")" "$(calc "${found}[-1]")"
        done
        echo
    done
}

# ratio "COMMAND" "OTHER": how many times as long the first takes on the sample. They run in turns.
ratio() {
    local side
    rm -f "$work"/side[12]
    for _ in 1 2 3 4 5; do
        for side in 1 2; do
            # shellcheck disable=SC2086 # a command and its arguments
            bench process 1 "$work/sample" ${!side} >>"$work/side$side"
        done
    done
    calc "$(least <"$work/side1").seconds / $(least <"$work/side2").seconds"
}

bench_engine() {
    local plan ply count target python score="mtb score - --threads" moves="xargs mtb moves --json --threads"
    section "Many positions"
    for plan in 5:100:10 6:500:3 8:10000:3; do
        IFS=: read -r ply count target <<<"$plan"
        mtb sample 4x4 "$ply" "$count" >"$work/sample"
        row "\`score --winner-only\` against \`score\`, on 4x4 at ply $ply" \
            "$(ratio "$score 1" "$score 1 --winner-only")" "× as fast" ">= $target"
    done
    row "\`score -\` at ply 8, two threads against one" "$(ratio "$score 1" "$score 2")" "× as fast" ">= 1.7"
    mtb sample 4x4 4 3 >"$work/sample"
    row "\`moves --margin-only\` at ply 4, two threads against one" \
        "$(ratio "$moves 1 --margin-only" "$moves 2 --margin-only")" "× as fast" ">= 1.85"
    [ -d "$work/3x4" ] || generate 3x4 >/dev/null
    for ply in {0..11}; do mtb sample 3x4 "$ply" 40; done >"$work/sample"
    row "\`moves\` on 3x4 with whole tables, against the shipped ones" \
        "$(ratio "$moves 1 --tables $work" "$moves 1")" "× as long" "<= 1.2"
    [ -d "$build/python/venv" ] || return 0
    python=$("$build/python/venv/bin/python" tests/bench/arrays.py)
    row "Python's \`move_margins\` at plies 6 to 10 of 4x4, on two threads, against a loop of \`moves\`" \
        "$python.loop / $python.move_margins" "× as fast"
    row "Python's \`margins\` of a million 3x3 boards, against the probes from C, on one thread each" \
        "$python.margins / $(bench probe tables 1).seconds" "× as long" "<= 1.3"
}

# two_files LABEL ARGUMENT...: one measure, of the two files against the separate ones, in turns.
two_files() {
    local program
    for _ in 1 2 3 4 5; do
        for program in bench bench-two-files; do $program "${@:2}" >>"$work/$program-$2$3"; done
    done
    row "$1, from the two files against the separate ones" \
        "$(least <"$work/bench-two-files-$2$3").seconds / $(least <"$work/bench-$2$3").seconds" "× as long" "<= 1.1"
}

bench_embedding() {
    local sample native wasm python dump
    section Embedding
    (cd tables && two_files "A cached 3x3 probe" probe . 1)
    two_files "The search of 4x4 at ply 6" margins 4x4 6 200
    two_files "The search of 3x5 at ply 5" margins 3x5 5 100
    if [ -d "$build/web-reader" ]; then
        for sample in "4x4 5 60" "3x5 5 300"; do
            # shellcheck disable=SC2086 # three arguments
            mtb sample $sample >"$work/sample"
            native=$(bench process 3 "$work/sample" mtb score - --threads 1 --memory 64M)
            wasm=$(fastest node query/web/tests/support/time-search.js "$work/sample")
            row "The search of ${sample%% *} at ply 5 in WebAssembly, against \`mtb score\`" "$wasm.seconds / $native.seconds" "× as long" "<= 4"
        done
    fi
    if [ -d "$build/python/venv" ]; then
        python=$("$build/python/venv/bin/python" tests/bench/package.py)
        dump=$(bench process 15 /dev/null mtb dump 3x3 7)
        row "Python's \`mtb.margin\` of text" "$python.text * 1e9" " ns"
        row "… against a function that does nothing" "$python.text / $python.nothing" × "<= 10"
        row "… and of rows, likewise" "$python.rows / $python.nothing" × "<= 10"
        row "\`mtb.ply\` of 3x3's ply 7 against \`mtb dump\`" "$python.ply / $dump.seconds" × "< 1"
    fi
}

bench_mpi() {
    local mpirun=(mpirun --allow-run-as-root --oversubscribe --bind-to none -n) single two four idle predicted
    if [ ! -x "$build/mtb-gen-mpi" ]; then
        printf '\nMPI was not measured: run make mpi first.\n'
        return
    fi
    single=$(fastest generate 3x4 --threads 2)
    generator=("${mpirun[@]}" 2 mtb-gen-mpi)
    two=$(fastest generate 3x4 --threads 1)
    generator=("${mpirun[@]}" 4 mtb-gen-mpi)
    four=$(generate 3x4 --threads 1)
    idle=$(generate 1x1 --threads 1)
    generator=(mtb-gen)
    predicted=$(mtb-gen matrix 3x4 --level 1 --threads 1 --dry-run --ranks 4 --json)
    local rank="($four.memory_bytes - $idle.memory_bytes)"
    section "MPI, on 3x4 at level 1"
    row "Two ranks of one thread against \`mtb-gen --threads 2\`" "$two.seconds / $single.seconds" × "<= 1.5"
    row "The largest of four ranks, beyond an idle one" "$rank / 1e6" " MB"
    row "… against the single process" "$rank / $single.memory_bytes * 100" % "<= 40"
    row "Error of its prediction" "$predicted.memory_bytes / $rank * 100 - 100 | fabs" % "<= 15"
    row "Exchanged among four ranks" "$four.exchanged_bytes / 1e6" " MB"
    row "Error of its prediction" "$predicted.exchanged_bytes / $four.exchanged_bytes * 100 - 100 | fabs" % "<= 15"
}

baseline=$(bench baseline)
parts=("${@:2}")
[ $# -gt 1 ] || parts=(generator queries stones search waits engine embedding mpi)
for part in "${parts[@]}"; do
    "bench_$part"
done
