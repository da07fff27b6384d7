load ../support/shell

# ranks COUNT PROGRAM ARGUMENT...
ranks() {
    timeout 300 mpirun --allow-run-as-root --oversubscribe --bind-to none -n "$@" </dev/null
}

@test "any number of ranks writes the bytes that mtb-gen does" {
    mtb-gen matrix 3x3 -o want --quiet
    mtb-gen matrix 2x5 -o want --quiet
    for count in 1 2 3 4; do
        ranks $count mtb-gen-mpi matrix 3x3 -o $count --quiet
        ranks $count mtb-gen-mpi matrix 2x5 -o $count --quiet --threads $((1 + count % 2))
        diff -r want $count
    done
}

@test "ranks exchange plies of many spans, about as much as was predicted" {
    run=(matrix 2x6 --level 1 --max-ply 8 --threads 1 --quiet)
    mtb-gen "${run[@]}" -o want
    mtb-gen "${run[@]}" --dry-run --ranks 3 --json >figures
    ranks 3 mtb-gen-mpi "${run[@]}" -o t --json >>figures
    diff -r want t
    jq -se '.[0].exchanged_bytes / .[1].exchanged_bytes | . > 0.85 and . < 1.15' figures
}

@test "a killed rank ends the job, and other ranks resume it" {
    mtb-gen matrix 2x5 -o want --quiet
    for fault in 0:9 2:4 1:23; do
        rm -rf t
        MTB_FAULT_RANK=${fault%:*} MTB_FAULT=kill:${fault#*:} \
            run ! ranks 3 faulty-mtb-gen-mpi matrix 2x5 -o t
        contains "$output" "signal 9"
        for file in t/2x5/*.mtb; do
            [ ! -e "$file" ] || cmp "$file" "want/${file#t/}"
        done
        ranks 2 mtb-gen-mpi matrix 2x5 -o t --quiet
        diff -r want t
    done
}

@test "a failure on one rank is reported once, with its exit code" {
    MTB_FAULT_RANK=1 MTB_FAULT=write:3 fails 5 "No space left" ranks 3 faulty-mtb-gen-mpi matrix 2x5 -o t
    same "$(grep -c 'No space left' <<<"${stderr?}")" 1
    same "$(find t -name '*.part')" ""
    for n in 1 4 50 52 54; do
        MTB_FAULT_RANK=2 MTB_FAULT=alloc:$n fails 5 memory ranks 3 faulty-mtb-gen-mpi matrix 2x5 -o "t$n"
    done
    fails 2 "--kernel takes" ranks 1 mtb-gen-mpi matrix 2x2 -o t : -n 1 mtb-gen-mpi matrix 2x2 -o t --kernel vax
    fails 2 "-o DIR" ranks 2 mtb-gen-mpi matrix 3x3
}

@test "ranks find a damaged ply together, and rebuild it from the next" {
    mtb-gen matrix 2x5 -o want --quiet && cp -R want t
    flip t/2x5/ply-05.mtb 50000 && rm t/2x5/ply-03.mtb
    fails 0 "ply-05.mtb: damaged" ranks 4 mtb-gen-mpi matrix 2x5 -o t
    diff -r want t
}

@test "--search and stones work across ranks" {
    mtb-gen matrix 2x5 -o want --max-ply 2 --quiet && mtb-gen stones -o want --piles 20000 --quiet
    ranks 3 mtb-gen-mpi matrix 2x5 -o t --max-ply 2 --search --quiet
    ranks 3 mtb-gen-mpi stones -o t --piles 20000 --quiet
    diff -r -x '*.journal' want t
}

@test "a write that one rank loses is found before the table gets its name" {
    MTB_FAULT_RANK=1 MTB_FAULT=lose:1 fails 6 "did not read back" ranks 2 faulty-mtb-gen-mpi matrix 2x5 -o t
    same "$(ls t/2x5)" ""
}

@test "ranks on a host split the cores that they are allowed" {
    OMP_NUM_THREADS=64 run -0 ranks 2 mtb-gen-mpi matrix 2x2 -o t --json --quiet
    [ "$(jq .threads <<<"$output")" -le $((($(nproc) + 1) / 2)) ]
}
