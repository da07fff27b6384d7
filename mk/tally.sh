#!/bin/sh
# Keeps the tests quiet, though they run side by side.
#
#     tally.sh run LOG COMMAND...    writes the command's output, which is TAP, and its exit code to LOG
#     tally.sh sum NAME LOG...       prints what failed or was skipped, and then the counts
#
# A log with no test in it, or with no exit code of 0 at its end, counts as a failure.
set -eu
verb=$1 name=$2
shift 2

if [ "$verb" = run ]; then
    code=0
    "$@" >"$name" 2>&1 || code=$?
    echo "exit $code" >>"$name"
    exit
fi

passed=0 failed=0 skipped=0
for log; do
    [ -f "$log" ] || : >"$log"
    ok=$(grep -c '^ok ' "$log" || :)
    not_ok=$(grep -c '^not ok ' "$log" || :)
    skips=$(grep -c '^ok .* # skip' "$log" || :)
    if [ "$ok" = 0 ] || [ "$not_ok" != 0 ] || [ "$(tail -n 1 "$log")" != 'exit 0' ]; then
        echo "In tests/${log##*/logs/}:"
        grep -v '^ok ' "$log" | sed 's/^/    /'
        failed=$((failed + (not_ok > 0 ? not_ok : 1)))
    fi
    sed -n 's/^ok [0-9]* \(.*\) # skip \(.*\)/Skipped, because \2: \1/p' "$log"
    passed=$((passed + ok - skips)) skipped=$((skipped + skips))
done
echo "$name: $passed passed, $failed failed, $skipped skipped"
[ "$failed" = 0 ] && [ "$passed" != 0 ]
