/* Writes positions and games, as text that reads back. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "query/mtb.h"
#include "query/rules/position.h"

/* From 0 to 19. A batch writes so many that printf would be felt. */
static char *put_small(char *end, int number)
{
    if (number > 9)
        *end++ = '1';
    *end++ = (char)('0' + number % 10);
    return end;
}

char *mtb_format_position(const mtb_position *position, char text[MTB_POSITION_TEXT])
{
    char *end = text;
    mtb_board board = mtb_ply(position) < 0 ? (mtb_board){0, 0} : position->board;
    const uint8_t *cell = position->cells;
    for (int row = 0; row < board.rows; row++) {
        for (int col = 0; col < board.cols; col++, cell++) {
            if (col > 0 && board_cells(board) > 9)
                *end++ = ',';
            end = put_small(end, *cell);
        }
        /* Without its '/', one row would read as cells with no row breaks. */
        if (row + 1 < board.rows || board.rows == 1)
            *end++ = '/';
    }
    *end = '\0';
    return text;
}

static char *put_after(char *end, char mark, int number)
{
    *end = mark;
    return put_small(end + 1, number);
}

char *mtb_format_game(const mtb_game *game, char text[MTB_GAME_TEXT])
{
    mtb_position positions[MTB_MAX_CELLS + 1];
    mtb_board board = game->start.board;
    char *end = text;
    *end = '\0';
    if (game_replay(game, positions, NULL) != MTB_OK)
        return text;
    if (mtb_ply(&game->start) == 0)
        end = put_after(put_small(end, board.rows), 'x', board.cols);
    else
        end += strlen(mtb_format_position(&game->start, end));
    if (game->handicap)
        end += sprintf(end, game->handicap == MTB_EVEN ? " handicap=even" : " handicap=%" PRId32,
                       game->handicap);
    for (const mtb_move *move = game->moves; move < game->moves + game->count; move++) {
        *end++ = ' ';
        end =
            put_after(put_after(put_after(end, 'r', move->row), 'c', move->col), '=', move->number);
    }
    *end = '\0';
    return text;
}
