# What make builds, installs and uninstalls.
load ../support/shell

# The make that runs the tests must not pass its settings on.
unset MAKEFLAGS MAKELEVEL

# make, in a copy of the build: other tests are using the programs, and another prefix links mtb anew.
make_in_copy() {
    [ -d build ] || { mkdir build && cp -Rp "$MTB_BUILD"/{obj,amalgamation} build; }
    make --no-print-directory -C "$TOP" BUILD="$PWD/build" "$@"
}

@test "DESTDIR stages everything, and uninstall removes it" {
    make_in_copy install DESTDIR="$PWD/my stage" PREFIX=/usr
    for file in man/man1/mtb.1 man/man1/mtb-gen.1 bash-completion/completions/{mtb,mtb-gen}; do
        [ -s "my stage/usr/share/$file" ]
    done
    same "$("my stage/usr/bin/mtb" score --no-search 3x3 "$LAST_SHIPPED")" 40 -1034
    same "$(ls "my stage/usr/include")" mtb.h
    make_in_copy uninstall DESTDIR="$PWD/my stage" PREFIX=/usr
    same "$(find "my stage" ! -type d)" ""
}

@test "make expands ~, and takes lower-case folders" {
    HOME=$PWD/home make_in_copy install 'PREFIX=~/.local' libdir="$PWD/other"
    same "$(home/.local/bin/mtb score --no-search 3x3)" 40
    [ -s other/libmtb.a ]
    make_in_copy uninstall prefix="$PWD/home/.local" LIBDIR="$PWD/other"
    same "$(find home other ! -type d)" ""
    fails 2 "in full" make_in_copy install 'PREFIX=~you'
}

@test "install keeps the modes of folders that exist, and lets anyone read those that it makes" {
    mkdir -p shared/bin && chmod 2770 shared/bin
    (umask 077 && make_in_copy install PREFIX="$PWD/shared")
    same "$(stat -c %a shared/bin shared/share/mtb/tables)" 2770 755
}

@test "tests run in parallel, but not beside make clean" {
    flags_for() {
        make -C "$TOP" BUILD="$PWD" -pq "$@" 2>/dev/null | grep '^MAKEFLAGS'
    }
    contains "$(flags_for all test-unit)" " -j"
    [[ $(flags_for clean all test-unit) != *" -j"* ]]
}

@test "make dist packs the source, even beside an unpacked archive" {
    make -s -C "$TOP" dist BUILD="$PWD" && tar -xf mtb-*.tar.gz
    echo stale | tee mtb-*/README.md
    make -s -C "$TOP" dist BUILD="$PWD"
    tar -xOf mtb-*.tar.gz "$(echo mtb-*/README.md)" | cmp - "$TOP/README.md"
}

@test "make prints short lines unless V=1" {
    make=(make --no-print-directory -C "$TOP" BUILD="$PWD" "$PWD/obj/format/board.o")
    same "$("${make[@]}")" "  CC   format/board.o"
    contains "$("${make[@]}" -B V=1)" "-std=c11"
}

@test "the programs and the shared library are linked with LDLIBS" {
    echo 'int extra;' | cc -shared -x c - -o libextra.so
    make_in_copy LDLIBS="-Wl,--no-as-needed -L$PWD -lextra"
    for file in mtb mtb-gen libmtb.so; do
        contains "$(readelf -d build/$file)" "[libextra.so]"
    done
}

@test "an xxHash that gives other hashes is refused" {
    echo '#define XXH_VERSION_NUMBER 703' >xxhash.h
    fails 1 "xxHash 0.8.0" cc -I. -I"$TOP" -E "$TOP/format/checksum.c"
}

@test "the library has no global state, and never prints or exits" {
    run -0 nm "$MTB_BUILD/libmtb.a"
    run -1 grep -E ' [bBC] | U (_*(exit|abort|f?printf(_chk)?|f?puts|fwrite|write|perror))$' <<<"$output"
    same "$(size -A "$MTB_BUILD/libmtb.a" | awk '$1 ~ /^\.(data|bss|data\.rel\.local)$/ { n += $2 } END { print n + 0 }')" 0
}
