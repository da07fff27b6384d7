# The script that reads the tests' logs must never count a failure as a pass.
load ../support/shell

tally() {
    sh "$TOP/mk/tally.sh" "$@"
}

@test "the tally counts passes and skips, and shows only the skips" {
    tally run one printf '1..2\nok 1 quick\nok 2 mounting # skip it needs root\n'
    tally run two echo 'ok 1 - tests/unit/index.c:index:holes: Passed'
    same "$(tally sum test one two)" "Skipped, because it needs root: mounting" "test: 2 passed, 0 failed, 1 skipped"
}

@test "a failed test, a crash, and a log that is empty or lost all fail the tally" {
    tally run good echo 'ok 1 quick'
    tally run failed printf 'ok 1 quick\nnot ok 2 slow\n# the reason\n'
    tally run crashed sh -c 'echo ok 1 quick && exit 3'
    tally run idle true
    touch touched
    for log in failed crashed idle touched lost; do
        run ! tally sum test good $log
        contains "$output" "1 failed"
    done
    contains "$(tally sum test failed)" "# the reason"
}
