# The part `tables` of run.sh: whole tables against the shipped ones, and against the baseline's.
# shellcheck shell=bash disable=SC2154 # run.sh sets work

# ask COMMAND [OPTION...]: the time for the sample, on one thread.
ask() {
    local input=(-)
    [ "$1" != moves ] || mapfile -t input <"$work/sample"
    bench process 1 "$work/sample" mtb "$@" --threads 1 "${input[@]}"
}

# A sample of a ply that takes the command some tens of milliseconds.
sample_for() {
    case $1 in
    score) mtb sample "$2" "$3" 50000 --seed 0 ;;
    best) mtb sample "$2" "$3" 2000 --seed 0 ;;
    moves) mtb sample "$2" "$3" 100 --seed 0 ;;
    review) bench games "$2" "$3" 500 3>/dev/null ;;
    esac >"$work/sample"
}

# times_at_each_ply BOARD COMMAND LAST_READ: with whole and shipped tables, and then the same in the
# baseline, as far as the ply after the last that is read.
# Each is the least of fifteen rounds, since the worst of so many ratios would otherwise be noise.
times_at_each_ply() {
    local ply
    for ((ply = 0; ply < ${1/x/*}; ply++)); do
        sample_for "$2" "$1" $ply
        for _ in {1..15}; do
            echo '[' && ask "$2" --tables "$work" && echo , && ask "$2"
            if [ -d "$BASELINE" ] && [ $ply -le $(($3 + 1)) ]; then
                echo , && released ask "$2" --tables "$work/released" && echo , && released ask "$2"
            fi
            echo ']'
        done | jq -sc "transpose | map(map(.seconds) | min) + [$ply]"
    done | jq -sc .
}

# whole_against_shipped BOARD LAST_READ. Where whole tables were well ahead in the baseline, they
# must be about as fast as they were.
whole_against_shipped() {
    local command times worst
    for command in score best moves review; do
        times=$(times_at_each_ply "$1" $command "$2")
        worst=$(jq -c 'min_by(.[1] / .[0])' <<<"$times")
        ratio "\`$command\` on $1, whole tables against shipped, at worst (ply $(calc "${worst}[-1]"))" \
            "$worst | .[1] / .[0]" 0.8
        worst=$(jq -c 'map(select(length == 5 and .[3] / .[2] > 1.25)) | min_by(.[2] / .[0])' <<<"$times")
        [ "$worst" = null ] ||
            ratio "Against $(released mtb --version): the same where tables won, at worst (ply $(calc "${worst}[-1]"))" \
                "$worst | .[2] / .[0]" 0.8
    done
}

# cold_probe_against_release BOARD PLY
cold_probe_against_release() {
    local score="on_sample mtb score - --threads 1 --cache 1 --tables"
    mtb sample "$1" "$2" 20000 --seed 0 >"$work/sample"
    against_release "a probe that misses the cache, $1 at ply $2" "$score $work" 2 "$score $work/released"
}

bench_tables() {
    local plan board
    rm -rf "$work"/?x?
    for plan in 2x6:7 3x4:6 2x7:7; do
        board=${plan%:*}
        generate "$board" >/dev/null
        [ ! -d "$BASELINE" ] || released mtb-gen matrix "$board" -o "$work/released" --quiet
        sync
        whole_against_shipped "$board" "${plan#*:}"
        [ ! -d "$BASELINE" ] || cold_probe_against_release "$board" "${plan#*:}"
        if [ -d "$BASELINE" ] && [ "$board" = 2x6 ]; then
            ratio "Against $(released mtb --version): \`verify --deep\` of 2x6 on one thread" \
                "$(released bench process 1 /dev/null mtb verify --deep "$work/released").seconds /
                $(bench process 3 /dev/null mtb verify --deep "$work" --threads 1).seconds" 20
        fi
        rm -rf "${work:?}/$board" "$work/released"
    done
}
