#!/usr/bin/env bash
# Holds the includes of the C source to the list below. Run it from the top of the source.
set -euo pipefail

# Each folder, and the others that it may include from. A name may be a pattern.
layers() {
    local library='base base/os format query'
    cat <<END
base                    base/os
base/os                 base
base/os/program         base base/os
base/cli                base base/os*
format                  base base/os
query                   format
query/rules             $library
query/notation          $library query/rules
query/store             $library
query/search            $library
query/probe             $library query/rules query/store query/search
query/verify            $library query/store query/search query/probe
query/cli               base* query query/cli/*
query/cli/matrix        base* query query/cli
query/cli/stones        base* query query/cli
query/cli/tables        base* query query/cli
query/python/native
query/web/reader/search base query/search
generator               base* format query query/rules generator/*
generator/parallel      base* format
generator/retrograde    base* format generator generator/parallel
generator/output        base* format query/store generator generator/parallel
generator/forward       base* format query query/search generator generator/parallel generator/retrograde
generator/plan          base* format query/store generator*
END
}

faults=0
fault() {
    echo "$1" >&2
    faults=1
}

declare -A allowed
while read -r folder others; do
    [ -d "$folder" ] || fault "$0 lists $folder, which is not there"
    allowed[$folder]="$folder $others"
done < <(layers)

may_include() {
    local patterns pattern
    read -ra patterns <<<"${allowed[$1]}"
    for pattern in "${patterns[@]}"; do
        # shellcheck disable=SC2053 # it is a pattern
        [[ $2 != $pattern ]] || return 0
    done
    return 1
}

while read -r file; do
    folder=${file%/*}
    [[ -v allowed[$folder] ]] || { fault "$file: $0 does not list its folder" && continue; }
    while read -r header; do
        may_include "$folder" "${header%/*}" || fault "$file may not include $header"
    done < <(sed -n 's|^#include "\(.*/.*\)".*|\1|p' "$file")
    if [[ $folder != base/os* ]] && grep -qwE '_WIN32|__APPLE__|__linux__|__[A-Za-z]+BSD__|SYSTEM_[A-Z]+' "$file"; then
        fault "$file asks which system it is on, which only base/os may do"
    fi
done < <(find base format query generator -name node_modules -prune -o -name '*.[ch]' -print)
exit $faults
