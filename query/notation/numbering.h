/* People number each move of a game or each pair, from the empty board or from the game's start.
 * Numbers are the one sign that a move was left out, so all of them must fit one of those ways. */
#pragma once

#include <stdbool.h>

enum {
    NO_NUMBER = -1
};

/* What stands before a move: "3." or "3)", or with dots "3...". */
struct move_number {
    int value;
    bool has_dots;
};

/* Moves past "3.", "3)", "3:" or "3...", if the text starts with such a number. */
struct move_number take_move_number(const char **at, const char *end);

struct numbering {
    int start_ply;
    unsigned ruled_out; /* a bit for each way */
};

/* Rules out the ways in which the move from that ply would not have that number, which may be
 * NO_NUMBER. False if none is left. */
bool numbering_admits(struct numbering *numbering, int ply, struct move_number number);
