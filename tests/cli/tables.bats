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
    run -0 mtb verify --deep --json
    same "$(jq -c 'select(.checked != "values") | [.board, .ply, .status]' <<<"$output")" \
        '["3x4",5,"unproved"]' '["4x3",5,"unproved"]' '["4x4",2,"unproved"]'
}

@test "the shipped 3x3, 4x4 and stone tables are what the generator makes" {
    mkdir -p fresh/4x4 && cp "$TOP/tables/4x4/search.journal" fresh/4x4
    mtb-gen matrix 4x4 -o fresh --search --max-ply 2 --quiet
    mtb-gen matrix 3x3 -o fresh --quiet
    mtb-gen stones -o fresh --quiet
    same "$(hashes fresh)" "$(hashes "$TOP/tables" | grep -v -e 3x4 -e 4x3)"
    [ "$(cat fresh/3x3/* | wc -c)" -le 500000 ]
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
    fails 4 truncated limited -v 20000 mtb score --tables t 1,2,3,4/5,6,7,8/9,10,11,12/13,0,0,0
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
    mtb verify --json --tables $'caf\xE9' | iconv -f UTF-8 -t UTF-8 | jq -e '.status == "ok"'
}

@test "a table cut short while it is mapped is an error, not a crash" {
    copy_tables && mkfifo questions answers
    mtb score --tables t --cache 1 - <questions >answers &
    exec 5>questions 6<answers
    printf '123456700\n3x3\n' >&5
    read -r -t 20 _ <&6
    : >t/3x3/ply-07.mtb
    echo 123456700 >&5
    wait $! || code=$?
    same "$code" 4
}
