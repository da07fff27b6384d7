# The check of the layers must itself be able to fail.
load ../support/shell

@test "a wrong include, a renamed folder and a question about the system are each caught" {
    (cd "$TOP" && find base format query generator -name node_modules -prune -o -name '*.[ch]' -print | tar -cT -) | tar -x
    bash "$TOP/mk/layers.sh"
    echo '#include "query/cli/session.h"' >>query/verify/derive.c
    echo '#ifdef __linux__' >>format/board.c
    mv query/store query/files
    fails 1 "query/verify/derive.c may not include query/cli/session.h" bash "$TOP/mk/layers.sh"
    contains "${stderr?}" "lists query/store, which is not there"
    contains "$stderr" "query/files/cache.c: $TOP/mk/layers.sh does not list its folder"
    contains "$stderr" "format/board.c asks which system"
}
