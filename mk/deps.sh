#!/bin/sh
# Installs those of the named Debian packages that are missing, and names any that it cannot.
set -eu

# Homebrew's name for a package, or nothing where macOS has it already.
homebrew_name() {
    case $1 in
    libzstd-dev) echo zstd ;;
    libxxhash-dev) echo xxhash ;;
    bats) echo bats-core ;;
    libopenmpi-dev) echo open-mpi ;;
    nodejs) echo node ;;
    clang) echo llvm ;;
    pkg-config | check | cmake | jq | miller | shellcheck | clang-format | lld | wasi-libc) echo "$1" ;;
    esac
}

if [ "$(uname)" = Darwin ]; then
    names=$(for package; do homebrew_name "$package"; done | xargs)
    echo "Install what is missing with: brew install $names" >&2
    exit 0
elif ! command -v apt-get >/dev/null; then
    echo "There is no apt here. Install your system's equivalents of: $*" >&2
    exit 0
fi

missing=
for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=sudo
[ "$(id -u)" != 0 ] || sudo=
$sudo apt-get update -qq

available=
for package in $missing; do
    if apt-get install --simulate -qq --no-install-recommends "$package" >/dev/null 2>&1; then
        available="$available $package"
    else
        echo "This system's apt cannot install $package. Install its equivalent, if you need it." >&2
    fi
done
[ -n "$available" ] || exit 0

echo "Installing:$available"
# shellcheck disable=SC2086 # one word for each package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $available
