/* Calls every function of release 1.0.0, through that release's headers, which lie beside this file
 * and never change. Its argument is a folder of release 1.0.0's tables. */
#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "mtb.h"

static mtb_position position_of(const char *text)
{
    mtb_position position;
    assert(mtb_parse_position(text, strlen(text), NULL, &position, NULL) == MTB_OK);
    return position;
}

static void use_notation(void)
{
    mtb_position position = position_of("3x3"), canonical;
    mtb_board board;
    mtb_move move;
    mtb_error error;
    uint64_t index;
    char text[MTB_POSITION_TEXT];
    assert(mtb_parse_board("3x3", &board, &error) == MTB_OK && mtb_position_count(board, 2) == 108);
    assert(mtb_parse_move("r3c3=5", &move, &error) == MTB_OK);
    assert(mtb_play(&position, move, &error) == MTB_OK && mtb_ply(&position) == 1);
    assert(mtb_canonical(&position, &canonical, &index, &error) == MTB_OK && index == 4);
    assert(strcmp(mtb_format_position(&canonical, text), "500/000/000") == 0);
    assert(mtb_play(&position, move, &error) == MTB_BAD_INPUT && *error.message);
    assert(mtb_is_blank("# none", 6) && strncmp(mtb_version(), "1.", 2) == 0);
    assert(strcmp(mtb_status_name(MTB_CORRUPT), "corrupt_table") == 0 && *mtb_strerror(MTB_OK));
}

static bool count_position(void *count, const mtb_position *position, int32_t margin)
{
    *(int *)count += mtb_ply(position) == 1 && margin == 387;
    return true;
}

static bool count_report(void *count, const mtb_report *report)
{
    *(int *)count += report->status == MTB_OK && report->passed == MTB_CHECK_DEEP &&
                     report->board.cols == 4 && report->content_hash && *report->path &&
                     report->count == mtb_position_count(report->board, report->ply);
    return true;
}

static void use_tables(mtb_prober *prober)
{
    const uint64_t piles[] = {1, 0, 1, 100};
    mtb_board board = {2, 4};
    mtb_ply_stats stats;
    mtb_stones_answer stones;
    uint32_t values[4];
    int best_moves = 0, proved = 0;
    mtb_prober_set_cache(prober, 1 << 20);
    assert(mtb_walk(prober, board, 1, count_position, &best_moves) == MTB_OK && best_moves == 2);
    assert(mtb_stats(prober, board, 1, &stats) == MTB_OK && stats.min == 359 && stats.max == 387);
    assert(mtb_stones(prober, piles, 4, &stones) == MTB_OK && stones.grundy == 5);
    assert(stones.winning_moves == 1 && stones.from == 0 && stones.to[0] == 2 && stones.to[1] == 3);
    assert(mtb_grundy(prober, values, 4) == MTB_OK && values[3] == 4);
    assert(mtb_verify(prober, MTB_CHECK_DEEP, 0, count_report, &proved) == MTB_OK && proved == 9);
}

static bool cancel(void *context, const mtb_progress *progress)
{
    return context && progress;
}

static void use_search(mtb_prober *prober)
{
    mtb_position small = position_of("000/000/005"), large = position_of("4x4");
    mtb_answer answer, moves[MTB_MAX_MOVES];
    mtb_move line[MTB_MAX_CELLS];
    size_t count;
    mtb_prober_set_memory(prober, 1 << 20);
    mtb_prober_set_time_limit(prober, 0);
    assert(mtb_margin(prober, &small, &answer) == MTB_OK && answer.source == MTB_FROM_SEARCH);
    assert(mtb_best(prober, &small, 0, &answer) == MTB_OK && answer.move.number == 9);
    assert(answer.margin == 40 && answer.first_score == 406 && answer.second_score == 366);
    assert(mtb_moves(prober, &small, MTB_MARGIN_ONLY, &answer, moves, &count) == MTB_OK);
    assert(count == 64 && moves[63].margin == 190 && moves[63].first_score == MTB_NO_SCORE);
    assert(mtb_line(prober, &small, 0, &answer, line, &count) == MTB_OK && count == 8);
    mtb_prober_set_progress(prober, cancel, NULL);
    assert(mtb_margin(prober, &large, &answer) == MTB_CANCELLED);
    assert(mtb_prober_progress(prober)->lower <= -1034);
    assert(mtb_prober_progress(prober)->upper >= -1034);
    mtb_prober_set_search(prober, false);
    assert(mtb_margin(prober, &small, &answer) == MTB_MISSING && *mtb_prober_error(prober));
}

int main(int argc, char **argv)
{
    mtb_tables *tables;
    mtb_prober *prober;
    assert(argc == 2 && mtb_tables_new(&tables) == MTB_OK);
    assert(mtb_tables_add_folder(tables, argv[1], NULL) == MTB_OK);
    assert(mtb_tables_add_memory(tables, "text", argv[1], 4, NULL) == MTB_NOT_A_TABLE);
    mtb_tables_close(tables);

    assert(mtb_tables_open(argv[1], &tables, NULL) == MTB_OK);
    assert(mtb_prober_new(tables, &prober) == MTB_OK);
    use_notation();
    use_tables(prober);
    use_search(prober);
    mtb_prober_free(prober);
    mtb_tables_close(tables);
    return puts("done") < 0;
}
