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
    mtb-gen matrix 3x3 -o t --force --quiet --level 9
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
    same "$(gen 4x4 --dry-run --ranks 64 --json | jq '.exchanged_bytes > 1e12 and (.fits | not)')" true
}

@test "progress is a line for each ply, a bar on a terminal, or nothing" {
    run -0 --separate-stderr mtb-gen matrix 2x2 -o a
    same "$output" ""
    same "$(grep -c " ply " <<<"${stderr?}")" 5
    same "$(gen 2x2 -o b 2>&1)" ""
    [[ $(MTB_TICK=0.25 on_terminal 'faulty-mtb-gen matrix 2x5 -o c') == *"positions/s"*left* ]]
}

@test "wrong usage exits with 2, and a board that is not allowed with 1" {
    fails 2 "-o DIR" mtb-gen matrix 3x3
    fails 2 "give a command" mtb-gen -o t
    fails 2 "--threads takes" gen 3x3 -o t --threads 0
    fails 2 "--memory takes" gen 3x3 -o t --memory lots
    fails 2 "--kernel takes" gen 3x3 -o t --kernel vax
    fails 1 "not allowed" gen 5x5 -o t
    fails 1 "not a board" gen -3x3 -o t
    run -5 gen 4x4 -o t --json
    same "$(jq -r .code <<<"$output")" no_memory
}

@test "options are read wherever they stand" {
    run -2 gen 2x2 -o t --threads 0 --json
    same "$(jq -r .code <<<"$output")" usage
    POSIXLY_CORRECT=1 gen 2x2 -o t
    same "$(POSIXLY_CORRECT=1 mtb score 2x2 --tables t --no-search)" -3
}

@test "threads that share the search give whole plies of 3x4 and 4x3" {
    skip_if_sanitized
    for board in 3x4 4x3; do
        gen $board -o t --search --max-ply 3 --threads 4
    done
    same "$(hashes t)" "$(hashes "$TOP/tables" | grep -E '(3x4|4x3)",[0-3],')"
}

@test "the search through the long game gives whole plies of 2x6 and 6x2" {
    for board in 2x6 6x2; do
        gen $board -o t --search --max-ply 4 --threads 3
    done
    same "$(hashes t)" "$(hashes "$TOP/tables" | grep -e 2x6 -e 6x2)"
}

# A sound line, with a wrong margin.
forge_journal() {
    mkdir -p j/3x3 && echo "190/000/000 77 77 41afffc593a49b88" >>j/3x3/search.journal
}

@test "a run says what it took from a journal, and verify --search finds a wrong value" {
    forge_journal
    fails 0 "took 1 of 108 values from the journal" mtb-gen matrix 3x3 -o j --search --max-ply 2
    fails 4 "--search" mtb best 190/000/000 --tables j
    fails 4 "has margin 77, but the search gives -1" mtb verify --sample 1000 --search --tables j
    run -0 mtb verify --deep --tables j
    contains "$output" "not proved, since it rests on ply 2"
    contains "$output" "the next ply has no table"
    fails 4 "has margin 77, but the search gives -1" mtb verify --deep --search j
    gen 3x3 -o t --max-ply 3
    contains "$(mtb verify --deep --search t)" "3x3: plies 0 to 3 of 0 to 9, proved"
    run -0 mtb verify --sample 1259 --search t
    [[ $output != *proved* ]]
}

@test "a second proof takes nothing from the first, and is held to it" {
    forge_journal
    fails 4 "j/3x3/search.journal: line 1: a contradiction" gen 3x3 -o j --search --max-ply 2 --shuffle 1
    gen 3x3 -o j --search --max-ply 2 && rm j/3x3/*.journal
    fails 4 "is 77, but the second proof gives -1" gen 3x3 -o j --search --max-ply 2 --shuffle 1
    fails 4 "is 77, but the second proof gives -1" gen 3x3 -o j --search --max-ply 2 --shuffle 2 --force
    gen 3x3 -o t --search --max-ply 2 && cp t/3x3/ply-02.mtb before
    fails 0 "agrees with every value" mtb-gen matrix 3x3 -o t --search --max-ply 2 --shuffle 1
    cmp before t/3x3/ply-02.mtb
    [ "$(wc -l <t/3x3/shuffle-1-search.journal)" -ge 108 ]
}

@test "a journal that is wrong, or is no file, is named" {
    gen 3x3 -o j --search --max-ply 2 && forge_journal
    fails 4 "j/3x3/search.journal: line" gen 3x3 -o j --search --max-ply 2 --force
    contains "${stderr?}" "delete the journal"
    rm j/3x3/* && mkfifo j/3x3/search.journal
    fails 6 "search.journal: not a regular file" timeout 60 mtb-gen matrix 3x3 -o j --search --max-ply 2
}

@test "a resumed search, in a folder with any name, ends with the same values" {
    gen 4x3 -o 'a[1]*' --search --max-ply 2 --threads 2
    want=$(hashes 'a[1]*')
    sed -i '1~2d' 'a[1]*/4x3/search.journal'
    fails 0 "values from the journal" mtb-gen matrix 4x3 -o 'a[1]*' --search --max-ply 2 --force
    same "$(hashes 'a[1]*')" "$want"
}

@test "the memory predicted follows the threads and the level" {
    skip_if_sanitized
    for options in "3x3 --threads 1000" "2x5 --threads 8 --level 19"; do
        read -ra words <<<"$options"
        { mtb-gen matrix "${words[@]}" --dry-run --json && mtb-gen matrix "${words[@]}" -o t --json --quiet; } >figures
        jq -se '.[0].memory_bytes / .[1].memory_bytes | debug | . > 0.9 and . < 1.25' figures
    done
}
