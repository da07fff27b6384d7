#include "query/notation/numbering.h"

#include <string.h>

#include "query/notation/parse.h"

struct move_number take_move_number(const char **at, const char *end)
{
    const char *next = *at;
    int value;
    if (!take_number(&next, end, &value) || next == end || !is_one_of(*next, ".):"))
        return (struct move_number){NO_NUMBER, false};
    bool has_dots = end - next >= 3 && memcmp(next, "...", 3) == 0;
    *at = next + (has_dots ? 3 : 1);
    return (struct move_number){value, has_dots};
}

/* A number covers so many moves, and number 1 begins at ply `origin`. */
struct way {
    int moves, origin;
    bool dots_second; /* the second player's numbers have dots, even where they begin */
};

static bool way_fits(struct way way, int start_ply, int ply, struct move_number number)
{
    if (way.moves == 0)
        return number.value == NO_NUMBER;
    bool begins = (ply - way.origin) % way.moves == 0;
    if (number.value == NO_NUMBER)
        return !begins && ply > start_ply;
    return number.value == (ply - way.origin) / way.moves + 1 && (begins || number.has_dots) &&
           number.has_dots == (way.dots_second && !first_player_moves(ply));
}

bool numbering_admits(struct numbering *numbering, int ply, struct move_number number)
{
    int start = numbering->start_ply;
    const struct way ways[] = {
        {0, 0, false},                /* a b c */
        {1, 0, false},                /* 1. a 2. b 3. c */
        {1, start, false},            /* 1. b 2. c */
        {1, 0, true},                 /* 1. a 2... b 3. c */
        {1, start, true},             /* 1... b 2. c 3... d */
        {2, 0, true},                 /* 1. a b 2. c, or 1. a 1... b 2. c */
        {2, start - start % 2, true}, /* 1... d 2. e f */
        {2, start, false},            /* 1. b c 2. d */
    };
    const int count = sizeof ways / sizeof *ways;
    for (int i = 0; i < count; i++)
        if (!(numbering->ruled_out >> i & 1) && !way_fits(ways[i], start, ply, number))
            numbering->ruled_out |= 1U << i;
    return numbering->ruled_out != (1U << count) - 1;
}
