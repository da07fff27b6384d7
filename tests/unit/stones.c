#include "tests/support/brute.h"
#include "tests/unit/suites.h"

START_TEST(grundy_values_are_the_published_ones_and_then_the_odious_numbers)
{
    static const uint32_t PUBLISHED[] = {0,  1,  2,  4,  7,  8,  11, 13, 14, 16, 19, 21,
                                         22, 25, 26, 28, 31, 32, 35, 37, 38, 41, 42};
    static uint32_t values[MTB_MAX_PILES];
    size_t count = _i ? MTB_MAX_PILES : 4096, distance = 1;
    ASSERT_OK(mtb_grundy(_i ? generated_tables() : tables_in("tables"), values, count));
    ck_assert_mem_eq(values, PUBLISHED, sizeof PUBLISHED);
    for (uint32_t number = 1; distance < count; number++) /* OEIS A000069 */
        EXPECT(__builtin_popcount(number) % 2 == 0 || values[distance++] == number);
}

START_TEST(published_positions)
{
    static const struct {
        size_t count;
        uint64_t sizes[4];
        mtb_stones_answer answer;
    } KNOWN[] = {
        {4, {1, 0, 1, 100}, {1, 5, 0, {2, 3}}},
        {3, {1, 0, 5}, {2, 2, 0, {1, 1}}},
        {2, {2, 1}, {0}},
        {3, {0, 0, 1}, {0}},
        {4, {INT64_MAX, 0, INT64_MAX, INT64_MAX - 1}, {1, 5, 0, {2, 3}}},
    };
    mtb_stones_answer got, want = KNOWN[_i].answer;
    ASSERT_OK(mtb_stones(tables_in("tables"), KNOWN[_i].sizes, KNOWN[_i].count, &got));
    ck_assert_uint_eq(got.winning_moves, want.winning_moves);
    ck_assert_uint_eq(got.grundy, want.grundy);
    ck_assert(got.from == want.from && got.to[0] == want.to[0] && got.to[1] == want.to[1]);
}

static void compare_with_play(mtb_prober *prober, int *piles, int count)
{
    uint64_t sizes[8] = {0}, wins = 0;
    mtb_stones_answer answer;
    for (int i = 0; i < count; i++)
        sizes[i] = (uint64_t)piles[i];
    EXPECT(mtb_stones(prober, sizes, (size_t)count, &answer) == MTB_OK);
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count && piles[i] > 0; j++) {
            for (int k = j; k < count; k++) {
                piles[i]--, piles[j]++, piles[k]++;
                if (!brute_stones(piles, count) && wins++ == 0)
                    EXPECT((int)answer.from == i && (int)answer.to[0] == j &&
                           (int)answer.to[1] == k);
                piles[i]++, piles[j]--, piles[k]--;
            }
        }
    }
    EXPECT(answer.winning_moves == wins && (answer.grundy != 0) == (wins > 0));
}

/* Every position of piles up to 3 that cannot last more than 17 moves. */
START_TEST(small_positions_match_playing_them_out)
{
    mtb_prober *prober = generated_tables();
    int compared = 0;
    for (int count = 1; count <= 4; count++) {
        for (int code = 0; code < 1 << 2 * count; code++) {
            int piles[4], longest_game = 0;
            for (int i = 0; i < count; i++) {
                piles[i] = code >> 2 * i & 3;
                longest_game += piles[i] * ((1 << (count - 1 - i)) - 1);
            }
            if (longest_game <= 17) {
                compare_with_play(prober, piles, count);
                compared++;
            }
        }
    }
    ck_assert_int_gt(compared, 200);
    compare_with_play(prober, (int[]){1, 0, 0, 1, 0}, 5);
}

START_TEST(too_many_piles_are_refused)
{
    static uint64_t sizes[MTB_MAX_PILES + 1];
    mtb_stones_answer answer;
    mtb_prober *prober = tables_in("tables");
    ck_assert_int_eq(mtb_stones(prober, sizes, 4097, &answer), MTB_MISSING);
    ASSERT_CONTAINS(mtb_prober_error(prober), "only 4096 piles");
    ck_assert_int_eq(mtb_stones(prober, sizes, MTB_MAX_PILES + 1, &answer), MTB_BAD_INPUT);
    ASSERT_OK(mtb_stones(prober, sizes, 4096, &answer));
    mtb_prober *bare = search_alone();
    ASSERT_OK(mtb_stones(bare, sizes, 1, &answer));
    mtb_prober_set_search(bare, false);
    ck_assert_int_eq(mtb_stones(bare, sizes, 1, &answer), MTB_MISSING);
}

void add_stone_tests(TCase *tests)
{
    tcase_add_loop_test(tests, grundy_values_are_the_published_ones_and_then_the_odious_numbers, 0,
                        2);
    tcase_add_loop_test(tests, published_positions, 0, 5);
    tcase_add_test(tests, small_positions_match_playing_them_out);
    tcase_add_test(tests, too_many_piles_are_refused);
}
