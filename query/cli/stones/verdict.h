/* Answers about piles. */
#pragma once

#include "query/cli/session.h"
#include "query/cli/stones/piles.h"

/* These keep the message of a failure in the session. */
mtb_status solve_piles(struct session *session, const struct piles *piles,
                       mtb_stones_answer *answer);
mtb_status find_grundy(struct session *session, uint32_t *values, size_t count);

/* Each winning move on a line, as "i j k". */
mtb_status put_winning_moves(struct session *session, const struct piles *piles);

/* All that `mtb stones` says, as text or as JSON. */
mtb_status put_stones_answer(struct session *session, const struct piles *piles,
                             const mtb_stones_answer *answer);
