load ../support/shell

gen() {
    mtb-gen matrix "$@" --level 1 --quiet
}

@test "the bytes are the same for any thread count and kernel" {
    for board in 3x3 2x5 1x8; do
        gen $board -o want --threads 1 --kernel portable
    done
    kernels=portable
    grep -qw avx2 /proc/cpuinfo && kernels+=" avx2"
    grep -qw avx512bw /proc/cpuinfo && kernels+=" avx512"
    for kernel in $kernels; do
        for threads in 1 2 5; do
            for board in 3x3 2x5 1x8; do
                gen $board -o "$kernel$threads" --threads $threads --kernel "$kernel"
            done
            diff -r want "$kernel$threads"
        done
    done
}

@test "plies of many spans are solved and resumed rightly" {
    gen 2x6 -o whole --max-ply 8 --threads 1
    mtb verify --sample 300 --tables whole
    cp -R whole part && rm part/2x6/ply-0[0-7].mtb
    fails 0 " read " mtb-gen matrix 2x6 -o part --level 1 --max-ply 7 --threads 3
    diff -r whole part
}

@test "--max-ply writes the first plies alone, which answer as the whole board does" {
    gen 3x3 -o thin --max-ply 4
    same "$(ls thin/3x3)" ply-0{0..4}.mtb
    same "$(mtb moves 000001002 --tables thin)" "$(mtb moves 000001002)"
}

@test "--search gives the content hashes of retrograde analysis" {
    for board in 3x3 2x5 1x8; do
        for ply in 0 1 3 6; do
            gen $board -o "back$ply" --max-ply $ply
            gen $board -o "forth$ply" --max-ply $ply --search --threads 3 --shuffle $((ply + 1))
            same "$(hashes "forth$ply")" "$(hashes "back$ply")"
        done
    done
}

@test "threads that share one position agree with the tables" {
    gen 4x3 -o t --max-ply 0 --search --threads 4
    same "$(mtb score 4x3 --tables t --no-search)" "$(mtb score 4x3)"
}

@test "a search resumes from its journal, whatever was done to it" {
    gen 2x5 -o t --max-ply 2 --search --threads 1
    journal=t/2x5/search.journal
    want=$(hashes t) facts=$(wc -l <$journal)
    gen 2x5 -o t --max-ply 2 --search --force
    same "$(wc -l <$journal)" "$facts"
    sed -i -e '5s/ [0-9]/ 9&/' -e 's/$/\r/' -e '1s/^/\xEF\xBB\xBF/' $journal && truncate -s -20 $journal
    fails 0 "skipped damaged lines: 2" mtb-gen matrix 2x5 -o t --max-ply 2 --search --force --threads 1
    same "$(hashes t)" "$want"
    same "$(wc -l <$journal)" $((facts + 2))
}

@test "a finished run is checked, not redone; a damaged ply is rebuilt; any level is reused" {
    gen 3x3 -o t && cp -R t before
    run -0 mtb-gen matrix 3x3 -o t
    same "$(grep -c 'already done' <<<"$output")" 10
    flip t/3x3/ply-03.mtb 200
    fails 0 "ply-03.mtb: damaged" mtb-gen matrix 3x3 -o t --level 1
    diff -r before t
    mtb-gen matrix 3x3 -o t --force --quiet
    run -1 cmp before/3x3/ply-07.mtb t/3x3/ply-07.mtb
    same "$(hashes t)" "$(hashes before)"
}

@test "a table from a newer release is replaced only under --force" {
    mkdir -p t/2x2 && cp "$TOP/tests/formats/version-999.mtb" t/2x2/ply-01.mtb
    fails 4 "--force" gen 2x2 -o t
    gen 2x2 -o t --force
}

@test "--dry-run writes nothing, and predicts the memory within a tenth" {
    skip_if_sanitized
    contains "$(gen 3x4 -o t --dry-run)" 370,438,741
    [ ! -e t ]
    { gen 2x6 --threads 2 --dry-run --json && gen 2x6 --threads 2 -o t --json; } >figures
    jq -se '.[0].memory_bytes / .[1].memory_bytes | . > 0.9 and . < 1.1' figures
    jq -se '.[0].disk_bytes / .[1].disk_bytes | . >= 1 and . < 1.25' figures
}

@test "the disk predicted for --search includes its journal" {
    predicted=$(gen 2x5 --search --max-ply 5 --dry-run --json | jq .disk_bytes)
    gen 2x5 -o t --search --max-ply 5
    jq -ne "$predicted / $(cat t/2x5/* | wc -c) | . >= 1 and . < 1.25"
}

@test "a run that cannot fit is refused with what it would need" {
    fails 5 "TB of memory" gen 4x4 -o t
    fails 5 "MB of memory is allowed" gen 3x4 -o t --memory 100M
    fails 5 "of disk is free" gen 4x4 -o t --memory 1P
    [ ! -e t ]
    gen 4x4 --dry-run --ranks 64 --json | jq -e '.exchanged_bytes > 1e12 and (.fits | not)'
}

@test "progress is a line for each ply, a bar on a terminal, or nothing" {
    run -0 --separate-stderr mtb-gen matrix 2x2 -o a
    same "$output" ""
    same "$(grep -c " ply " <<<"${stderr?}")" 5
    same "$(gen 2x2 -o b 2>&1)" ""
    [[ $(on_terminal 'mtb-gen matrix 2x5 -o c --level 22 --threads 1') == *"positions/s"*left* ]]
}

@test "wrong usage exits with 2, and a board that is not allowed with 1" {
    fails 2 "-o DIR" mtb-gen matrix 3x3
    fails 2 "say what" mtb-gen -o t
    fails 2 "--threads takes" gen 3x3 -o t --threads 0
    fails 2 "--memory takes" gen 3x3 -o t --memory lots
    fails 2 "no kernel" gen 3x3 -o t --kernel vax
    fails 1 "not allowed" gen 5x5 -o t
    fails 1 negative gen -3x3 -o t
    run -5 gen 4x4 -o t --json
    same "$(jq -r .code <<<"$output")" no_memory
}
