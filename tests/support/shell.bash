# What the command-line tests share. Each test runs in an empty folder of its own.
# shellcheck disable=SC2154 # bats sets status, output and stderr
bats_require_minimum_version 1.5.0

TOP=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
PATH=${MTB_BUILD:-$TOP/build}:$PATH
unset MTB_TABLES NO_COLOR

# A position of the last ply that is shipped for 4x4, whose margin is -1034.
# shellcheck disable=SC2034 # the tests use it
LAST_SHIPPED=8,9,0,0/5,0,0,0/1,0,2,0/0,0,0,0

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# same ACTUAL EXPECTED...: the expected lines are given one to an argument.
same() {
    diff <(printf '%s\n' "$1") <(printf '%s\n' "${@:2}")
}

contains() {
    [[ $2 && $1 == *"$2"* ]] || {
        printf 'no "%s" in:\n%s\n' "$2" "$1"
        return 1
    }
}

# fails CODE MESSAGE COMMAND...: it exits with the code, and says so on standard error.
fails() {
    run "-$1" --separate-stderr "${@:3}"
    contains "$stderr" "$2"
}

# json FILTER ARGUMENT...: mtb's answer through jq.
json() {
    mtb "${@:2}" --json | jq -c "$1"
}

# The content hashes in a folder of tables.
hashes() {
    json '[.board, .ply, .content_hash]' info --tables "$1"
}

# A copy of the shipped 3x3 and stone tables, in ./t.
copy_tables() {
    mkdir t && cp -R "$TOP/tables/3x3" "$TOP/tables/stones.mtb" t && chmod -R u+w t
}

# flip FILE OFFSET: changes one byte.
flip() {
    local byte
    byte=$(od -An -tu1 -j "$2" -N1 "$1")
    printf '%b' "\\0$(printf %o $((byte ^ 1)))" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# Runs a command line on a pseudo-terminal.
on_terminal() {
    script -qec "$1" /dev/null </dev/null
}

# limited ULIMIT-OPTION VALUE COMMAND...
limited() (
    ulimit "$1" "$2" && exec "${@:3}"
)

skip_if_sanitized() {
    [ -z "${MTB_SANITIZED:-}" ] || skip "a sanitizer changes how much memory is used"
}

# mtb with a clock that moves a quarter of a second at each look, so that no test depends on speed.
ticking() {
    MTB_TICK=0.25 faulty-mtb "$@"
}

# A command without root's power to ignore permissions.
unprivileged() {
    local powers=-dac_override,-dac_read_search
    if [ "$(id -u)" = 0 ]; then setpriv --bounding-set=$powers --inh-caps=$powers "$@"; else "$@"; fi
}
