#include "query/cli/advice.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/cli/numbers.h"
#include "base/error.h"
#include "base/os/os.h"

#define OUT_OF_CSV "out of a CSV file first, as `csvcut -c NAME` does"

enum {
    MOST_CELLS_QUICK = 12, /* whose tables take less than a gigabyte */
    MOST_CELLS_WHOLE = 14, /* that one machine can solve */
};

void advise(mtb_error *error, const char *format, ...)
{
    char advice[sizeof error->message];
    size_t length = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(advice, sizeof advice, format, arguments);
    va_end(arguments);
    (void)snprintf(error->message + length, sizeof error->message - length, "; %.1000s", advice);
}

void advise_on_status(mtb_error *error, mtb_status status)
{
    if (status == MTB_UNSUPPORTED)
        advise(error, "upgrade mtb");
    if (status == MTB_CORRUPT)
        advise(error, "`mtb verify --sample 1000 --search` checks the tables");
    if (status == MTB_TIME_LIMIT)
        advise(error, "--time-limit 0 waits for the answer");
}

void advise_making_ply(mtb_error *error, mtb_board board, int ply)
{
    int cells = board.rows * board.cols;
    if (cells > MOST_CELLS_WHOLE)
        advise(error,
               "`mtb-gen matrix %dx%d -o DIR --search --max-ply %d` makes it, but searches %s "
               "position%s, which can take hours or days",
               board.rows, board.cols, ply, with_commas(mtb_position_count(board, ply)).text,
               ply == 0 ? "" : "s");
    else
        advise(error, "`mtb-gen matrix %dx%d -o DIR` makes it%s", board.rows, board.cols,
               cells > MOST_CELLS_QUICK ? ", and --dry-run shows the gigabytes that it needs" : "");
}

/* Names each board on which the text is a position. */
static void advise_on_boards(mtb_error *error, const char *text, size_t length)
{
    char boards[128], *end = boards;
    for (int i = 0; i < MTB_MAX_SIDE * MTB_MAX_SIDE; i++) {
        mtb_board board = {(uint8_t)(i / MTB_MAX_SIDE + 1), (uint8_t)(i % MTB_MAX_SIDE + 1)};
        mtb_position position;
        if (end + sizeof " or 8x8" < boards + sizeof boards &&
            mtb_parse_position(text, length, &board, &position, NULL) == MTB_OK)
            end += sprintf(end, "%s%dx%d", end > boards ? " or " : "", board.rows, board.cols);
    }
    if (end > boards)
        advise(error, "it can be read with --board %s", boards);
}

/* The column, counted from 1, that is a position among others; or 0. */
static int column_of_position(const char *text, const char *end, char separator,
                              const mtb_board *board)
{
    mtb_position position;
    for (int column = 1; text < end; column++) {
        const char *stop = memchr(text, separator, (size_t)(end - text));
        size_t length = (size_t)((stop ? stop : end) - text);
        if ((stop || column > 1) && memchr(text, '/', length) &&
            mtb_parse_position(text, length, board, &position, NULL) == MTB_OK &&
            (separator == '\t' || (position.board.rows > 1 && position.board.cols > 1)))
            return column;
        text += length + (stop != NULL);
    }
    return 0;
}

/* Whether it looks like a row of a CSV file: it has a position, or a word, beside a separator. */
static bool has_other_columns(const char *text, size_t length, const mtb_board *board)
{
    int letters = 0;
    for (size_t at = 0; at < length && text[at] != '#'; at++)
        letters += isalpha((unsigned char)text[at]) != 0;
    for (const char *separator = ",;\t"; *separator; separator++)
        if (memchr(text, *separator, length) &&
            (letters > 1 || column_of_position(text, text + length, *separator, board)))
            return true;
    return false;
}

static bool holds_text(const char *text, size_t length, const char *part)
{
    for (size_t at = 0; at + strlen(part) <= length; at++)
        if (memcmp(text + at, part, strlen(part)) == 0)
            return true;
    return false;
}

/* How many lines of the text are whole positions. A row of a grid is not one. */
static int count_positions(const char *text, const char *end, const mtb_board *board)
{
    int count = 0;
    for (const char *stop = text; text < end; text = ++stop) {
        mtb_position position;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        count +=
            mtb_parse_position(text, (size_t)(stop - text), board, &position, NULL) == MTB_OK &&
            position.board.rows > 1;
    }
    return count;
}

void advise_on_text(mtb_error *error, const char *text, size_t length, const mtb_board *board)
{
    int column = column_of_position(text, text + length, '\t', board);
    int positions = count_positions(text, text + length, board);
    if (positions > 1)
        error_set(error,
                  "the text holds %d positions, and here `-` reads one board; `xargs mtb moves` "
                  "passes them as arguments, and `score -` and `best -` read one a line",
                  positions);
    else if (column)
        error_set(error,
                  "a line must hold only the position, and this one has other columns; `cut -f%d` "
                  "leaves them out",
                  column);
    else if (holds_text(text, length, "\"position\":"))
        error_set(error, "the line is JSON; `jq -r .position` takes the position from it");
    else if (has_other_columns(text, length, board))
        advise(error, "a line must hold only the position, so take its column " OUT_OF_CSV);
    else if (!board)
        advise_on_boards(error, text, length);
}

/* On that board. With none given, on any that the text names, or else on one that fits most. */
static bool is_game(const char *text, const char *end, const mtb_board *board)
{
    mtb_game game;
    size_t length = (size_t)(end - text);
    return mtb_parse_game(text, length, board, &game, NULL) == MTB_OK ||
           (!board && mtb_parse_game(text, length, &(mtb_board){4, 4}, &game, NULL) == MTB_OK);
}

/* Whether a game follows some words that are no part of one, such as a name or an id. */
static bool has_other_words(const char *text, const char *end, const mtb_board *board)
{
    const char *first_sign = memchr(text, '=', (size_t)(end - text));
    for (const char *at = text + 1; first_sign && at < first_sign; at++) {
        if (!*at || !strchr(" ,;\t", *at))
            continue;
        if (is_game(text, at, board))
            return false;
        if (is_game(at + 1, end, board))
            return true;
    }
    return false;
}

void advise_on_game(mtb_error *error, const char *text, size_t length, const mtb_board *board)
{
    if (is_game(text, text + length, board))
        advise(error, "--board gives it for every game");
    else if (has_other_words(text, text + length, board))
        advise(error, "a line must hold only the game, so take its columns " OUT_OF_CSV);
}

void advise_on_file(mtb_error *error, const char *command, const char *argument)
{
    const char *dot = strrchr(argument, '.');
    bool has_extension = dot && dot[1] && !dot[1 + strspn(dot + 1, "abcdefghijklmnopqrstuvwxyz")];
    if (has_extension || path_kind(argument) == PATH_FILE)
        advise(error, "to read a file, write `mtb %s - < %.200s`", command, argument);
}
