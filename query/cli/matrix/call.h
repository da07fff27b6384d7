/* Asking the library about positions, with a meter, warnings and advice around the call. */
#pragma once

#include "query/cli/session.h"

/* Before a call about the position. `steps` is for the meter. */
void begin_call(struct session *session, const mtb_position *position, const char *steps);

/* After it: completes a result that has its position and answers. A failure's message, with advice,
 * is also the session's. */
mtb_status end_call(struct session *session, mtb_result *result, mtb_status status, bool scored);

/* Warns once if the position needs a search that a shipped table would have spared. */
void warn_of_long_search(struct session *session, const mtb_position *position);

/* The same failure, with advice in its message, which is the session's. `scored` is whether the
 * final scores were asked for. */
mtb_result with_advice(struct session *session, const mtb_result *failure, bool scored);

/* Takes out the moves that only repeat a twin, and returns how many are left. */
size_t drop_twins(const mtb_position *position, mtb_answer *moves, size_t count);
