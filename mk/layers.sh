#!/bin/sh
# Holds each folder to what it may include. The first pattern that a folder matches gives that.
set -eu

allowed() {
    base='format/base/|format/mtb_types.h'
    run='format/|generator/[a-z]+\.h|generator/team/|query/mtb.h|query/shell/'
    case $1 in
    format/base) echo "$base" ;;
    format/system) echo "$base|$1/" ;;
    format) echo 'format/' ;;
    query/notation | query/store) echo "format/|query/mtb.h|$1/" ;;
    query/search) echo "$base|format/(board|index).h|query/mtb.h|$1/" ;;
    query/verify) echo "format/|query/[a-z]+\.h|query/(search|store|verify)/" ;;
    query) echo 'format/|mtb_types.h|query/[a-z]+\.h|query/(notation|search|store)/' ;;
    query/shell) echo "$base|query/mtb.h|$1/" ;;
    query/cli) echo "$base|installed.h|query/mtb.h|query/shell/|query/cli/[a-z]+\.h" ;;
    query/cli/*) echo "$base|query/mtb.h|query/shell/|query/cli/[a-z]+\.h|$1/" ;;
    query/python/native) echo '[a-z]+\.h' ;;
    query/web/reader/search) echo "$base|query/search/" ;;
    generator/team) echo "format/|$1/" ;;
    generator/retrograde) echo "$run|$1/" ;;
    generator/output) echo "$run|$1/|query/store/mapping.h" ;;
    generator/forward) echo "$run|$1/|query/search/|generator/retrograde/kernel.h" ;;
    generator/plan) echo "$run|generator/(forward|output|plan|retrograde)/" ;;
    generator) echo "$run|generator/|query/grundy.h" ;;
    *) echo 'a folder that mk/layers.sh does not know' ;;
    esac
}

status=0
for file; do
    if grep -Hn '^#include "' "$file" | grep -vE "\"($(allowed "$(dirname "$file")"))"; then
        status=1
    fi
done
exit $status
