#!/bin/sh
# Installs those of the named Debian packages that are missing. Without apt, it only names them.
set -eu

if ! command -v apt-get >/dev/null; then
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
echo "Installing:$missing"
$sudo apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
