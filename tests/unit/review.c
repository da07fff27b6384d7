/* Reviewing games. */
#include "tests/support/brute.h"
#include "tests/unit/suites.h"

static int32_t brute_margin(const mtb_position *position)
{
    struct brute_result result =
        brute_matrix(position->board.rows, position->board.cols, position->cells);
    return (int32_t)(result.first - result.second);
}

static int sign_of(int64_t number)
{
    return (number > 0) - (number < 0);
}

/* `margins` are those of the start, and after each move. */
static void expect_review(const mtb_game *game, const int32_t *margins, int32_t handicap,
                          const mtb_review *review)
{
    mtb_position position = game->start;
    int64_t losses[2] = {0, 0};
    int decisive = -1;
    EXPECT(review->start_margin == margins[0] &&
           review->start_winner == sign_of((int64_t)margins[0] - handicap));
    EXPECT(review->margin == margins[game->count] &&
           review->winner == sign_of((int64_t)margins[game->count] - handicap));
    EXPECT(review->count == game->count && review->handicap == handicap);
    for (int i = 0; i < game->count; i++) {
        const mtb_reviewed_move *move = &review->moves[i];
        int second = mtb_ply(&position) % 2, before = sign_of((int64_t)margins[i] - handicap),
            after = sign_of((int64_t)margins[i + 1] - handicap);
        int32_t loss = second ? margins[i + 1] - margins[i] : margins[i] - margins[i + 1];
        EXPECT(move->first_moves == !second && move->margin == margins[i + 1] &&
               move->loss == loss);
        EXPECT(move->winner == after && move->blunder == (before != after));
        mtb_position better = position;
        EXPECT(loss ? mtb_play(&better, move->best, NULL) == MTB_OK &&
                          brute_margin(&better) == margins[i]
                    : move->best.number == 0);
        EXPECT(memcmp(&move->move, &game->moves[i], sizeof move->move) == 0);
        EXPECT(mtb_play(&position, move->move, NULL) == MTB_OK);
        losses[second] += loss;
        decisive = before != after ? i : decisive;
    }
    EXPECT(review->first_loss == losses[0] && review->second_loss == losses[1]);
    EXPECT(review->decisive == decisive &&
           memcmp(&review->final_position, &position, sizeof position) == 0);
    EXPECT(review->decided_at == (decisive < 0 ? 0 : mtb_ply(&game->start) + decisive + 1));
    EXPECT(review->finished == (mtb_ply(&position) == position.board.rows * position.board.cols));
    struct brute_result end =
        brute_matrix(position.board.rows, position.board.cols, position.cells);
    EXPECT(review->first_score == (review->finished ? end.first : MTB_NO_SCORE) &&
           review->second_score == (review->finished ? end.second : MTB_NO_SCORE));
    mtb_game counted = *game;
    char record[MTB_GAME_TEXT];
    counted.handicap = handicap;
    EXPECT(strcmp(review->record, mtb_format_game(&counted, record)) == 0);
}

START_TEST(reviews_agree_with_brute_force_at_the_very_margins)
{
    static const mtb_board BOARDS[] = {{2, 2}, {2, 3}, {3, 3}, {4, 3}, {2, 8}, {5, 3}, {4, 4}};
    mtb_board board = BOARDS[_i];
    mtb_prober *prober = tables_in("tables");
    uint64_t seed = 30 + (uint64_t)_i;
    mtb_prober_set_search(prober, true);
    for (int round = 0; round < sample_size(24); round++) {
        mtb_game game = random_game(
            &seed, board, board_cells(board) > 6 ? board_cells(board) - 6 + round % 2 : 0);
        mtb_position position = game.start;
        int32_t margins[MTB_MAX_CELLS + 1] = {brute_margin(&position)};
        for (int i = 0; i < game.count && mtb_play(&position, game.moves[i], NULL) == MTB_OK; i++)
            margins[i + 1] = brute_margin(&position);
        mtb_review review;
        EXPECT(mtb_review_game(prober, &game, MTB_EVEN, &review) == MTB_OK);
        expect_review(&game, margins, margins[0], &review);
        for (int i = 0; i < 3 * (game.count + 1); i++) {
            int32_t handicap = margins[i / 3] + i % 3 - 1;
            EXPECT(mtb_review_game(prober, &game, handicap, &review) == MTB_OK);
            expect_review(&game, margins, handicap, &review);
            mtb_game own = game;
            own.handicap = handicap;
            own.has_handicap = handicap == 0;
            EXPECT(mtb_review_game(prober, &own, MTB_EVEN, &review) == MTB_OK);
            expect_review(&game, margins, handicap, &review);
        }
    }
}

struct alone {
    mtb_prober *prober;
    const mtb_game *games;
    size_t taken;
};

static bool compare_with_alone(void *context, const mtb_result *result)
{
    struct alone *alone = context;
    mtb_review review;
    EXPECT(result->index == alone->taken && result->position == &alone->games[alone->taken].start);
    EXPECT(result->status ==
           mtb_review_game(alone->prober, &alone->games[alone->taken++], 5, &review));
    EXPECT((result->status == MTB_OK) == (result->index % 100 > 1));
    if (result->status == MTB_OK)
        EXPECT(result->review->first_loss == review.first_loss &&
               result->review->second_loss == review.second_loss &&
               result->review->decisive == review.decisive);
    return true;
}

START_TEST(many_games_get_the_reviews_of_one_at_a_time_and_a_bad_one_stops_no_other)
{
    static mtb_game games[2500];
    mtb_prober *prober = tables_in("tables");
    struct alone alone = {tables_in("tables"), games, 0};
    uint64_t seed = 3;
    for (int i = 0; i < COUNT(games); i++) {
        games[i] = random_game(&seed, (mtb_board){3, 3}, i % 4);
        if (i % 100 < 2)
            games[i].count = i % 100 ? 12 : 200;
    }
    mtb_prober_set_threads(prober, 3);
    ASSERT_OK(mtb_review_games(prober, 5, games, COUNT(games), compare_with_alone, &alone));
    ck_assert_uint_eq(alone.taken, COUNT(games));
}

void add_review_tests(TCase *tests)
{
    tcase_add_loop_test(tests, reviews_agree_with_brute_force_at_the_very_margins, 0, 7);
    tcase_add_test(tests, many_games_get_the_reviews_of_one_at_a_time_and_a_bad_one_stops_no_other);
}
