# The two files, and the recipes that docs/library.md gives for them.
load ../support/shell

unset MAKEFLAGS MAKELEVEL

# The text of the blocks of docs/library.md that are in that language.
blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$TOP/docs/library.md"
}

# Puts a cc on the path that does not optimise, whatever it is told, which saves most of its time.
compile_quickly() {
    mkdir bin && printf '#!/bin/sh\nexec %s "$@" -O0\n' "$(command -v cc)" >bin/cc && chmod +x bin/cc
    PATH=$PWD/bin:$PATH
}

@test "every recipe in docs/library.md works as written" {
    compile_quickly
    ln -s "$TOP"/{Makefile,base,docs,format,generator,mk,proof,query,tables,tests} .
    cp -a "$MTB_BUILD"/{obj,amalgamation} "$(mkdir build && echo build)" # which saves compiling
    blocks cmake | awk '/^cmake_minimum/ { recipe++ } recipe == 2' >CMakeLists.txt
    HOME=$PWD/home run -0 sh -e <(blocks sh)
    same "$(grep -c '^r1c1=9 ends 406 to 366$' <<<"$output")" 4
    contains "$output" " of 1000"
    contains "$output" "5 wins by 40, says the table"
    contains "$(readelf -d shared)" libmtb.so.2
    [[ $(readelf -d static) != *libmtb* ]]

    mv home/.local moved
    mkdir moved/lib/multiarch && mv moved/lib/pkgconfig moved/lib/multiarch
    export PKG_CONFIG_PATH=$PWD/moved/lib/multiarch/pkgconfig
    same "$(pkg-config --define-variable=prefix="$PWD/moved" --variable=tablesdir mtb)" "$PWD/moved/share/mtb/tables"
    contains "$(pkg-config --define-variable=prefix="$PWD/moved" --cflags --libs mtb)" "-I$PWD/moved/include -L$PWD/moved/lib"
}

@test "the CMake recipe for the two files optimises them, in a C99 project with no build type" {
    compile_quickly
    cp "$MTB_BUILD"/amalgamation/mtb.[ch] "$TOP/docs/examples/best.c" .
    blocks cmake | awk '/^cmake_minimum/ { recipe++ } recipe == 1' >CMakeLists.txt
    cmake -B built -DCMAKE_C_STANDARD=99 -DCMAKE_EXPORT_COMPILE_COMMANDS=ON && cmake --build built
    same "$(built/best "$TOP/tables" 000/000/005)" "r1c1=9 ends 406 to 366"
    contains "$(jq -r '.[] | select(.file | endswith("/mtb.c")).command' built/compile_commands.json)" " -O2"
}

@test "Valgrind finds no error in the examples" {
    (cd "$TOP/tables/3x3" && for ply in ply-0[0-4].mtb; do xxd -i "$ply"; done) >tables.h
    for example in best label embedded; do
        cc -g -I. -I"$MTB_BUILD/amalgamation" "$TOP/docs/examples/$example.c" "$MTB_BUILD/libmtb.a" -lzstd -pthread -o $example
    done
    for command in "./best $TOP/tables 000/000/005" "./best $TOP/tables 3x4" "./label $TOP/tables" ./embedded; do
        # shellcheck disable=SC2086 # a command and its arguments
        valgrind -q --error-exitcode=99 --leak-check=full $command
    done
}

@test "a host with much thread-local data still gets threads" {
    echo '_Thread_local char ballast[3 << 20] = {1};' >host.c
    cat >>host.c <<'END'
#include <stdio.h>
int __real_pthread_create(void *, const void *, void *, void *);
int __wrap_pthread_create(void *thread, const void *attributes, void *run, void *context)
{
    int failure = __real_pthread_create(thread, attributes, run, context);
    puts(failure ? "refused" : "started");
    return failure;
}
END
    sed 's/set_threads(prober, 0)/set_threads(prober, 2)/' "$TOP/docs/examples/label.c" >label.c
    cc -I"$MTB_BUILD/amalgamation" label.c host.c "$MTB_BUILD/libmtb.a" -Wl,--wrap=pthread_create -lzstd -pthread -o label
    same "$(./label "$TOP/tables" | uniq)" started "807 of 1000"
}

@test "as C99 or as C++, mtb.c stops with one error that says what to do" {
    cp "$MTB_BUILD"/amalgamation/mtb.[ch] .
    fails 1 "-std=c11" cc -std=c99 -c mtb.c
    same "$(grep -c 'error:\|warning:' <<<"${stderr?}")" 1
    fails 1 "compile it with cc" c++ -c mtb.c
    same "$(grep -c 'error:\|warning:' <<<"$stderr")" 1
}

@test "the two files work with no threads at all" {
    cc -DMTB_NO_THREADS -Wall -Werror -I"$MTB_BUILD/amalgamation" "$TOP/docs/examples/label.c" \
        "$MTB_BUILD/amalgamation/mtb.c" -lzstd -o label
    same "$(./label "$TOP/tables")" "$(mtb sample 4x4 8 1000 --seed 1 | mtb score - --winner-only | grep -c first) of 1000"
    run -1 grep pthread < <(nm -u label)
}

@test "the two files compile alone with no warning, export only mtb_ names, and keep AVX2 and AVX-512" {
    cp "$MTB_BUILD"/amalgamation/mtb.[ch] .
    for compiler in cc $(command -v clang); do
        "$compiler" -O2 -std=c11 -Wall -Werror -c mtb.c
        same "$(nm -gj --defined-only mtb.o)" "$(nm -Dj --defined-only "$MTB_BUILD/libmtb.so")"
        [ "$(uname -m)" != x86_64 ] || same "$(objdump -d mtb.o | grep -o 'vpshufb.*[yz]mm' | grep -o '[yz]mm' | sort -u)" ymm zmm
    done
}
