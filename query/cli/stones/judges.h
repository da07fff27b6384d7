/* Files of cases, as the online judges set them: UVa 1378 and HNOI 2007. */
#pragma once

#include "query/cli/stones/verdict.h"

/* Answers the file that the arguments name, or standard input. `piles` is room to work in. */
mtb_status answer_cases(struct session *session, struct piles *piles);
