# Installs into a temporary prefix, deletes the source, and uses what is left.
load ../support/shell

# The make that runs the tests must not pass its settings on.
unset MAKEFLAGS MAKELEVEL
export CFLAGS=-O0 # what is tested here is what gets installed

install_and_delete_source() {
    make -s -C source -j "$(nproc)" install PREFIX="$PWD/prefix" "$@"
    cp -R source/docs/examples .
    rm -rf source
    PATH=$PWD/prefix/bin:$PATH
    PKG_CONFIG_PATH=$(dirname "$(find "$PWD/prefix" -name mtb.pc)")
    export PKG_CONFIG_PATH
}

use_installation() {
    local libdir tablesdir flags
    libdir=$(pkg-config --variable=libdir mtb) tablesdir=$(pkg-config --variable=tablesdir mtb)
    same "$(json .path info | head -n 1)" "\"$tablesdir/stones.mtb\""
    same "$(mtb score --no-search 3x3 3x4)" 40 2338
    mtb-gen matrix 2x3 -o mine --quiet
    same "$(mtb score --no-search --tables mine 2x3)" 19

    read -ra flags < <(pkg-config --cflags --libs mtb)
    cc -std=c99 -Wall -Wextra -Wpedantic -Werror examples/best.c "${flags[@]}" -o shared
    c++ -Wall -Wextra -Werror -x c++ examples/best.c "${flags[@]}" -o cplusplus
    read -ra flags < <(pkg-config --static --cflags --libs mtb)
    cc examples/best.c -Wl,-Bstatic "${flags[@]}" -Wl,-Bdynamic -o static
    for program in shared cplusplus static; do
        same "$(LD_LIBRARY_PATH=$libdir ./$program "$tablesdir" 000/000/005)" "r1c1=9 ends 406 to 366"
    done
    contains "$(readelf -d shared)" "[libmtb.so.2]"

    # Each library exports just the functions that the header declares.
    declared=$(cc -E -P prefix/include/mtb.h | grep -v typedef | grep -oE '\bmtb_[a-z_]+\(' | tr -d '(' | sort)
    same "$(nm -Dj --defined-only "$libdir/libmtb.so" | sort)" "$declared"
    same "$(nm -gj --defined-only "$libdir/libmtb.a" | grep -v -e '^$' -e ':$' | sort)" "$declared"

    same "$(python3 examples/pipe.py | tail -n 1)" "406 to 366"
    same "$(sh examples/sqlite.sh)" "100/200/000|-33" "100/300/000|-9" "190/000/000|-1" "290/000/000|-1"
}

@test "from the source archive, with a packager's folders" {
    [ -e "$TOP/.git" ] || skip "this source is not a git checkout"
    make -s -C "$TOP" dist BUILD="$PWD"
    mkdir source && tar -xf mtb-*.tar.gz -C source --strip-components=1
    make -s -C source -j "$(nproc)" # the folders may be chosen after building
    install_and_delete_source LIBDIR="$PWD/prefix/lib64" DATADIR="$PWD/prefix/data/files"
    use_installation
}

@test "one commit gives one archive, with no untracked file" {
    [ -e "$TOP/.git" ] || skip "this source is not a git checkout"
    git clone -q "$TOP" one && (umask 077 && git clone -q "$TOP" other)
    echo secret >other/docs/notes.txt && touch -d yesterday other/Makefile
    make -s -C one dist && make -s -C other dist
    cmp one/build/*.tar.gz other/build/*.tar.gz
    same "$(tar -tf one/build/*.tar.gz | cut -d/ -f2- | grep '[^/]$' | sort)" "$(git -C one ls-files | sort)"
    contains "$(make -n -C one check)" "tally.sh sum test"
}

@test "from a git clone" {
    [ -e "$TOP/.git" ] || skip "this source is not a git checkout"
    git clone -q "$TOP" source
    mkdir prefix elsewhere && ln -s ../elsewhere prefix/bin # which leads out of the installation
    install_and_delete_source
    use_installation
}

@test "without OpenMP, mtb-gen has one thread, writes the same tables, and says how to get more" {
    printf '#!/bin/sh\ncase " $* " in *" -fopenmp "*) exit 1 ;; esac\nexec cc "$@"\n' >plain-cc && chmod +x plain-cc
    make -s -C "$TOP" -j "$(nproc)" BUILD="$PWD/b" CC="$PWD/plain-cc" "$PWD/b/mtb-gen"
    fails 0 "a compiler that has OpenMP" b/mtb-gen matrix 2x4 -o one --threads 4 --json
    same "$(jq .threads <<<"$output")" 1
    b/mtb-gen matrix 3x2 -o one --search --max-ply 2
    mtb-gen matrix 2x4 -o many && mtb-gen matrix 3x2 -o many --max-ply 2
    same "$(hashes one)" "$(hashes many)"
}
