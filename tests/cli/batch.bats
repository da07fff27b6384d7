load ../support/shell

@test "files give the same answers however they were saved" {
    for text in \
        '000000005\n000000019\n000001002\n' \
        '\xEF\xBB\xBF000000005\r\n000000019\r\n\r\n000001002' \
        '000000005\r000000019\r000001002\r' \
        '\xEF\xBB\xBF# openings\n ... / ... / ..5 \n0, 0, 0 / 0, 0, 0 / 0, 1, 9 # lost\n\n0 0 0 0 0 1 0 0 2\t\n' \
        '0;0;0;0;0;0;0;0;5\r\n;;;;;;;;\r\n"0","0","0","0","0","0","0","1","9"\r\n"000001002"\r\n'; do
        run -0 mtb score - < <(printf '%b' "$text")
        same "$(grep . <<<"$output")" 40 -1 -33
    done
}

@test "plain output has one line for each line of input" {
    printf '\n500/090/000\r\n\r\n# next\n900/000/000\n,,,\n55\n2x4\n\n\n' >input
    run -1 bash -c 'set -o pipefail; mtb score - <input | cut -d: -f1 | paste -sd,'
    same "$output" ,40,,,-1,,error,387,,
    for command in best canon "score --winner-only"; do
        # shellcheck disable=SC2086 # a command and its option
        same "$(mtb $command - <input | grep -n . | cut -d: -f1 | xargs)" "2 5 7 8"
    done
    same "$(mtb score - --tsv <input 2>/dev/null | cut -f1)" 2 5 7 8
    same "$(json .input_line score - <input)" 2 5 7 8
    same "$(yes $'3x3\n' | head -n 30000 | mtb score - | paste - - | uniq -c | xargs)" "15000 40"
}

@test "an error takes the place of its answer, and the batch goes on" {
    printf '%s\n' position 000000005 5 '' 000000055 2x2 000000019 >input
    run -1 mtb score - <input
    same "$(cut -d: -f1,2 <<<"$output")" "error: line 1" 40 "error: line 3" "" "error: line 5" -3 -1
    run -3 mtb best --json --no-search - <input
    same "$(jq -c '[.input_line, .code // .margin]' <<<"$output")" '[1,"bad_input"]' '[2,40]' \
        '[3,"bad_input"]' '[5,"bad_input"]' '[6,"missing_table"]' '[7,-1]'
}

@test "a spreadsheet's error is no comment, and one bad byte is not UTF-16" {
    run -1 mtb score - < <(printf 'x\0y\n#N/A\n#NAME?\n#NB 3x3\n3x3\n')
    same "$(cut -d: -f1,2 <<<"$output")" "error: line "{1,2,3} "" 40
}

@test "a batch stops at a damaged table" {
    copy_tables && flip t/3x3/ply-02.mtb 100
    fails 4 "t/3x3/ply-02.mtb" mtb score --tables t - <<<$'3x3\n000000019\n3x3'
    same "$(cut -d: -f1 <<<"$output")" 40 error
}

@test "UTF-16 gets one message" {
    printf '3x3\r\n3x3\r\n' | iconv -t UTF-16 >input
    run -1 mtb score - <input
    same "$output" "error: line 1: the input must be UTF-8 text, not UTF-16 or binary"
}

@test "lines are read across the ends of the buffer" {
    yes $'000000005\r' | head -n 30000 >input
    same "$(json .input_line score - <input | tail -n 1)" 30000
}

long_line() {
    head -c 100000000 /dev/zero | tr '\0' 0
    printf '\n3x3\n'
}

@test "a line past the limit is refused without being held" {
    skip_if_sanitized
    run -1 limited -v 40000 mtb score - < <(long_line)
    same "$output" "error: line 1: the line is too long: the limit is 4096 bytes" 40
}

@test "each answer comes before the next question is asked" {
    mkfifo questions answers
    mtb score - <questions >answers &
    exec 5>questions 6<answers
    for pair in 3x3=40 = 2x4=387 000000019=-1; do
        echo "${pair%=*}" >&5
        read -r -t 20 answer <&6
        same "$answer" "${pair#*=}"
    done
    exec 5>&-
    wait $!
}

@test "a failed read or write never ends in exit code 0" {
    for command in "score 3x3" "dump 3x3 7" "grundy 5" info --help; do
        fails 6 "cannot write" bash -c "mtb $command >/dev/full"
    done
    fails 6 "cannot write" bash -c 'yes 3x3 2>/dev/null | mtb score - >/dev/full'
    fails 6 "cannot write" bash -c 'mtb-gen matrix 3x3 --dry-run >/dev/full'
    fails 6 "cannot read" mtb score - <.
    run ! bash -o pipefail -c 'mtb dump 3x3 7 | true'
    fails 6 "cannot write" bash -o pipefail -c 'trap "" PIPE; mtb dump 3x3 7 | true'
}

@test "any failed allocation is overcome, or else reported with exit code 5" {
    for command in "line 2x4" "moves 000000005" "strategy 2x2 --side first" "stones 1 0 5" \
        "moves 12340/56700/00080 --threads 2" "score 1230/0405/6700/0080 1230/0405/6700/0000 --threads 2" \
        "verify --deep --tables $TOP/tests/formats/v1"; do
        read -ra words <<<"$command"
        want=$(mtb "${words[@]}")
        for ((n = 1; ; n++)); do
            MTB_FAULT=alloc:$n run --separate-stderr faulty-mtb "${words[@]}"
            [[ ${stderr?} == *"fault injected"* ]] || break
            if [ "$status" = 0 ]; then
                same "$output" "$want"
            else
                same "$status" 5
                contains "$stderr" memory
            fi
        done
        [ "$n" -gt 5 ]
    done
}

@test "a failed allocation costs one position of a batch" {
    mtb sample 4x4 8 6 --seed 0 >input
    mtb best - <input >want
    for n in {8..30}; do
        MTB_FAULT=alloc:$n faulty-mtb best - --threads 1 <input >got || [ $? = 5 ]
        [ "$(diff want got | grep -c '^>')" = "$(grep -c 'out of memory' got)" ]
        cat got
    done >all
    same "$(wc -l <all)" $((23 * 6))
    grep -q 'out of memory' all
}

@test "the default threads and memory fit ulimit -v, and too many threads give no wrong answer" {
    skip_if_sanitized
    mtb sample 4x4 6 2000 --seed 0 >input && mtb sample 3x5 5 5 --seed 0 >>input
    mtb score - <input >want
    for limit in 30000 60000 200000; do
        limited -v $limit mtb score - <input | cmp - want
    done
    limited -v 100000 mtb score --threads 64 - <input | paste - want >both
    same "$(awk -F'\t' '$1 == $2 || /memory/' both | wc -l)" 2005
}

@test "the default threads and memory fit a container's limit" {
    skip_if_sanitized
    mkdir -p groups/memory
    unshare -rm mount --bind groups /sys/fs/cgroup || skip "this user cannot mount a file system"
    echo 24000000 | tee groups/memory.max groups/memory/memory.limit_in_bytes
    mtb sample 3x5 4 8 --seed 0 >input
    # With no tables, since the pages of a mapped file count here, and not against a container.
    /usr/bin/time -o peak -f %M mtb score - --tables . --threads 2 <input >expected
    [ "$(cat peak)" -gt 23400 ]
    unshare -rm sh -c 'mount --bind groups /sys/fs/cgroup && /usr/bin/time -o peak -f %M mtb score - --tables . <input >output'
    [ "$(cat peak)" -lt 23400 ]
    cmp output expected
}

@test "a line that never ends is reported as soon as it passes the limit" {
    mkfifo answers
    mtb score - </dev/zero >answers &
    read -r -t 20 first <answers
    kill $!
    same "$first" "error: line 1: the line is too long: the limit is 4096 bytes"
    same "$({ head -c 200000 /dev/zero && printf '\r\n3x3'; } | mtb score - | cut -d: -f1)" error 40
}

@test "NUL bytes on the first line spoil that line alone" {
    for line in '\0\0\0\0' '0\0000\0000' '\0x\0y'; do
        run -1 mtb score - < <(printf '%b\n3x3\n' "$line")
        same "$(cut -d: -f1 <<<"$output")" error 40
    done
}

@test "a batch that searches gives the same lines on any number of threads" {
    mtb-gen matrix 2x5 -o whole --quiet
    mtb dump 2x5 3 --tables whole | cut -f1 | sed '0~50a 3x3\nnonsense' >input
    run -1 mtb best - --tsv --tables "whole:$TOP/tables" --no-search <input
    want=$output
    for threads in 1 2 5; do
        run -1 mtb best - --tsv --threads $threads --memory 3M <input
        same "$(grep -v ^mtb: <<<"$output")" "$(grep -v ^mtb: <<<"$want")"
    done
}

@test "--memory is a total for all threads, the long game included" {
    skip_if_sanitized
    position=1,2,0,0,0/0,3,0,0,0/0,0,4,5,0
    /usr/bin/time -o peak -f %M mtb moves $position --margin-only --threads 4 --memory 24M
    [ "$(cat peak)" -lt 32000 ]
}

# With no tables, the search of the empty 4x4 outlasts any test.
@test "an answer is written though the next search goes on" {
    mkfifo answers
    for threads in 1 2; do
        mtb score - --tables . --time-limit 0 --threads $threads <<<$'2x4\n2x5\n4x4' >answers &
        searcher=$! found=$(head -n 2 answers)
        kill $searcher
        same "$found" 387 4373
    done
}

@test "an interrupted strategy ends with a whole line" {
    MTB_FAULT=interrupt:20000 run -130 env --default-signal=INT bash -c 'faulty-mtb strategy 3x4 --side first --threads 1 >lines'
    [ "$(wc -c <lines)" -gt 8192 ]
    same "$(tail -c 1 lines | xxd -p)" 0a
}
