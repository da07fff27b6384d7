/* The parsers of positions and games: what they accept is legal and prints back, and what they
 * refuse has a cause. */
#include "tests/fuzz/fuzz.h"

static void parse(const char *text, size_t length, const mtb_board *board)
{
    mtb_position position, again;
    mtb_error error = {""};
    char printed[MTB_POSITION_TEXT];
    mtb_status status = mtb_parse_position(text, length, board, &position, &error);
    if (status != MTB_OK) {
        require(status == MTB_BAD_INPUT && error.message[0]);
        (void)mtb_is_blank(text, length);
        return;
    }
    require(mtb_ply(&position) >= 0 &&
            (!board || memcmp(board, &position.board, sizeof *board) == 0));
    require(!mtb_is_blank(text, length));
    mtb_format_position(&position, printed);
    require(mtb_parse_position(printed, strlen(printed), NULL, &again, NULL) == MTB_OK);
    require(memcmp(&position, &again, sizeof again) == 0);
}

static void parse_game(const char *text, size_t length, const mtb_board *board)
{
    mtb_game game, again;
    mtb_error error = {""};
    mtb_status status = mtb_parse_game(text, length, board, &game, &error);
    require(status == MTB_OK ? mtb_ply(&game.start) >= 0
                             : status == MTB_BAD_INPUT && error.message[0]);
    if (status != MTB_OK)
        return;
    char printed[MTB_GAME_TEXT];
    mtb_format_game(&game, printed);
    require(mtb_parse_game(printed, strlen(printed), NULL, &again, NULL) == MTB_OK);
    require(again.count == game.count && again.handicap == game.handicap &&
            memcmp(&again.start, &game.start, sizeof game.start) == 0 &&
            memcmp(again.moves, game.moves, sizeof game.moves) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    mtb_board board;
    mtb_move move;
    require(text);
    parse((const char *)data, size, NULL);
    parse_game((const char *)data, size, NULL);
    parse_game((const char *)data, size, &(mtb_board){3, 3});
    if (size > 0)
        parse((const char *)data + 1, size - 1, &(mtb_board){data[0] / 16, data[0] % 16});
    if (mtb_parse_board(text, &board, NULL) == MTB_OK)
        require(mtb_position_count(board, 0) == 1);
    if (mtb_parse_move(text, &move, NULL) == MTB_OK)
        (void)mtb_play(&(mtb_position){{3, 5}, {1}}, move, NULL);
    free(text);
    return 0;
}
