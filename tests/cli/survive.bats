# Runs that are killed, or that the machine fails.
load ../support/shell

RUN=(matrix 2x3 --level 1 --threads 2 --quiet)

setup_file() {
    mtb-gen "${RUN[@]}" -o "$BATS_FILE_TMPDIR/want"
}

# Every table that is there is the right one, and the same command finishes the rest.
expect_recovery() {
    local found=(t/2x3/*.mtb)
    [ ! -e "${found[0]}" ] || diff --from-file="$BATS_FILE_TMPDIR/want/2x3" "${found[@]}"
    mtb-gen "${RUN[@]}" -o t
    diff -r t "$BATS_FILE_TMPDIR/want"
}

# each_fault KIND CODE MESSAGE [OPTION]: fails the first call of that kind, then the second, ...
each_fault() {
    for ((n = 1; ; n++)); do
        [ -n "${4:-}" ] || rm -rf t
        MTB_FAULT=$1:$n run faulty-mtb-gen "${RUN[@]}" -o t "${@:4}"
        [[ $output == *"fault injected"* ]] || break
        same "$status" "$2"
        contains "$output" "$3"
        [ "$1" = kill ] || same "$(find . -name '*.part')" ""
        [ -z "${4:-}" ] || mtb verify --tables t
        expect_recovery
    done
    [ "$n" -gt 7 ]
}

@test "killed at any write, sync or rename, a run resumes to the same bytes" {
    each_fault kill 137 "fault injected"
}

@test "a full disk at any write leaves the old tables whole" {
    expect_recovery
    each_fault write 5 "No space left" --force
}

@test "a failed sync, rename or close is an error" {
    each_fault sync 6 "cannot sync"
    MTB_FAULT=background:1 fails 6 "cannot sync" faulty-mtb-gen matrix 2x6 -o large --level 1 --threads 1
    each_fault rename 6 "cannot rename"
    each_fault close 6 "cannot close"
}

@test "any failed allocation is an error" {
    each_fault alloc 5 memory
}

@test "any failed allocation in a search is overcome, or else an error" {
    for ((n = 1; ; n++)); do
        rm -rf t
        MTB_FAULT=alloc:$n run faulty-mtb-gen matrix 3x3 -o t --search --max-ply 1 --threads 2
        [[ $output == *"fault injected"* ]] || break
        [ "$status" = 5 ] || same "$status $(hashes t)" "0 $(hashes "$TOP/tables" | grep '3x3",[01],')"
    done
    [ "$n" -gt 20 ]
}

@test "each file is synced before it is renamed, and its folder after" {
    MTB_TRACE=1 run -0 faulty-mtb-gen matrix 1x1 -o t --quiet
    same "$(uniq <<<"$output" | xargs)" "write sync rename sync write sync rename sync"
}

@test "a file-size limit is an error" {
    fails 6 "File too large" limited -f 50 mtb-gen matrix 3x3 -o t --quiet
    same "$(ls t/3x3)" ply-09.mtb
}

@test "a memory limit is an error" {
    skip_if_sanitized
    fails 5 "only 102 MB of memory is allowed" limited -v 100000 mtb-gen matrix 3x4 -o t --max-ply 0 --threads 1
    fails 5 "out of memory" limited -v 100000 mtb-gen matrix 3x4 -o t --max-ply 0 --threads 1 --memory 1G
    fails 5 "Thread creation failed" limited -v 100000 mtb-gen matrix 3x3 -o t --threads 200
}

@test "a read-only folder is an error, unless nothing is left to write" {
    expect_recovery && chmod a-w t t/2x3
    fails 6 "Permission denied" unprivileged mtb-gen "${RUN[@]}" -o t --force
    fails 6 "Permission denied" unprivileged mtb-gen matrix 2x2 -o t
    unprivileged mtb-gen "${RUN[@]}" -o t
    chmod u+w t t/2x3 && expect_recovery
}

@test "a small file system is found out before the run" {
    mkdir small
    unshare -rm mount -t tmpfs none small || skip "this user cannot mount a file system"
    fails 5 "of disk is free" unshare -rm sh -c \
        'mount -t tmpfs -o size=256k none small && mtb-gen matrix 3x3 -o small/t'
}

@test "a cgroup's limit is the default for --memory" {
    mkdir -p groups/memory
    unshare -rm mount --bind groups /sys/fs/cgroup || skip "this user cannot mount a file system"
    echo 90000000 | tee groups/memory.max groups/memory/memory.limit_in_bytes
    fails 5 "only 90.0 MB of memory" unshare -rm sh -c \
        'mount --bind groups /sys/fs/cgroup && mtb-gen matrix 3x4 -o t'
}

@test "runs into one folder take turns" {
    mtb-gen matrix 2x5 -o want --quiet
    runs=()
    for _ in 1 2 3; do
        mtb-gen matrix 2x5 -o t --force --quiet &
        runs+=($!)
    done
    for run in "${runs[@]}"; do
        wait "$run"
    done
    diff -r t want
}

@test "a run that has to wait says so, and writes nothing until its turn" {
    mkdir -p t/2x3 && mkfifo messages
    exec {lock}<t/2x3 && flock "$lock"
    mtb-gen matrix 2x3 --level 1 -o t 2>messages {lock}<&- &
    exec {messages}<messages
    until [[ ${line:-} == *"waiting for another run"* ]]; do read -r line <&"$messages"; done
    same "$(ls t/2x3)" ""
    flock --unlock "$lock"
    cat <&"$messages"
    diff -r t "$BATS_FILE_TMPDIR/want"
}

@test "a folder that cannot be synced is no error, but a file is" {
    MTB_FAULT=unsupported:2 fails 0 "fault injected" faulty-mtb-gen "${RUN[@]}" -o t
    diff -r t "$BATS_FILE_TMPDIR/want"
    MTB_FAULT=unsupported:1 fails 6 "cannot sync" faulty-mtb-gen "${RUN[@]}" -o t --force
}

@test "a table cut short during a resume is solved again" {
    mtb-gen matrix 3x3 -o t --quiet
    MTB_FAULT=shorten:20 fails 0 "solving it again" faulty-mtb-gen matrix 3x3 -o t
    mtb verify --deep t
    MTB_FAULT=read:20 fails 6 "cannot read: Input/output error" faulty-mtb-gen matrix 3x3 -o t
}

@test "a killed search resumes on the disk that admitted it" {
    mkdir small
    unshare -rm mount -t tmpfs none small || skip "this user cannot mount a file system"
    search="matrix 3x3 -o small/t --search --max-ply 6 --threads 1 --quiet"
    MTB_TICK=0.001 MTB_FAULT=kill:20 run -0 unshare -rm sh -c "mount -t tmpfs -o size=6500k none small &&
        ! faulty-mtb-gen $search && [ \$(wc -c <small/t/3x3/search.journal) -gt 1000000 ] && mtb-gen $search"
}

@test "the default threads are those that the affinity and the cgroup allow" {
    same "$(taskset -c "$(cut -d' ' -f39 /proc/self/stat)" mtb-gen matrix 2x2 -o a --json --quiet | jq .threads)" 1
    mkdir -p groups/cpu
    unshare -rm mount --bind groups /sys/fs/cgroup || skip "this user cannot mount a file system"
    echo 250000 100000 >groups/cpu.max
    echo 250000 >groups/cpu/cpu.cfs_quota_us && echo 100000 >groups/cpu/cpu.cfs_period_us
    same "$(OMP_NUM_THREADS=8 unshare -rm sh -c \
        'mount --bind groups /sys/fs/cgroup && mtb-gen matrix 2x2 -o b --json --quiet' | jq .threads)" 3
}
