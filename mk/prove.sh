#!/bin/sh
# The steps of `make prove`.
#
#     prove.sh part K     has the checker prove part K, unless its word for that part is on record
#     prove.sh verdict    prints "Proved" if its word for every part is on record
#
# A record is the line that the checker prints when a part holds. A file that merely exists, as
# `make -t` or a killed run leaves it, proves nothing.
set -eu
: "${BUILD:?}" "${BOARD:?}" "${PARTS:?}" "${FIRST:?}" "${SECOND:?}"
margin=${MARGIN:-$("$BUILD/mtb" score "$BOARD" --time-limit 0)}

fail() {
    echo "$1" >&2
    exit 1
}

# Parts add up to a proof only if they share one checker and both strategies, so the folder of
# records is named for all of those.
folder_of_records() {
    key=$({
        echo "$BOARD $PARTS $margin"
        for file in "$BUILD/checker" "$FIRST" "$SECOND"; do sha256sum <"$file"; done
    } | sha256sum | cut -c-32)
    echo "$BUILD/proof/$BOARD/$key"
}
records=$(folder_of_records)

holds() {
    grep -qsxF "$BOARD, margin $margin: part $1 of $PARTS holds" "$records/$1"
}

case $1 in
part)
    ! holds "$2" || exit 0
    word=$("$BUILD/checker" "$BOARD" "$margin" "$FIRST" "$SECOND" "$2/$PARTS")
    [ "$(folder_of_records)" = "$records" ] ||
        fail 'The checker or a strategy changed during the proof: run it again.'
    mkdir -p "$records"
    echo "$word" | tee "$records/$2"
    ;;
verdict)
    [ "$PARTS" -ge 1 ] || fail 'PROOF_PARTS must be 1 or more.'
    for part in $(seq "$PARTS"); do
        holds "$part" || fail "Not proved: the checker has not confirmed part $part of $PARTS."
    done
    echo "Proved: the margin of $BOARD is $margin."
    ;;
esac
