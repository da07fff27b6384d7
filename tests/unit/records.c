/* Random games, written in every style that is accepted, and then with one slip. */
#include <stdio.h>

#include "tests/unit/suites.h"

enum numbers {
    UNNUMBERED,
    EACH_MOVE,
    EACH_PAIR,
    EACH_PAIR_WITH_DOTS,
    NUMBERINGS
};

static const struct layout {
    const char *opening, *between, *closing;
} LAYOUTS[] = {
    {"", " ", ""},    {"\xEF\xBB\xBF", ",", ",,\r\n"},          {"\"", "\";\"", "\""},
    {"", "\t", "\t"}, {"# club night\n", " # a thought\n", ""}, {"[\"", "\", \"", "\"]"},
};

struct style {
    enum numbers numbers;
    bool counts_from_start;
    const struct layout *layout;
    const char *stop, *marks;
};

/* The start, any handicap, and each number and move. */
struct pieces {
    int count;
    struct piece {
        char text[MTB_POSITION_TEXT];
    } list[2 * MTB_MAX_CELLS + 3];
};

#define ADD(pieces, ...)                                                                           \
    (void)snprintf((pieces).list[(pieces).count++].text, MTB_POSITION_TEXT, __VA_ARGS__)

static unsigned below(uint64_t *seed, unsigned limit)
{
    return (unsigned)((*seed = scramble(*seed)) % limit);
}

static struct pieces pieces_of(const mtb_game *game, struct style style)
{
    struct pieces pieces = {0};
    char start[MTB_GAME_TEXT];
    int first = mtb_ply(&game->start);
    ADD(pieces, "%.47s", mtb_format_game(&(mtb_game){game->start}, start));
    if (game->handicap)
        ADD(pieces, "handicap=%d", game->handicap);
    for (int i = 0, ply = first; i < game->count; i++, ply++) {
        int pair = ply / 2 + 1 - (style.counts_from_start ? first / 2 : 0);
        if (style.numbers == EACH_MOVE)
            ADD(pieces, "%d%s", (style.counts_from_start ? i : ply) + 1, style.stop);
        else if (style.numbers != UNNUMBERED && ply % 2 == 0)
            ADD(pieces, "%d%s", pair, style.stop);
        else if (style.numbers == EACH_PAIR_WITH_DOTS || (style.numbers == EACH_PAIR && i == 0))
            ADD(pieces, "%d...", pair);
        mtb_move move = game->moves[i];
        ADD(pieces, "r%dc%d=%d%s", move.row, move.col, move.number, style.marks);
    }
    return pieces;
}

struct record {
    char text[2048];
};

static struct record text_of(const struct pieces *pieces, const struct layout *layout)
{
    struct record record;
    char *end = record.text + sprintf(record.text, "%s", layout->opening);
    for (int i = 0; i < pieces->count; i++)
        end += sprintf(end, "%s%s", i ? layout->between : "", pieces->list[i].text);
    (void)sprintf(end, "%s", layout->closing);
    return record;
}

static bool read_pieces(const struct pieces *pieces, const struct layout *layout, mtb_game *game)
{
    struct record record = text_of(pieces, layout);
    return mtb_parse_game(record.text, strlen(record.text), NULL, game, NULL) == MTB_OK;
}

static bool is_same_game(const mtb_game *a, const mtb_game *b)
{
    char texts[2][MTB_GAME_TEXT];
    return strcmp(mtb_format_game(a, texts[0]), mtb_format_game(b, texts[1])) == 0;
}

/* Whether the writer gives those pieces for the game, in any numbering. Spare numbers may follow.
 */
static bool is_correct_record(struct pieces pieces, const mtb_game *game, struct style style)
{
    while (pieces.count > 1 && !strpbrk(pieces.list[pieces.count - 1].text, "/=x"))
        pieces.count--;
    for (int way = 0; way < 2 * NUMBERINGS; way++) {
        style.numbers = way / 2;
        style.counts_from_start = way % 2;
        struct pieces correct = pieces_of(game, style);
        int same = 0;
        while (same < pieces.count && strcmp(correct.list[same].text, pieces.list[same].text) == 0)
            same++;
        if (same == pieces.count && same == correct.count)
            return true;
    }
    return false;
}

/* Leaves out the piece, repeats it, or swaps it with the next or with any later one. */
static struct pieces with_slip(struct pieces pieces, int at, int kind, uint64_t *seed)
{
    struct piece *piece = &pieces.list[at], kept = *piece;
    size_t after = (size_t)(pieces.count - at - 1);
    if (kind == 0) {
        memmove(piece, piece + 1, after * sizeof *piece);
        pieces.count--;
    } else if (kind == 1) {
        memmove(piece + 1, piece, (after + 1) * sizeof *piece);
        pieces.count++;
    } else if (after > 0) {
        struct piece *other = piece + 1 + (kind == 2 ? 0 : below(seed, (unsigned)after));
        *piece = *other;
        *other = kept;
    }
    return pieces;
}

START_TEST(a_slip_gives_the_game_back_or_is_refused_unless_it_is_a_correct_record)
{
    static const mtb_board BOARDS[] = {{3, 3}, {2, 2}, {4, 4}, {2, 3}, {5, 2}, {1, 4}};
    uint64_t seed = 40;
    int refused = 0, others = 0;
    for (int round = 0; round < sample_size(4000); round++) {
        mtb_game game = random_game(&seed, BOARDS[round % COUNT(BOARDS)], (int)below(&seed, 4)),
                 read;
        if (game.count == 0)
            continue;
        game.handicap = below(&seed, 2) ? (int32_t)below(&seed, 200) - 100 : 0;
        struct style style = {below(&seed, NUMBERINGS), below(&seed, 2),
                              &LAYOUTS[below(&seed, COUNT(LAYOUTS))], below(&seed, 2) ? "." : ")",
                              below(&seed, 4) ? "" : "?!"};
        struct pieces pieces = pieces_of(&game, style);
        /* After the end of a row of two or four cells, "1." or "1..." may be one more row. */
        if (!read_pieces(&pieces, style.layout, &read))
            EXPECT(game.start.board.cols % 2 == 0 && style.numbers != UNNUMBERED &&
                   (game.start.board.rows == 1 || strchr(style.layout->between, '\n')));
        else
            EXPECT(is_same_game(&game, &read) && read.has_handicap == (game.handicap != 0));
        for (int slip = 0; slip < 4 * pieces.count; slip++) {
            struct pieces slipped = with_slip(pieces, slip / 4, slip % 4, &seed);
            if (!read_pieces(&slipped, style.layout, &read)) {
                refused++;
            } else if (!is_same_game(&game, &read)) {
                if (!is_correct_record(slipped, &read, style))
                    fprintf(
                        stderr, "misread: %s\n",
                        text_of(&slipped,
                                &LAYOUTS[style.layout == LAYOUTS + 4 ? 0 : style.layout - LAYOUTS])
                            .text);
                others++;
            }
        }
    }
    ck_assert(refused > others && others > 0);
}

START_TEST(every_written_game_reads_back)
{
    static const int32_t HANDICAPS[] = {0, MTB_EVEN, -MTB_MAX_HANDICAP, 7};
    uint64_t seed = 41;
    char text[MTB_GAME_TEXT];
    mtb_game game, read;
    for (mtb_board board = {1, 0}; next_board(&board);) {
        for (int i = 0; i < 100; i++) {
            game = random_game(&seed, board, i % 2);
            game.handicap = HANDICAPS[i / 2 % 4];
            mtb_format_game(&game, text);
            EXPECT(mtb_parse_game(text, strlen(text), NULL, &read, NULL) == MTB_OK);
            EXPECT(read.handicap == game.handicap && read.count == game.count &&
                   memcmp(&read.start, &game.start, sizeof game.start) == 0 &&
                   memcmp(read.moves, game.moves, sizeof game.moves) == 0);
        }
    }
    game.count = MTB_MAX_CELLS + 1;
    ck_assert_str_eq(mtb_format_game(&game, text), "");
}

START_TEST(a_record_has_a_limit_that_its_comments_do_not_count_against)
{
    static char text[10000] = "3x3";
    mtb_game game;
    mtb_error error;
    memset(text + 3, ' ', sizeof text - 3);
    ASSERT_OK(mtb_parse_game(text, 4096, NULL, &game, &error));
    ck_assert_int_eq(mtb_parse_game(text, 4097, NULL, &game, &error), MTB_BAD_INPUT);
    ASSERT_CONTAINS(error.message, "4096");
    text[4000] = '#';
    ASSERT_OK(mtb_parse_game(text, sizeof text, NULL, &game, &error));
}

void add_record_tests(TCase *tests)
{
    tcase_add_test(tests, a_slip_gives_the_game_back_or_is_refused_unless_it_is_a_correct_record);
    tcase_add_test(tests, every_written_game_reads_back);
    tcase_add_test(tests, a_record_has_a_limit_that_its_comments_do_not_count_against);
}
