/* Random games, written in every style that is accepted, and then with one slip. */
#include <stdarg.h>
#include <stdio.h>

#include "tests/unit/suites.h"

enum numbers {
    UNNUMBERED,
    EACH_MOVE,
    EACH_PAIR,
    EACH_PAIR_WITH_DOTS,
    NUMBERINGS
};

/* Where lines begin. A sheet has a line for each pair of moves: the first player's and the reply,
 * or else two from the game's start. */
enum lines {
    ONE_LINE,
    LINE_EACH,
    SHEET,
    SHEET_FROM_START,
    LINES
};

static const struct layout {
    const char *opening, *between, *line_break, *closing; /* a list has no lines */
} LAYOUTS[] = {
    {"", " ", "\n", ""},
    {"\xEF\xBB\xBF", ",", ",,\r\n", ",,\r\n"},
    {"", ", ", ",\n", ""},
    {"\"", "\";\"", "\"\r\"", "\""},
    {"", "\t", "\t\n", "\t"},
    {"# club night\n", " ", " # a thought\n\n", ""},
    {"[\"", "\", \"", NULL, "\"]"},
};

struct style {
    enum numbers numbers;
    bool counts_from_start;
    enum lines lines;
    const struct layout *layout;
    const char *stop, *marks;
};

/* The start, any handicap, and each number and move. */
struct pieces {
    int count;
    struct piece {
        char text[MTB_POSITION_TEXT];
        int line;
    } list[2 * MTB_MAX_CELLS + 3];
};

__attribute__((format(printf, 3, 4))) static void add_piece(struct pieces *pieces, bool starts_line,
                                                            const char *format, ...)
{
    struct piece *piece = &pieces->list[pieces->count++];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(piece->text, sizeof piece->text, format, arguments);
    va_end(arguments);
    piece->line = piece == pieces->list ? 0 : piece[-1].line + starts_line;
}

static unsigned below(uint64_t *seed, unsigned limit)
{
    return (unsigned)random_below(seed, limit);
}

static struct pieces pieces_of(const mtb_game *game, struct style style)
{
    struct pieces pieces = {0};
    char start[MTB_GAME_TEXT];
    int first = mtb_ply(&game->start);
    bool each = style.lines == LINE_EACH;
    /* After one row, a number on the same line could be a second row. The manual asks for a colon.
     */
    add_piece(&pieces, false, "%s%s", mtb_format_game(&(mtb_game){game->start}, start),
              game->start.board.rows == 1 ? ":" : "");
    if (game->handicap)
        add_piece(&pieces, each, "handicap=%d", game->handicap);
    for (int i = 0, ply = first; i < game->count; i++, ply++) {
        int pair = ply / 2 + 1 - (style.counts_from_start ? first / 2 : 0), before = pieces.count;
        bool begins = each || (style.lines != ONE_LINE &&
                               (i == 0 || (style.lines == SHEET ? ply : i) % 2 == 0));
        if (style.numbers == EACH_MOVE)
            add_piece(&pieces, begins, "%d%s", (style.counts_from_start ? i : ply) + 1, style.stop);
        else if (style.numbers != UNNUMBERED && ply % 2 == 0)
            add_piece(&pieces, begins, "%d%s", pair, style.stop);
        else if (style.numbers == EACH_PAIR_WITH_DOTS || (style.numbers == EACH_PAIR && i == 0))
            add_piece(&pieces, begins, "%d...", pair);
        mtb_move move = game->moves[i];
        add_piece(&pieces, each || (begins && pieces.count == before), "r%dc%d=%d%s", move.row,
                  move.col, move.number, style.marks);
    }
    return pieces;
}

struct record {
    char text[2048];
};

static bool starts_line(const struct pieces *pieces, int i)
{
    return i > 0 && pieces->list[i].line != pieces->list[i - 1].line;
}

static struct record text_of(const struct pieces *pieces, const struct layout *layout)
{
    struct record record;
    char *end = record.text + sprintf(record.text, "%s", layout->opening);
    for (int i = 0; i < pieces->count; i++)
        end += sprintf(end, "%s%s",
                       i == 0                   ? ""
                       : starts_line(pieces, i) ? layout->line_break
                                                : layout->between,
                       pieces->list[i].text);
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

/* Only with no numbers do the lines say anything, and then only those between moves. */
static bool are_same_pieces(const struct pieces *a, const struct pieces *b, enum numbers numbers)
{
    for (int i = 0; i < a->count; i++)
        if (strcmp(a->list[i].text, b->list[i].text) != 0 ||
            (numbers == UNNUMBERED && i > 0 && *a->list[i - 1].text == 'r' &&
             starts_line(a, i) != starts_line(b, i)))
            return false;
    return a->count == b->count;
}

/* Whether the writer gives those pieces for the game, in any style. Spare numbers may follow. */
static bool is_correct_record(struct pieces pieces, const mtb_game *game, struct style style)
{
    while (pieces.count > 1 && !strpbrk(pieces.list[pieces.count - 1].text, "/=x"))
        pieces.count--;
    for (int way = 0; way < 2 * NUMBERINGS * LINES; way++) {
        style.counts_from_start = way % 2;
        style.numbers = way / 2 % NUMBERINGS;
        style.lines = way / 2 / NUMBERINGS;
        struct pieces correct = pieces_of(game, style);
        if (are_same_pieces(&correct, &pieces, style.numbers))
            return true;
    }
    return false;
}

enum slip {
    LEFT_OUT,
    REPEATED,
    SWAPPED_WITH_NEXT,
    SWAPPED_WITH_ANY,
    SLIPS
};

/* The other pieces stay on their lines. */
static struct pieces with_slip(struct pieces pieces, int at, enum slip slip, uint64_t *seed)
{
    struct piece *piece = &pieces.list[at], kept = *piece;
    size_t after = (size_t)(pieces.count - at - 1);
    if (slip == LEFT_OUT) {
        memmove(piece, piece + 1, after * sizeof *piece);
        pieces.count--;
    } else if (slip == REPEATED) {
        memmove(piece + 1, piece, (after + 1) * sizeof *piece);
        pieces.count++;
    } else if (after > 0) {
        struct piece *other =
            piece + 1 + (slip == SWAPPED_WITH_NEXT ? 0 : below(seed, (unsigned)after));
        memcpy(piece->text, other->text, sizeof kept.text);
        memcpy(other->text, kept.text, sizeof kept.text);
    }
    return pieces;
}

static struct style random_style(uint64_t *seed)
{
    struct style style = {.layout = &LAYOUTS[below(seed, COUNT(LAYOUTS))]};
    style.numbers = below(seed, 3) ? below(seed, NUMBERINGS) : UNNUMBERED;
    style.counts_from_start = below(seed, 2);
    style.lines = style.layout->line_break ? below(seed, LINES) : ONE_LINE;
    style.stop = below(seed, 2) ? "." : ")";
    style.marks = below(seed, 4) ? "" : "?!";
    return style;
}

START_TEST(a_slip_gives_the_game_back_or_is_refused_unless_it_is_a_correct_record)
{
    static const mtb_board BOARDS[] = {{3, 3}, {2, 2}, {4, 4}, {2, 3}, {5, 2}, {1, 4}, {3, 2}};
    uint64_t seed = 40;
    int refused = 0, others = 0;
    for (int round = 0; round < sample_size(8000); round++) {
        mtb_game game = random_game(&seed, BOARDS[round % COUNT(BOARDS)], (int)below(&seed, 4)),
                 read;
        if (game.count == 0)
            continue;
        game.handicap = below(&seed, 2) ? (int32_t)below(&seed, 200) - 100 : 0;
        struct style style = random_style(&seed);
        struct pieces pieces = pieces_of(&game, style);
        if (!read_pieces(&pieces, style.layout, &read) || !is_same_game(&game, &read) ||
            read.has_handicap != (game.handicap != 0))
            ck_abort_msg("not read: %s", text_of(&pieces, style.layout).text);
        for (int slip = 0; slip < SLIPS * pieces.count; slip++) {
            struct pieces slipped = with_slip(pieces, slip / SLIPS, slip % SLIPS, &seed);
            if (!read_pieces(&slipped, style.layout, &read))
                refused++;
            else if (!is_same_game(&game, &read) && !is_correct_record(slipped, &read, style))
                ck_abort_msg("misread: %s", text_of(&slipped, style.layout).text);
            else
                others += !is_same_game(&game, &read);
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
