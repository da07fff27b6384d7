# make deps, with stand-ins for the system's tools.
load ../support/shell

# stand_in NAME SCRIPT
stand_in() {
    mkdir -p bin && printf '#!/bin/sh\n%s\n' "$2" >"bin/$1" && chmod +x "bin/$1"
}

@test "a package that apt lacks is named, and the others are installed" {
    stand_in dpkg-query 'exit 1'
    stand_in id 'echo 0'
    stand_in apt-get 'case "$*" in *firefox-esr*) exit 100 ;; *" -y "*) echo "$*" >installed ;; esac'
    PATH=$PWD/bin:$PATH fails 0 "cannot install firefox-esr" sh "$TOP/mk/deps.sh" clang firefox-esr lld
    contains "$(cat installed)" "clang lld"
}

@test "on macOS the packages have Homebrew's names" {
    stand_in uname 'echo Darwin'
    PATH=$PWD/bin:$PATH fails 0 "brew install zstd xxhash bats-core" sh "$TOP/mk/deps.sh" libzstd-dev libxxhash-dev git bats
}

@test "under a Bats that is too old, each test is named as skipped" {
    stand_in bats 'echo Bats 1.2.1'
    PATH=$PWD/bin:$PATH run -0 sh "$TOP/mk/bats.sh" "$BATS_TEST_FILENAME"
    same "$(grep -c '# skip this is Bats 1.2.1, and the tests need 1.7.0' <<<"$output")" 3
}
