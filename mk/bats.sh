#!/bin/sh
# Runs a file of Bats tests. Under a Bats that is too old for them, such as Ubuntu 22.04's, it names each
# test as skipped.
set -eu
needed=1.7.0
found=$(bats --version)

if printf '%s\n' "Bats $needed" "$found" | sort -CV; then
    exec bats --tap --print-output-on-failure "$1"
fi
sed -n "s/^@test \"\(.*\)\" {\$/ok 0 \1 # skip this is $found, and the tests need $needed or later/p" "$1"
