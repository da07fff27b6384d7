load ../support/shell

# bytes BOARD [LAST-PLY]: the size of the shipped tables.
bytes() {
    json "select(.board == \"$1\" and .ply <= ${2:-16}).bytes" info | jq -s add
}

@test "the shipped tables are small, and proved as far as they go" {
    [ "$(bytes 3x3)" -le 500000 ]
    [ "$(bytes 3x3 4)" -le 16000 ]
    [ "$(bytes 3x4)" -le 1000000 ]
    [ "$(bytes 4x3)" -le 1000000 ]
    [ "$(json .bytes info | jq -s add)" -le 12000000 ]
    run -0 mtb verify --deep --json
    same "$(jq -r 'select(.checked != "values") | "\(.board):\(.ply)"' <<<"$output" | xargs)" \
        "2x6:4 2x7:4 2x8:4 3x4:5 3x5:4 4x3:5 4x4:5 5x3:4 6x2:4 7x2:4 8x2:4"
}

@test "ply 5 of 4x4 has its published outcomes" {
    same "$(json '.plies[5] | [.positions, .first, .draw, .second, .min, .max]' stats 4x4)" '[4586400,487747,330,4098323,-35389,33563]'
    same "$(mtb dump 4x4 5 | awk '$2 == 0 { draws++ } END { print NR, draws }')" "4586400 330"
}

@test "the shipped 3x3 and stone tables are what the generator makes" {
    mtb-gen matrix 3x3 -o fresh --level 9 --quiet
    mtb-gen stones -o fresh --quiet
    same "$(hashes fresh)" "$(hashes "$TOP/tables" | grep -e 3x3 -e null)"
    [ "$(cat fresh/3x3/* | wc -c)" -le 500000 ]
}

@test "the released journal gives the shipped first plies of 4x4" {
    mkdir -p fresh/4x4 && cp "$TOP/tests/formats/v1/4x4/search.journal" fresh/4x4
    fails 0 "took 360 of 360 values" mtb-gen matrix 4x4 -o fresh --search --max-ply 2
    same "$(hashes fresh)" "$(hashes "$TOP/tables" | grep '4x4",[0-2],')"
}

@test "a seeded sample of each shipped last ply is solved again" {
    count=20
    [ -z "${MTB_SANITIZED:-}" ] || count=2
    run -0 mtb verify --sample $count --search --time-limit 0 --json \
        "$TOP"/tables/{2x6,2x7,2x8,3x5,5x3,6x2,7x2,8x2}/ply-04.mtb "$TOP"/tables/{3x4,4x3,4x4}/ply-05.mtb
    same "$(jq -r .checked <<<"$output" | uniq -c | xargs)" "11 search"
}

@test "each ply comes from the first folder that has it" {
    copy_tables && mkdir -p first/3x3 empty && echo junk >first/3x3/ply-01.mtb
    same "$(mtb score --no-search --tables :empty::first:t 3x3)" 40
    same "$(mtb score --tables t:first 000000005)" 40
    fails 4 first/3x3/ply-01.mtb mtb score --tables first:t 000000005
    MTB_TABLES=first fails 4 first/3x3/ply-01.mtb mtb score 000000005
    same "$(MTB_TABLES=first mtb score --no-search 3x3)" 40
    MTB_TABLES=t fails 3 missing mtb score --tables empty --no-search 3x3
    fails 3 "the folder above" mtb score --tables t/3x3 3x3
    fails 3 "nowhere: no such folder" mtb score --tables t:nowhere 3x3
}

# caught CODE MESSAGE: by verify, and by a query that needs ply 1.
caught() {
    fails "$1" "3x3/ply-01.mtb$2" mtb verify --tables t
    fails "$1" "3x3/ply-01.mtb$2" mtb score --tables t --no-search 000000005
    same "$(mtb score --tables t 3x3)" 40
}

@test "every kind of damage is caught, and named" {
    copy_tables
    file=t/3x3/ply-01.mtb
    flip $file 100 && caught 4 ": damaged: block 0"
    truncate -s 90 $file && caught 4 ": truncated"
    : >$file && caught 4 ": the file is empty"
    echo text >$file && caught 4 ": not an mtb table"
    cp t/3x3/ply-02.mtb $file && caught 4 ": the wrong table"
    cp "$TOP/tables/3x4/ply-01.mtb" $file && caught 4 ": the wrong table"
    cp -f "$TOP/tests/formats/version-999.mtb" $file && caught 4 ": format version 999 is newer"
    rm -f $file && caught 3 " is missing"
    fails 3 ply-01.mtb mtb stats 3x3 --tables t
    ln -s gone $file && caught 4 ": a link to a file that is not there"
    rm $file && mkfifo $file && caught 4 ": not a regular file"
}

@test "a header that claims a huge ply is refused under a memory cap" {
    skip_if_sanitized
    mkdir -p t/4x4 && cp "$TOP/tests/formats/huge-claim.mtb" t/4x4/ply-13.mtb
    fails 4 truncated limited -v 20000 mtb verify --tables t
    fails 4 truncated limited -v 20000 mtb score --no-search --tables t 1,2,3,4/5,6,7,8/9,10,11,12/13,0,0,0
}

@test "verify and info fail where there are no tables" {
    fails 3 "no tables" mtb verify --tables .
    fails 3 "no tables" mtb info --tables .
}

@test "verify --sample derives some values" {
    copy_tables
    same "$(json 'select(.ply == 2 or .ply == 3).checked' verify --sample 200 --tables t)" '"values"' '"sample"'
}

@test "any folder name works, and comes out as valid JSON" {
    name=$'mes donn\xC3\xA9es "\\\t'
    mtb-gen matrix 2x2 -o "$name/" --quiet
    same "$(mtb info --json --tables "$name/" | jq -r 'select(.ply == 0).path')" "$name/2x2/ply-00.mtb"
    mv "$name" $'caf\xE9'
    same "$(mtb verify --json --tables $'caf\xE9' | iconv -f UTF-8 -t UTF-8 | jq -r .status | xargs)" "ok ok ok ok ok"
}

@test "a table cut short while it is mapped is an error, not a crash" {
    copy_tables && mkfifo questions answers
    mtb score --tables t --cache 1 - <questions >answers 2>&1 &
    exec 5>questions 6<answers
    printf '123456700\n3x3\n' >&5
    read -r -t 20 _ <&6
    : >t/3x3/ply-07.mtb
    echo 123456700 >&5
    contains "$(cat <&6)" "a table was cut short"
    wait $! || code=$?
    same "$code" 4
}

@test "a folder with no tables gets a warning" {
    mkdir -p deep/x loose named/4X4 empty link && cp -R "$TOP/tables/3x3" deep/x
    cp "$TOP/tables/3x3/ply-01.mtb" loose && cp "$TOP/tables/4x4/ply-00.mtb" named/4X4 && ln -s gone link/3x3
    for folder in deep loose named; do
        fails 0 "$folder: holds no tables: it needs a folder for each board" mtb score --tables $folder 3x3
        same "$output" 40
    done
    fails 0 "link/3x3: a link to a folder that is not there" mtb score --tables link 3x3
    MTB_TABLES=empty fails 0 "empty: holds no tables" mtb score 3x3
    fails 5 "4x4/ply-00.mtb is missing, so the search may be long" ticking score --tables deep/x 4x4 --time-limit 1
    same "$(mtb score --tables deep/x 3x3 2x4 2>&1)" 40 387
}

@test "verify says which plies each board has, and which files it ignored" {
    copy_tables
    contains "$(mtb verify --deep --tables t)" "3x3: plies 0 to 9: the whole game, proved"
    mv t/3x3/ply-09.mtb "t/3x3/ply-09 (1).mtb" && mv t/3x3/ply-08.mtb{,.part} && mkdir "t/3x3 copy"
    run -0 mtb verify --tables t
    for text in "ply-09 (1).mtb: ignored" "ply-08.mtb.part: ignored" "3x3 copy: ignored" "3x3: plies 0 to 7 of 0 to 9"; do
        contains "$output" "$text"
    done
    same "$(json '[.ply, .checked]' verify --deep --tables t "t/3x3/ply-09 (1).mtb")" '[9,"values"]'
    flip t/3x3/ply-08.mtb.part 1000
    fails 4 "ply-08.mtb.part: damaged" mtb verify t/3x3/ply-08.mtb.part t/stones.mtb
    fails 3 "nowhere: no such table" mtb verify nowhere
    flip t/3x3/ply-01.mtb 100
    run -4 mtb verify --tables "t:$TOP/tables"
    contains "$output" "3x3: plies 0 to 9; a fault in ply 1"
    ln -s gone t/2x2
    fails 4 "t/2x2: a link to a folder that is not there" mtb verify --tables t
}

@test "a file's next ply is looked for beside it, and then among the tables" {
    mtb-gen matrix 2x3 -o t --quiet
    same "$(json .checked verify --deep t/2x3/ply-0{4,2}.mtb)" '"values"' '"values"'
    same "$(cd t/2x3 && json .checked verify --deep ply-04.mtb)" '"values"'
    mkdir loose && cp t/2x3/ply-04.mtb "$TOP/tables/3x3/ply-05.mtb" loose
    same "$(json .status verify --deep loose/ply-04.mtb)" '"unproved"'
    same "$(json .checked verify --deep loose/ply-04.mtb --tables t)" '"values"'
    cp -f t/2x3/ply-05.mtb loose && flip loose/ply-05.mtb 100
    contains "$(mtb verify --deep loose/ply-04.mtb --tables t)" "the next ply is damaged"
}

@test "verify takes folders, as --tables does, and files beside them" {
    copy_tables && cp t/stones.mtb loose
    same "$(mtb verify --deep t)" "$(mtb verify --deep --tables t)"
    mv t a:b
    same "$(json .path verify a:b/ loose | sed -n '1p;2p;$p')" '"loose"' '"a:b/stones.mtb"' '"a:b/3x3/ply-09.mtb"'
    fails 3 "the folder above" mtb verify a:b/3x3
    mkdir empty && fails 3 "no tables" mtb verify empty
    flip a:b/3x3/ply-01.mtb 100 && fails 4 "ply-01.mtb: damaged" mtb verify a:b
}

@test "verify --expect holds the tables to a list made elsewhere" {
    copy_tables && mtb info --json --tables t >list && mv t u
    { printf '\xEF\xBB\xBF' && jq -s . list | sed 's/$/\r/'; } >pretty
    mtb verify --tables u --expect list
    mtb verify --tables u --expect - <pretty
    rm u/3x3/ply-09.mtb
    fails 3 "3x3/ply-09.mtb is missing, and list expects it" mtb verify --tables u --expect list
    mtb-gen stones -o u --piles 5000 --quiet
    fails 4 "u/stones.mtb: its values are not those" mtb verify --tables u --expect list
    head -c 300 list >short && iconv -t UTF-16 list >wide && mtb info --tables u >text
    fails 1 "short: entry 3 is not" mtb verify --expect short
    fails 1 "UTF-8" mtb verify --expect wide
    fails 1 "entry 1 is not what" mtb verify --expect text
    fails 1 "lists no tables" mtb verify --expect /dev/null
    fails 1 "too long" mtb verify --expect /dev/zero
}

@test "an unreadable folder is one error, and what could not be checked is not called damaged" {
    copy_tables
    for folder in t t/3x3; do
        chmod 0 $folder
        run -6 --separate-stderr unprivileged mtb verify --tables t
        chmod 755 $folder
        same "${stderr?}" "mtb: $folder: cannot open the folder: Permission denied"
        contains "$output" "1 could not be checked"
    done
    MTB_FAULT=alloc:40 run -5 faulty-mtb verify --sample 5 --tables t
    contains "$output" "1 could not be checked"
    [[ $output != *damaged* && $output != *"a fault in"* ]]
}

@test "the kernel reads ahead for whole tables, and not for probes" {
    same "$(MTB_TRACE=1 faulty-mtb score 3x3 2>&1)" random 40
    same "$(MTB_TRACE=1 faulty-mtb dump 3x3 0 2>&1 >/dev/null)" random ahead random
    same "$(MTB_TRACE=1 faulty-mtb verify "$TOP/tables/stones.mtb" 2>&1 >/dev/null)" random ahead random
}
