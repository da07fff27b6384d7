#!/bin/sh
# Holds each folder to what it may include. The first pattern that a folder matches gives that.
set -eu

allowed() {
    base='format/base/|format/mtb_types.h|format/system/which.h'
    run='format/|generator/[a-z]+\.h|generator/team/|query/mtb.h|query/shell/'
    case $1 in
    format/base) echo "$base" ;;
    format/system | format/system/program) echo "$base|format/system/[a-z]+\.h|$1/" ;;
    format) echo 'format/' ;;
    query/notation | query/store) echo "format/|query/mtb.h|$1/" ;;
    query/search) echo "$base|format/(board|index).h|query/mtb.h|$1/" ;;
    query/verify) echo "format/|query/[a-z]+\.h|query/(search|store|verify)/" ;;
    query) echo 'format/|query/[a-z]+\.h|query/(notation|search|store)/' ;;
    query/shell) echo "$base|format/system/program/|query/mtb.h|$1/" ;;
    query/cli) echo "$base|format/system/program/|installed.h|query/mtb.h|query/shell/|query/cli/[a-z]+\.h" ;;
    query/cli/*) echo "$base|format/system/program/|query/mtb.h|query/shell/|query/cli/[a-z]+\.h|$1/" ;;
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

ONE_SYSTEM='\b(_WIN(32|64)|__MINGW[A-Z0-9_]*|_MSC_VER|__APPLE__|__MACH__|__linux__|__unix__|__GLIBC__|SYSTEM_[A-Z]+)\b|<windows.h>|"/(proc|sys)/'

status=0
for file; do
    if grep -Hn '^#include "' "$file" | grep -vE "\"($(allowed "$(dirname "$file")"))"; then
        status=1
    fi
    case $file in format/system/*) continue ;; esac
    if grep -HnE "$ONE_SYSTEM" "$file"; then
        echo "Only format/system/ may know which system this is." >&2
        status=1
    fi
done
exit $status
