/* Reads a game as people write one down: where it starts, and then its moves. They may be numbered,
 * and may have commas, semicolons, tabs or quotes between them. */
#include <ctype.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "query/mtb.h"
#include "query/notation/lexer.h"
#include "query/notation/parse.h"

static bool is_one_of(char c, const char *characters)
{
    return c && strchr(characters, c);
}

/* The length of what only lays a game out, if the text starts with that. */
static size_t padding_length(const char *at, const char *end)
{
    return is_one_of(*at, " \t\r\n,;\"'") ? 1 : decoration_length(at, end);
}

/* Moves past a move's number, such as "3.", "3)" or "3...", and returns it; or else returns -1. */
static int take_move_number(const char **at, const char *end)
{
    const char *next = *at;
    int number;
    if (!take_number(&next, end, &number) || next == end || !is_one_of(*next, ".):"))
        return -1;
    *at = next + (end - next >= 3 && memcmp(next, "...", 3) == 0 ? 3 : 1);
    return number;
}

/* Where the text ends without its padding. */
static const char *trim_end(const char *start, const char *end)
{
    for (size_t back = 1; back <= 3 && back <= (size_t)(end - start); back++) {
        if (padding_length(end - back, end) == back) {
            end -= back;
            back = 0;
        }
    }
    return end;
}

/* Where the move's number that ends the text begins, or `end` if there is none. */
static const char *before_move_number(const char *start, const char *end)
{
    const char *number = end;
    while (number > start && (isdigit((unsigned char)number[-1]) || is_one_of(number[-1], ".):")))
        number--;
    const char *after = number;
    bool stands_alone = number == start || trim_end(start, number) < number;
    return stands_alone && take_move_number(&after, end) >= 0 && after == end ? number : end;
}

static mtb_status read_position_or_board(const char *start, const char *end, const mtb_board *board,
                                         mtb_position *position, mtb_error *error)
{
    end = trim_end(start, end);
    end -= end > start && end[-1] == ':';
    if (!mtb_is_blank(start, (size_t)(end - start)))
        return mtb_parse_position(start, (size_t)(end - start), board, position, error);
    if (!board)
        return FAIL(error, MTB_BAD_INPUT, "a game starts with its board or position, such as 3x3");
    *position = (mtb_position){.board = *board};
    return board_check(board->rows, board->cols, error);
}

/* Reads what comes before the first move, and sets `moves` to where they or their numbers begin. A
 * dot is also an empty cell, so "1." may be the end of the position. */
static mtb_status read_start(const char *start, const char *end, const mtb_board *board,
                             mtb_position *position, const char **moves, mtb_error *error)
{
    const char *first = start;
    while (first < end && !is_one_of(*first, "rR"))
        first++;
    const char *last = trim_end(start, first), *number = before_move_number(start, last);
    mtb_position whole;
    bool reads_whole = number < last && trim_end(start, number) > start &&
                       read_position_or_board(start, last, board, &whole, NULL) == MTB_OK;
    mtb_status status = read_position_or_board(start, number, board, position, error);
    if (status == MTB_OK && reads_whole)
        return FAIL(error, MTB_BAD_INPUT,
                    "'%.*s' may be a row or a move's number: put / between the rows",
                    (int)(last - number), number);
    if (status != MTB_OK && !reads_whole && first < end && last > start && last[-1] == '1' &&
        read_position_or_board(start, last - 1, board, &whole, NULL) == MTB_OK)
        return FAIL(error, MTB_BAD_INPUT, "if 1 is a move's number, it needs a dot: 1. r1c1=5");
    if (reads_whole)
        *position = whole;
    *moves = reads_whole ? last : trim_end(start, number);
    return reads_whole ? MTB_OK : status;
}

/* Moves past padding, and returns how many of a spreadsheet's cells end in it. */
static int skip_padding(const char **at, const char *end)
{
    int commas = 0, tabs = 0;
    for (size_t length; *at < end && (length = padding_length(*at, end)); *at += length) {
        commas += is_one_of(**at, ",;");
        tabs += **at == '\t';
    }
    return commas ? commas : tabs;
}

static mtb_status read_move(const char **at, const char *end, mtb_position *position,
                            mtb_move *move, mtb_error *error)
{
    const char *start = *at, *stop = start;
    mtb_error cause;
    mtb_status status = take_move_text(at, end, move, &cause);
    if (status == MTB_OK && (*at == end || padding_length(*at, end)))
        status = mtb_play(position, *move, &cause);
    else if (status == MTB_OK)
        status = FAIL(&cause, MTB_BAD_INPUT, "something other than a separator follows it");
    while (stop < end && stop < start + 24 && (stop < *at || !padding_length(stop, end)))
        stop++;
    if (status != MTB_OK)
        error_set(error, "move %d, '%.*s': %.900s", mtb_ply(position) + 1, (int)(stop - start),
                  start, cause.message);
    return status;
}

mtb_status mtb_parse_game(const char *text, size_t length, const mtb_board *board, mtb_game *game,
                          mtb_error *error)
{
    const char *at, *end = text;
    if (is_binary(text, length))
        return FAIL(error, MTB_BAD_INPUT, NOT_UTF8);
    while (end < text + length && !starts_comment(end, text + length))
        end++;
    *game = (mtb_game){0};
    TRY(read_start(text, end, board, &game->start, &at, error));
    mtb_position position = game->start;
    /* A move that is left out would give each later one to the wrong side. */
    for (int numbered = -1, cells_before = at > text;; cells_before = 1) {
        if (skip_padding(&at, end) > cells_before && at < end)
            return FAIL(error, MTB_BAD_INPUT, "move %d is missing: there is an empty cell",
                        mtb_ply(&position) + 1);
        if (at == end)
            return MTB_OK;
        int number = take_move_number(&at, end);
        if (number >= 0 && numbered >= 0 && number != numbered && number != numbered + 1)
            return FAIL(error, MTB_BAD_INPUT, "a move is missing: number %d follows number %d",
                        number, numbered);
        mtb_move move;
        if (number >= 0) {
            numbered = number;
            continue;
        }
        TRY(read_move(&at, end, &position, &move, error));
        game->moves[game->count++] = move;
    }
}
