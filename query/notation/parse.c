/* Reads boards, positions and moves as people write them. Where text could mean two positions, it
 * is refused. */
#include "query/notation/parse.h"

#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/whole.h"
#include "query/mtb.h"
#include "query/notation/comments.h"
#include "query/notation/lexer.h"

enum {
    TOO_LARGE = 1000
};

#define NOT_A_MOVE "not a move: write r3c1=5 for 5 in row 3, column 1"

bool take_number(const char **at, const char *end, int *number)
{
    const char *start = *at;
    for (*number = 0; *at < end && is_digit(**at); ++*at)
        *number = *number < TOO_LARGE ? *number * 10 + (**at - '0') : *number;
    return *at > start;
}

/* Takes one of `characters`, and any spaces around it. */
static bool take_one_of(const char **at, const char *end, const char *characters)
{
    *at = skip_all(*at, end, " ");
    if (*at == end || !is_one_of(**at, characters))
        return false;
    *at = skip_all(*at + 1, end, " ");
    return true;
}

/* Takes an x or a multiplication sign, and any spaces around it. */
static bool take_times(const char **at, const char *end)
{
    if (take_one_of(at, end, "xX"))
        return true;
    if (end - *at < 2 || memcmp(*at, "\xC3\x97", 2) != 0)
        return false;
    *at = skip_all(*at + 2, end, " ");
    return true;
}

/* Sets `cols` to -1 unless the text at least starts as a board does. */
static bool is_board(const char *at, const char *end, int *rows, int *cols)
{
    *cols = -1;
    at = skip_all(at, end, "\t");
    if (!take_number(&at, end, rows) || !take_times(&at, end) || !take_number(&at, end, cols))
        return false;
    at = skip_all(at, end, " \t\r\n");
    return at == end || (*at == '#' && mtb_is_blank(at, (size_t)(end - at)));
}

static mtb_status make_board(int rows, int cols, mtb_board *board, mtb_error *error)
{
    if (rows >= TOO_LARGE || cols >= TOO_LARGE)
        return FAIL(error, MTB_BAD_INPUT, "the board is far too large: it may have %d cells",
                    MTB_MAX_CELLS);
    TRY(board_check(rows, cols, error));
    *board = (mtb_board){(uint8_t)rows, (uint8_t)cols};
    return MTB_OK;
}

mtb_status mtb_parse_board(const char *text, mtb_board *board, mtb_error *error)
{
    int rows, cols;
    if (!is_board(text, text + strlen(text), &rows, &cols))
        return FAIL(error, MTB_BAD_INPUT, "'%.40s' is not a board: write rows x columns, as in 3x4",
                    text);
    return make_board(rows, cols, board, error);
}

bool starts_move(const char *at, const char *end)
{
    int row;
    return at < end && *at != ' ' && take_one_of(&at, end, "rR") && take_number(&at, end, &row);
}

bool starts_handicap(const char *at, const char *end)
{
    size_t length = strlen("handicap");
    return (size_t)(end - at) >= length && is_one_of(*at, "hH") &&
           strncasecmp(at, "handicap", length) == 0;
}

bool take_move_numbers(const char **at, const char *end, int *row, int *col, int *number)
{
    return take_one_of(at, end, "rR") && take_number(at, end, row) && take_one_of(at, end, "cC") &&
           take_number(at, end, col) && take_one_of(at, end, "=") && take_number(at, end, number);
}

mtb_status take_move_text(const char **at, const char *end, mtb_move *move, mtb_error *error)
{
    int row, col, number;
    if (!take_move_numbers(at, end, &row, &col, &number))
        return FAIL(error, MTB_BAD_INPUT, NOT_A_MOVE);
    if (row > UINT8_MAX || col > UINT8_MAX || number > UINT8_MAX)
        return FAIL(error, MTB_BAD_INPUT,
                    "too large: no board has more than %d rows or columns, or a number past %d",
                    MTB_MAX_SIDE, MTB_MAX_CELLS);
    *move = (mtb_move){(uint8_t)row, (uint8_t)col, (uint8_t)number};
    return MTB_OK;
}

mtb_status mtb_parse_move(const char *text, mtb_move *move, mtb_error *error)
{
    char plain[MAX_RECORD + 1];
    TRY(copy_plain(text, text + strlen(text), plain, error));
    const char *at = plain + strspn(plain, " \t\r\n");
    mtb_error cause;
    mtb_status status = take_move_text(&at, at + strlen(at), move, &cause);
    if (status == MTB_OK && !at[strspn(at, " \t\r\n" MARKS)])
        return MTB_OK;
    return FAIL(error, MTB_BAD_INPUT, "'%.40s' is %.900s", text,
                status == MTB_OK ? NOT_A_MOVE : cause.message);
}

/* A word of one character a cell. The caller has made sure that there is room. */
static uint8_t *read_characters(const struct word *word, uint8_t *cell)
{
    for (size_t i = 0; i < word->length; i++) {
        unsigned digit = (unsigned)(word->text[i] - '0');
        *cell++ = (uint8_t)(digit <= 9 ? digit : 0);
    }
    return cell;
}

/* A word that is one cell. */
static mtb_status read_cell(const struct word *word, int place, uint8_t *cell, mtb_error *error)
{
    int64_t number = 0;
    bool is_empty = word->length == 1 && !is_digit(*word->text);
    const char *fault =
        is_empty ? NULL : read_whole(word->text, word->length, 0, UINT8_MAX, &number);
    *cell = (uint8_t)number;
    return fault
               ? FAIL(error, MTB_BAD_INPUT, "cell %d, '%.*s', %s; no board goes past %d", place,
                      word->length < 24 ? (int)word->length : 24, word->text, fault, MTB_MAX_CELLS)
               : MTB_OK;
}

/* A row is one word of one character a cell, or else one word a cell. Beside rows of the first
 * kind, a word such as "01" is a row too: "00/00/01 4" is a line of `mtb dump`, not a row of 1
 * and 4. */
static mtb_status read_rows(const struct words *words, mtb_position *position, mtb_error *error)
{
    uint8_t *cell = position->cells;
    bool has_compact_row = false;
    int crowded_row = 0;
    for (int first = 0, end = 0; first < words->count; first = end) {
        const struct word *word = &words->list[first];
        while (end < words->count && words->list[end].row == word->row)
            end++;
        size_t length = end - first == 1 ? word->length : (size_t)(end - first);
        if (first == 0)
            TRY(make_board(words->rows, length < TOO_LARGE ? (int)length : TOO_LARGE,
                           &position->board, error));
        if (length != position->board.cols)
            return FAIL(error, MTB_BAD_INPUT,
                        "ragged rows: row %d has %zu cell%s, and row 1 has %d", word->row + 1,
                        length, length == 1 ? "" : "s", position->board.cols);
        has_compact_row |= end - first == 1;
        if (end - first == 1)
            cell = read_characters(word, cell);
        for (; end - first > 1 && word < words->list + end; word++, cell++) {
            if (word->length == length && word->text[0] == '0' && is_digit(word->text[1]))
                crowded_row = word->row + 1;
            TRY(read_cell(word, (int)(cell - position->cells) + 1, cell, error));
        }
    }
    return has_compact_row && crowded_row
               ? FAIL(error, MTB_BAD_INPUT, "row %d has more than its cells", crowded_row)
               : MTB_OK;
}

/* The board that this many cells make, with no row breaks to go by; 0x0 if none. */
static mtb_board board_for(size_t cells, const mtb_board *wanted)
{
    if (wanted)
        return cells == (size_t)board_cells(*wanted) ? *wanted : (mtb_board){0, 0};
    return cells == 9 ? (mtb_board){3, 3} : (mtb_board){0, 0};
}

static mtb_status refuse_count(const struct words *words, size_t cells, const mtb_board *wanted,
                               mtb_error *error)
{
    const struct word *word = words->list;
    size_t full = wanted ? (size_t)board_cells(*wanted) : 9, digits = 0;
    while (digits < word->length && is_digit(word->text[digits]))
        digits++;
    if (words->count == 1 && digits == cells && cells < full && word->text[0] != '0')
        return FAIL(error, MTB_BAD_INPUT,
                    "wrong cell count: %zu, not %zu. Spreadsheets drop leading zeros: did you mean "
                    "%.*s%.*s?",
                    cells, full, (int)(full - cells), "0000000000000000", (int)cells, word->text);
    if (wanted)
        return FAIL(error, MTB_BAD_INPUT, "wrong cell count: %zu, and a %dx%d board has %zu", cells,
                    wanted->rows, wanted->cols, full);
    if (cells > MTB_MAX_CELLS)
        return FAIL(error, MTB_BAD_INPUT, "too many cells: a board has at most %d", MTB_MAX_CELLS);
    return FAIL(error, MTB_BAD_INPUT,
                "%zu cell%s with no rows, and only 9 tell the board: put / between the rows", cells,
                cells == 1 ? "" : "s");
}

/* "000 000 005": every word is too long for a cell, or some word is far too long. But
 * "0.0,5.0" may be two cells from a data frame, and then only the board can tell. */
static bool words_are_rows(const struct words *words, const mtb_board *wanted)
{
    bool all_long = true, any_longer = false, all_floats = !wanted;
    for (int i = 0; i < words->count; i++) {
        all_floats =
            all_floats && without_zero_fraction(words->list[i].text, words->list[i].length) <
                              words->list[i].length;
        all_long = all_long && words->list[i].length > 1;
        any_longer = any_longer || words->list[i].length > 2;
    }
    return words->count > 1 && words->count <= MTB_MAX_SIDE && (all_long || any_longer) &&
           !all_floats;
}

static mtb_status read_unbroken(struct words *words, const mtb_board *wanted,
                                mtb_position *position, mtb_error *error)
{
    size_t cells = words->count == 1 ? words->list[0].length : (size_t)words->count;
    position->board = board_for(cells, wanted);
    if (position->board.rows == 0) {
        if (!words_are_rows(words, wanted))
            return refuse_count(words, cells, wanted, error);
        for (words->rows = 0; words->rows < words->count; words->rows++)
            words->list[words->rows].row = words->rows;
        return read_rows(words, position, error);
    }
    if (words->count == 1)
        read_characters(words->list, position->cells);
    for (int i = 0; words->count > 1 && i < words->count; i++)
        TRY(read_cell(&words->list[i], i + 1, &position->cells[i], error));
    return MTB_OK;
}

mtb_status mtb_parse_position(const char *text, size_t length, const mtb_board *board,
                              mtb_position *position, mtb_error *error)
{
    const char *at = text, *end = text + length;
    int rows, cols;
    struct words words;
    if (board)
        TRY(board_check(board->rows, board->cols, error));
    *position = (mtb_position){0};
    trim_position(&at, &end);
    mtb_status status = split_words(text, at, end, &words, error);
    /* The x of a board is a stray character in anything else. */
    if (status != MTB_OK && is_board(at, end, &rows, &cols))
        TRY(make_board(rows, cols, &position->board, error));
    else if (status != MTB_OK)
        return cols > 0 ? FAIL(error, MTB_BAD_INPUT, "there is more after the size of the board")
                        : status;
    else if (words.count == 0)
        return FAIL(error, MTB_BAD_INPUT, "the position has no cells");
    else if (words.doubtful_cell && words.has_row_break && !board)
        return FAIL(error, MTB_BAD_INPUT, "cell %d is blank: write 0 for an empty cell",
                    words.doubtful_cell);
    else
        TRY(words.has_row_break ? read_rows(&words, position, error)
                                : read_unbroken(&words, board, position, error));
    if (board && !board_equal(*board, position->board))
        return FAIL(error, MTB_BAD_INPUT, "the position is %dx%d, and does not fit the board %dx%d",
                    position->board.rows, position->board.cols, board->rows, board->cols);
    return position_check(position, error);
}
