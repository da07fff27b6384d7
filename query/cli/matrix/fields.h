/* Answers for programs: JSON and TSV. `input_line` is 0 where the position was an argument. */
#pragma once

#include "base/cli/report.h"
#include "query/cli/matrix/draw.h"

/* These open an object, and leave it open. */
void put_json_start(uint64_t input_line);
void put_json_score(uint64_t input_line, const mtb_result *result, struct terms terms);
void put_json_best(uint64_t input_line, const mtb_result *result, struct terms terms);
void put_json_failure(uint64_t input_line, const mtb_result *result);
void put_json_move(mtb_move move);

/* The field "moves", after a comma. */
void put_json_moves(const mtb_answer *moves, size_t count, struct terms terms);

/* The first two columns of a row. */
void put_tsv_start(uint64_t input_line, mtb_status status);

/* A whole row, for an answer or a failure. */
void put_tsv(uint64_t input_line, const mtb_result *result, struct terms terms);
