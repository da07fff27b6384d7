/* Reads the record of a game: its start, any handicap, and its moves. A move that is left out would
 * give each later one to the wrong player, so text that shows any sign of that is refused. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/text.h"
#include "base/whole.h"
#include "query/mtb.h"
#include "query/notation/comments.h"
#include "query/notation/numbering.h"
#include "query/notation/parse.h"

#define LINE_BREAKS "\r\n"
#define PADDING " " LINE_BREAKS BETWEEN_CELLS
#define HANDICAP_FORM                                                                              \
    "write the handicap as handicap=even, or with a whole number up to %d either way"

/* Of a move or the handicap, and not within a word such as "Player 1". */
static bool starts_piece(const char *text, const char *at, const char *end)
{
    return (at == text || !isalpha((unsigned char)at[-1])) &&
           (starts_move(at, end) || starts_handicap(at, end));
}

/* ---- The start ---- */

struct reader {
    const char *text, *at, *end; /* of the plain text, which ends with a zero */
    bool in_list, had_list;
    mtb_game *game;
    mtb_position position;
    mtb_error *error;
};

static const char *trim_end(const char *start, const char *end, const char *characters)
{
    while (end > start && is_one_of(end[-1], characters))
        end--;
    return end;
}

/* The text from `start` to `end` without the padding and the moves' numbers that end it. The
 * "5:" of "0,0/0,5:" is no number, but a cell and the colon that may follow a position. */
static const char *before_numbers(const char *start, const char *end)
{
    for (;;) {
        end = trim_end(start, end, PADDING "[");
        const char *word = trim_end(start, end, "0123456789.):"), *after = word;
        bool stands_alone =
            word == start || is_one_of(word[-1], end[-1] == ':' ? " \t\r\n[" : PADDING "[");
        if (!stands_alone || take_move_number(&after, end).value == NO_NUMBER || after != end)
            return end;
        end = word;
    }
}

/* On several lines it has no dots, so that a "2." on a later line is always a move's number. */
static mtb_status parse_start(const char *at, const char *end, const mtb_board *board,
                              mtb_position *position, mtb_error *error)
{
    const char *first = skip_all(at, end, PADDING);
    if (first + strcspn(first, LINE_BREAKS) < end && memchr(first, '.', (size_t)(end - first)))
        return FAIL(error, MTB_BAD_INPUT,
                    "the position has several lines, and a dot that may be a move's: write 0 for "
                    "an empty cell");
    return mtb_parse_position(at, (size_t)(end - at), board, position, error);
}

/* The start is all that comes before the handicap, or before the first move and its number. */
static mtb_status read_start(struct reader *reader, const mtb_board *board)
{
    const char *start = reader->at, *next = start;
    mtb_position *position = &reader->game->start;
    while (*next && !starts_piece(start, next, reader->end))
        next++;
    const char *whole = trim_end(start, next, PADDING "["), *end = before_numbers(start, whole);
    if (end < whole && parse_start(start, whole, board, position, NULL) == MTB_OK)
        return FAIL(reader->error, MTB_BAD_INPUT,
                    "a move's number may be part of the position: put a colon after the position, "
                    "and write 0 for an empty cell");
    if (end > start) {
        reader->at = end;
        return parse_start(start, end - (end[-1] == ':'), board, position, reader->error);
    }
    if (!board)
        return FAIL(reader->error, MTB_BAD_INPUT,
                    "a game starts with its board or position, such as 3x3");
    *position = (mtb_position){.board = *board};
    return board_check(board->rows, board->cols, reader->error);
}

/* A list may hold the start as well as the moves. A position's own brackets close before any move.
 */
static void open_whole_list(struct reader *reader)
{
    const char *opener = skip_all(reader->at, reader->end, " \r\n");
    reader->in_list = reader->had_list = *opener == '[' && opener[strcspn(opener, "]=")] == '=';
    if (reader->in_list)
        reader->at = opener + 1;
}

/* ---- What follows it ---- */

/* The padding between two pieces of a record. */
struct padding {
    bool has_empty_cell, has_line_break;
};

/* A cell is empty if a separator starts a line or a list, or follows another before the end of its
 * line. In a list, tabs and line breaks are only layout. */
static struct padding take_padding(struct reader *reader, bool follows_piece)
{
    struct padding gap = {0};
    int separators = 0;
    for (; is_one_of(*reader->at, PADDING "[]"); reader->at++) {
        char c = *reader->at;
        if ((c == '[' && reader->had_list) || (c == ']' && !reader->in_list))
            break;
        if (reader->in_list && is_one_of(c, "\t" LINE_BREAKS))
            continue;
        if (is_one_of(c, BETWEEN_CELLS)) {
            gap.has_empty_cell |= !follows_piece;
            separators++;
        } else if (is_one_of(c, LINE_BREAKS)) {
            gap.has_line_break = true;
            follows_piece = false;
            separators = 0;
        } else if (c != ' ') {
            reader->in_list = c == '[';
            reader->had_list = true;
            follows_piece &= c == ']';
        }
    }
    gap.has_empty_cell |= separators > 1;
    return gap;
}

static bool at_end_of_piece(const struct reader *reader)
{
    return !*reader->at || is_one_of(*reader->at, PADDING "[]");
}

/* An empty cell after "handicap=" names none. The "1." of "handicap= 1. r1c1=5" is a move's. */
static mtb_status read_handicap(struct reader *reader)
{
    const char *sign = skip_all(reader->at + strlen("handicap"), reader->end, " ");
    const char *word = skip_all(sign + (*sign == '='), reader->end, " ");
    size_t length = strcspn(word, PADDING "[]");
    reader->at = word + length;
    if (*sign == '=' && is_one_of(*word, BETWEEN_CELLS))
        return MTB_OK;
    int64_t points = MTB_EVEN;
    const char *fault = NULL;
    if (*sign != '=' || length == 0 || word[length - 1] == '.')
        return FAIL(reader->error, MTB_BAD_INPUT, HANDICAP_FORM, MTB_MAX_HANDICAP);
    if (length != strlen("even") || strncasecmp(word, "even", length) != 0)
        fault = read_whole(word, length, -MTB_MAX_HANDICAP, MTB_MAX_HANDICAP, &points);
    if (fault)
        return FAIL(reader->error, MTB_BAD_INPUT, HANDICAP_FORM ": '%.*s' %s", MTB_MAX_HANDICAP,
                    length < 24 ? (int)length : 24, word, fault);
    reader->game->has_handicap = true;
    reader->game->handicap = (int32_t)points;
    return MTB_OK;
}

static int next_move(const struct reader *reader)
{
    return mtb_ply(&reader->position) + 1;
}

/* The marks ! and ? touch their move. Only the last move's may stand apart. */
static mtb_status take_marked_move(struct reader *reader, mtb_move *move, mtb_error *cause)
{
    if (starts_handicap(reader->at, reader->end))
        return FAIL(cause, MTB_BAD_INPUT, "a handicap stands once, before the moves");
    if (is_one_of(*reader->at, MARKS))
        return FAIL(cause, MTB_BAD_INPUT,
                    "a mark that touches no move may stand for a missing one");
    TRY(take_move_text(&reader->at, reader->end, move, cause));
    const char *marks = skip_all(reader->at, reader->end, " ");
    if (is_one_of(*marks, MARKS) && (marks == reader->at || !strchr(marks, '=')))
        reader->at = skip_all(marks, reader->end, MARKS);
    return MTB_OK;
}

static mtb_status read_move(struct reader *reader)
{
    const char *start = reader->at;
    mtb_move move;
    mtb_error cause;
    mtb_status status = take_marked_move(reader, &move, &cause);
    if (status == MTB_OK)
        status = at_end_of_piece(reader)
                     ? mtb_play(&reader->position, move, &cause)
                     : FAIL(&cause, MTB_BAD_INPUT, "something other than a separator follows it");
    if (status == MTB_OK) {
        reader->game->moves[reader->game->count++] = move;
        return MTB_OK;
    }
    size_t length = (size_t)(reader->at - start) + strcspn(reader->at, PADDING);
    return FAIL(reader->error, status, "move %d, '%.*s': %.900s", next_move(reader),
                length < 24 ? (int)length : 24, start, cause.message);
}

static mtb_status refuse_number(const struct reader *reader, struct move_number number)
{
    if (number.value == NO_NUMBER)
        return FAIL(reader->error, MTB_BAD_INPUT,
                    "move %d has no number, though the moves before it call for one: a move or a "
                    "number is missing",
                    next_move(reader));
    return FAIL(reader->error, MTB_BAD_INPUT,
                "the number %d%s does not fit move %d: a move or a number is missing, or out of "
                "place",
                number.value, number.has_dots ? "..." : "", next_move(reader));
}

/* A score sheet's numbers may run on after its last move. */
static mtb_status read_spare_numbers(struct reader *reader, int last, struct numbering *numbering)
{
    for (int first = NO_NUMBER; reader->at < reader->end; (void)take_padding(reader, true)) {
        struct move_number number = take_move_number(&reader->at, reader->end);
        if (number.value == NO_NUMBER)
            return FAIL(reader->error, MTB_BAD_INPUT, "the number %d has no move", first);
        if (number.value != last + 1 &&
            !(first == NO_NUMBER &&
              numbering_admits(numbering, mtb_ply(&reader->position), number)))
            return refuse_number(reader, number);
        first = first == NO_NUMBER ? number.value : first;
        last = number.value;
    }
    return MTB_OK;
}

/* With no numbers, a game whose longest line has two moves is a score sheet, and each of its lines
 * must have two. The last may have one, and so may the first if the second player starts. `moves`
 * has where each move stands, and `breaks` a bit for each that follows a line break. */
static mtb_status check_sheet(const struct reader *reader, const char *const *moves,
                              uint32_t breaks)
{
    int count = reader->game->count, longest = 0, line = 1;
    bool second_starts = !first_player_moves(mtb_ply(&reader->game->start));
    const char *lone = NULL;
    for (int first = 0, end = 1; first < count; first = end++) {
        while (end < count && !(breaks >> end & 1))
            end++;
        longest = end - first > longest ? end - first : longest;
        if (!lone && end - first == 1 && end < count && !(first == 0 && second_starts))
            lone = moves[first];
    }
    if (!lone || longest != 2)
        return MTB_OK;
    for (const char *at = reader->text; at < lone; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return FAIL(reader->error, MTB_BAD_INPUT,
                "line %d has one move, where the others have two: a move may be missing", line);
}

/* `gap` is the one before the first. */
static mtb_status read_moves(struct reader *reader, struct padding gap)
{
    struct numbering numbering = {mtb_ply(&reader->position), 0};
    const char *moves[MTB_MAX_CELLS + 1];
    uint32_t breaks = 0;
    int last = NO_NUMBER;
    for (; reader->at < reader->end; gap = take_padding(reader, true)) {
        struct reader before = *reader;
        struct move_number number = take_move_number(&reader->at, reader->end);
        if (number.value != NO_NUMBER) {
            gap.has_empty_cell |= take_padding(reader, true).has_empty_cell;
            const char *next = reader->at;
            if (next == reader->end || take_move_number(&next, reader->end).value != NO_NUMBER) {
                *reader = before;
                TRY(read_spare_numbers(reader, last, &numbering));
                break;
            }
            last = number.value;
        }
        if (gap.has_empty_cell)
            return FAIL(reader->error, MTB_BAD_INPUT, "move %d is missing: there is an empty cell",
                        next_move(reader));
        moves[reader->game->count] = reader->at;
        breaks |= (uint32_t)gap.has_line_break << reader->game->count;
        if (starts_move(reader->at, reader->end) &&
            !numbering_admits(&numbering, numbering.start_ply + reader->game->count, number))
            return refuse_number(reader, number);
        TRY(read_move(reader));
    }
    if (reader->in_list)
        return FAIL(reader->error, MTB_BAD_INPUT, "the list has no closing ]");
    return last == NO_NUMBER ? check_sheet(reader, moves, breaks) : MTB_OK;
}

mtb_status mtb_parse_game(const char *text, size_t length, const mtb_board *board, mtb_game *game,
                          mtb_error *error)
{
    char plain[MAX_RECORD + 1];
    if (is_binary(text, length))
        return FAIL(error, MTB_BAD_INPUT, NOT_UTF8);
    TRY(copy_plain(text, text + length, plain, error));
    memset(game, 0, sizeof *game);
    struct reader reader = {plain, plain, plain + strlen(plain), .game = game, .error = error};
    open_whole_list(&reader);
    const char *start = reader.at;
    TRY(read_start(&reader, board));
    reader.position = game->start;
    struct padding gap = take_padding(&reader, reader.at > start);
    if (starts_handicap(reader.at, reader.end)) {
        TRY(read_handicap(&reader));
        gap = take_padding(&reader, true);
    }
    return read_moves(&reader, gap);
}
