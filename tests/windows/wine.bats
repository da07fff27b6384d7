# The zip of `make windows`, unpacked and run under Wine, against mtb on Linux.
load ../support/shell

setup_file() {
    export WINEPREFIX=$BATS_FILE_TMPDIR/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
    mkdir "$WINEPREFIX" && wineserver -p 2>/dev/null >&2 3>&-
    wineboot -i >/dev/null 2>&1 3>&-
    export UNPACKED="$WINEPREFIX/drive_c/mes jeux/é 表"
    mkdir -p "$UNPACKED" && unzip -q "$MTB_BUILD"/windows/*.zip -d "$UNPACKED"
}

teardown_file() {
    wineserver -k
}

exe() {
    wine "$UNPACKED/mtb.exe" "$@"
}

@test "the zip needs only Windows' own DLLs, and has the notices" {
    same "$(x86_64-w64-mingw32-objdump -p "$UNPACKED/mtb.exe" | awk '/DLL Name/ { print $3 }')" KERNEL32.dll msvcrt.dll
    contains "$(cat "$UNPACKED/licenses.txt")" Zstandard
    contains "$(cat "$UNPACKED/licenses.txt")" "xxHash - Extremely Fast"
    same "$(exe score --no-search 3x3 "$LAST_SHIPPED")" 40 -1034
}

@test "a seeded sample of every board has the answers of Linux, on several threads" {
    for board in {1..8}x{1..8}; do
        cells=$((${board/x/*}))
        [ $cells -gt 16 ] || for ply in 0 $((cells / 3)) $((cells / 2)) $((cells * 3 / 4)); do mtb sample "$board" $ply 1 --seed 0; done
    done >positions
    same "$(wc -l <positions)" $((34 * 4))
    for command in "best - --json --threads 3" "score - --winner-only --tsv" "sample 4x4 7 3000 --seed 0" "stones 1 0 1 100 --json" \
        "moves 1230/0405/0600/0000 --threads 3" "pairing 590/000/000"; do
        # shellcheck disable=SC2086 # a command and its arguments
        mtb $command <positions >want
        # shellcheck disable=SC2086
        cmp <(exe $command <positions) want
    done
}

@test "a batch and a judge's file may have CRLF" {
    same "$(printf '\xEF\xBB\xBF3x3\r\n\r\n000000019\r\n' | exe score -)" 40 "" -1
    printf '3\r\n1 0 5\r\n0\r\n7\r\n' >"cas é.txt"
    fails 1 "more after the closing 0" exe stones --uva "cas é.txt"
    same "$output" "Game 1: 0 1 1"
    cp "cas é.txt" cases.txt && cp "$UNPACKED/mtb.exe" .
    fails 1 "more after the closing 0" wine cmd /c 'type cases.txt | mtb.exe stones --uva'
}

@test "folders have drive letters, spaces and accents, and ; between them" {
    mkdir "$WINEPREFIX/drive_c/vide ü"
    folders="C:\\vide ü;C:\\mes jeux\\é 表\\tables\\"
    fails 0 'C:\vide ü: holds no tables' exe score 3x4 --no-search --tables "$folders"
    same "$output" 2338
    same "$(MTB_TABLES='C:/mes jeux/é 表/tables' exe info --json | jq -r .path | head -n 1)" 'C:/mes jeux/é 表/tables/stones.mtb'
    fails 3 "no such folder" exe score 3x3 --tables 'C:\nulle part'
}

@test "a folder may have the prefix of a long path" {
    same "$(exe score 3x4 --no-search --tables '\\?\C:\mes jeux\é 表\tables')" 2338
    contains "$(exe verify '\\?\C:\mes jeux\é 表\tables')" "3x3: plies 0 to 9: the whole game"
}

@test "a folder's path may pass 260 characters, with that prefix or without" {
    deep=$(printf 'dossier-%052d/' 1 2 3 4 5)
    copy_tables && mkdir -p "$WINEPREFIX/drive_c/$deep" && mv t "$WINEPREFIX/drive_c/$deep"
    for folder in "C:/${deep}t" "\\\\?\\C:\\${deep//\//\\}t"; do
        run -0 exe verify "$folder"
        same "${lines[-2]}" "3x3: plies 0 to 9: the whole game"
        [[ $output != *warning* ]]
    done
}

@test "a link to mtb.exe finds its tables" {
    mkdir -p "$WINEPREFIX/drive_c/links/bin" && ln -s "$UNPACKED/mtb.exe" "$WINEPREFIX/drive_c/links/bin"
    same "$(wine 'C:\links\bin\mtb.exe' score --no-search 3x3)" 40
}

@test "mtb.exe says nothing when its reader goes, and leaves the console's code page alone" {
    exe dump 3x3 7 2>errors | head -n 1
    same "$(cat errors)" ""
    run -1 grep SetConsole.*CP < <(x86_64-w64-mingw32-objdump -p "$UNPACKED/mtb.exe")
    contains "$(on_terminal "wine '$UNPACKED/mtb.exe' é表" | LC_ALL=C sed 's/\x1B[[?0-9]*[A-Za-z]//g')" é表
}

@test "a table that is renamed away, to make room for another, stays readable as it was" {
    copy_tables && mkfifo questions answers
    exe score --tables t --cache 1 - <questions >answers &
    exec 5>questions 6<answers
    echo 123456700 >&5
    read -r -t 60 _ <&6
    echo junk >other
    wine cmd /c 'move t\3x3\ply-07.mtb old && move other t\3x3\ply-07.mtb' </dev/null
    same "$(cat t/3x3/ply-07.mtb)" junk
    echo 918072630 >&5 && exec 5>&-
    same "$(cat <&6)" "$(mtb score 918072630)"
}

@test "a damaged table is refused" {
    copy_tables && flip t/3x3/ply-02.mtb 100 && : >t/3x3/ply-03.mtb
    fails 4 "ply-02.mtb: damaged" exe score 000000019 --tables t
    fails 4 "ply-03.mtb" exe verify t
}

@test "the two files build with no flags but those for zstd, and have threads" {
    x86_64-w64-mingw32-gcc -O2 -Wall -Werror -I"$UNPACKED" -I"$MTB_BUILD/foreign" -I"$MTB_BUILD/foreign/zstd/lib" \
        "$TOP/docs/examples/label.c" "$UNPACKED/mtb.c" "$MTB_BUILD/windows/zstd.o" -o label.exe
    copy_tables
    same "$(wine label.exe t | tr -d '\r')" \
        "$(mtb sample 4x4 8 1000 --seed 1 | mtb score - --winner-only | grep -c first) of 1000"
}
