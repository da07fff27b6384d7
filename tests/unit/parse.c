#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "tests/unit/suites.h"

/* Replaces each %XX with its byte, and returns the new length. */
static size_t unescape(char *text)
{
    char *to = text;
    for (const char *from = text; *from;) {
        bool escaped = *from == '%';
        *to++ = (char)(escaped ? strtol((char[]){from[1], from[2], 0}, NULL, 16) : *from);
        from += escaped ? 3 : 1;
    }
    return (size_t)(to - text);
}

enum kind {
    POSITIONS,
    GAMES,
    MOVES,
    KINDS
};

/* Reads a position, a game or a move, and writes it again. */
static mtb_status rewrite(enum kind kind, char *given, const mtb_board *board,
                          char text[MTB_GAME_TEXT], mtb_error *error)
{
    mtb_game game;
    mtb_move move;
    size_t length = unescape(given);
    given[length] = '\0';
    if (kind == POSITIONS) {
        TRY(mtb_parse_position(given, length, board, &game.start, error));
        mtb_format_position(&game.start, text);
    } else if (kind == GAMES) {
        TRY(mtb_parse_game(given, length, board, &game, error));
        mtb_format_game(&game, text);
    } else {
        TRY(mtb_parse_move(given, &move, error));
        (void)sprintf(text, "r%dc%d=%d", move.row, move.col, move.number);
    }
    return MTB_OK;
}

static void check_example(enum kind kind, char *line, int number)
{
    const char *verdict = strsep(&line, "\t"), *given = strsep(&line, "\t"),
               *result = strsep(&line, "\t");
    ck_assert_ptr_nonnull(line);
    mtb_board board;
    mtb_error error = {""};
    char text[MTB_GAME_TEXT] = "";
    bool has_board = mtb_parse_board(given, &board, NULL) == MTB_OK;
    mtb_status status = rewrite(kind, line, has_board ? &board : NULL, text, &error);
    bool agrees = strcmp(verdict, "is") == 0
                      ? status == MTB_OK && strcmp(text, result) == 0
                      : status == MTB_BAD_INPUT && strstr(error.message, result);
    ck_assert_msg(agrees, "line %d gives '%s%s'", number, text, error.message);
}

START_TEST(each_example_is_read_or_has_its_fault_named)
{
    static const char *const FILES[KINDS] = {"tests/positions.tsv", "tests/games.tsv",
                                             "tests/moves.tsv"};
    size_t size, examples = 0;
    char *file = (char *)read_file(FILES[_i], &size), *rest = file, *line;
    for (int number = 1; (line = strsep(&rest, "\n")); number++) {
        if (*line && *line != '#') {
            check_example(_i, line, number);
            examples++;
        }
    }
    ck_assert_uint_gt(examples, 30);
    free(file);
}

START_TEST(every_printed_position_parses_back)
{
    uint64_t seed = 8;
    for (mtb_board board = {1, 0}; next_board(&board);) {
        for (int i = 0; i < 100; i++) {
            char text[MTB_POSITION_TEXT];
            mtb_position position = random_position_from(&seed, board, 0);
            mtb_position parsed = position_of(mtb_format_position(&position, text));
            EXPECT(memcmp(&position, &parsed, sizeof position) == 0);
        }
    }
}

START_TEST(illegal_moves_leave_the_position_alone)
{
    static const char *const ILLEGAL[] = {"r3c3=1", "r1c1=5",  "r4c1=1",
                                          "r1c0=1", "r1c1=10", "r1c1=0"};
    mtb_position position = position_of("000000005"), before = position;
    mtb_move move;
    for (int i = 0; i < COUNT(ILLEGAL); i++) {
        ASSERT_OK(mtb_parse_move(ILLEGAL[i], &move, NULL));
        ck_assert_int_eq(mtb_play(&position, move, NULL), MTB_BAD_INPUT);
        ck_assert_mem_eq(&position, &before, sizeof position);
    }
    ASSERT_OK(mtb_parse_move("R2 C1 = 7", &move, NULL));
    ASSERT_OK(mtb_play(&position, move, NULL));
    ck_assert_int_eq(position.cells[3], 7);
}

void add_parse_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_example_is_read_or_has_its_fault_named, 0, KINDS);
    tcase_add_test(tests, every_printed_position_parses_back);
    tcase_add_test(tests, illegal_moves_leave_the_position_alone);
}
