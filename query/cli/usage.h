/* mtb's commands and options. usage.c has a row for each. */
#pragma once

#include "base/cli/options.h"

enum option_id {
    OPT_JSON,
    OPT_TSV,
    OPT_BOARD,
    OPT_AFTER,
    OPT_MARGIN_ONLY,
    OPT_WINNER_ONLY,
    OPT_HANDICAP,
    OPT_SIDE,
    OPT_OPPONENT,
    OPT_PLIES,
    OPT_SEED,
    OPT_HARD,
    OPT_CANONICAL,
    OPT_UVA,
    OPT_HNOI,
    OPT_ALL,
    OPT_DEEP,
    OPT_SAMPLE,
    OPT_SEARCH,
    OPT_EXPECT,
    OPT_TABLES,
    OPT_NO_SEARCH,
    OPT_TIME_LIMIT,
    OPT_THREADS,
    OPT_MEMORY,
    OPT_CACHE,
    OPTION_COUNT
};

extern const struct program MTB;

enum exit_code command_score(struct session *session);
enum exit_code command_best(struct session *session);
enum exit_code command_moves(struct session *session);
enum exit_code command_line(struct session *session);
enum exit_code command_review(struct session *session);
enum exit_code command_strategy(struct session *session);
enum exit_code command_pairing(struct session *session);
enum exit_code command_canon(struct session *session);
enum exit_code command_puzzles(struct session *session);
enum exit_code command_stats(struct session *session);
enum exit_code command_dump(struct session *session);
enum exit_code command_sample(struct session *session);
enum exit_code command_stones(struct session *session);
enum exit_code command_grundy(struct session *session);
enum exit_code command_info(struct session *session);
enum exit_code command_verify(struct session *session);
enum exit_code command_play(struct session *session);
enum exit_code command_play_stones(struct session *session);
