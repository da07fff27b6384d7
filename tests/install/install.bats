# What make builds, installs and uninstalls.
load ../support/shell

# The make that runs the tests must not pass its settings on.
unset MAKEFLAGS MAKELEVEL

@test "DESTDIR stages everything, and uninstall removes it" {
    make -s -C "$TOP" install BUILD="$MTB_BUILD" DESTDIR="$PWD/my stage" PREFIX=/usr
    for file in man/man1/mtb.1 man/man1/mtb-gen.1 bash-completion/completions/{mtb,mtb-gen}; do
        [ -s "my stage/usr/share/$file" ]
    done
    same "$("my stage/usr/bin/mtb" score --no-search 3x3)" 40
    make -s -C "$TOP" uninstall DESTDIR="$PWD/my stage" PREFIX=/usr
    same "$(find "my stage" ! -type d)" ""
}

@test "make expands ~, takes lower-case folders, and prints short lines unless V=1" {
    HOME=/home/me run -0 make -n -C "$TOP" uninstall 'PREFIX=~/.local' libdir=/other
    contains "$output" "'/home/me/.local/bin/mtb'"
    contains "$output" "'/other/libmtb.a'"
    contains "$(make -n -C "$TOP" uninstall prefix=/opt)" "'/opt/bin/mtb'"
    fails 2 "in full" make -n -C "$TOP" uninstall 'PREFIX=~you'
    make=(make --no-print-directory -C "$TOP" BUILD="$PWD" "$PWD/obj/format/board.o")
    same "$("${make[@]}")" "  CC   format/board.o"
    contains "$("${make[@]}" -B V=1)" "-std=c11"
}

@test "an xxHash that gives other hashes is refused" {
    echo '#define XXH_VERSION_NUMBER 703' >xxhash.h
    fails 1 "xxHash 0.8.0" cc -I. -I"$TOP" -E "$TOP/format/checksum.c"
}

@test "bash completes commands and options" {
    # shellcheck source=query/cli/completion.bash
    . "$TOP/query/cli/completion.bash"
    COMP_WORDS=(mtb ver) COMP_CWORD=1 && _mtb mtb ver mtb
    same "${COMPREPLY[*]}" verify
    COMP_WORDS=(mtb-gen matrix --dr) COMP_CWORD=2 && _mtb mtb-gen --dr matrix
    same "${COMPREPLY[*]}" --dry-run
}

@test "the library has no global state, and never prints or exits" {
    run -0 nm "$MTB_BUILD/libmtb.a"
    run -1 grep -E ' [bBC] | U (_*(exit|abort|f?printf(_chk)?|f?puts|fwrite|write|perror|pthread_mutex_lock))$' <<<"$output"
    same "$(size -A "$MTB_BUILD/libmtb.a" | awk '$1 ~ /^\.(data|bss|data\.rel\.local)$/ { n += $2 } END { print n + 0 }')" 0
}
