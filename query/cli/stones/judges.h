/* Files of cases, as the online judges set them: UVa 1378 and HNOI 2007. */
#ifndef QUERY_CLI_STONES_JUDGES_H
#define QUERY_CLI_STONES_JUDGES_H

#include "query/cli/stones/verdict.h"

/* Answers the file that the arguments name, or standard input. `piles` is room to work in. */
mtb_status answer_cases(struct session *session, struct piles *piles);

#endif
