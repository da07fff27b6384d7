# The library as other programs take it: by an old header, and by old flags.
load ../support/shell

unset MAKEFLAGS MAKELEVEL

@test "a program built with release 1.0.0's header runs with today's library" {
    old=$TOP/tests/install/release-1.0.0
    cc "$old/program.c" -L"$MTB_BUILD" -lmtb -o program
    same "$(LD_LIBRARY_PATH=$MTB_BUILD ./program "$TOP/tests/formats/v1")" "done"
    same "$(nm -uj program | grep ^mtb_)" \
        "$(cc -E -P "$old/mtb.h" | grep -v typedef | grep -oE '\bmtb_[a-z_]+\(' | tr -d '(' | sort)"
}

@test "release 1.0.0's flags for a checkout still work, and hide no system header" {
    { echo '#include <error.h>' && echo 'void (*f)(int, int, const char *, ...) = error;' &&
        cat "$TOP/docs/examples/best.c"; } >best.c
    cc best.c -I"$TOP/query" -I"$TOP/format" "$MTB_BUILD/libmtb.a" -lzstd -o best
    same "$(./best "$TOP/tables" 3x3)" "r1c1=5 ends 406 to 366"
}
