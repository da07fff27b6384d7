/* The commands on whole plies: stats, dump and sample. */
#include <inttypes.h>

#include "base/arithmetic.h"
#include "base/cli/numbers.h"
#include "query/cli/advice.h"
#include "query/cli/matrix/boards.h"

static void put_json_stats(mtb_board board, const mtb_ply_stats *plies, int count)
{
    printf("{\"board\":\"%dx%d\",\"plies\":[", board.rows, board.cols);
    for (int ply = 0; ply < count; ply++) {
        const mtb_ply_stats *stats = &plies[ply];
        printf("%s{\"ply\":%d,\"positions\":%" PRIu64 ",\"first\":%" PRIu64 ",\"draw\":%" PRIu64
               ",\"second\":%" PRIu64 ",\"min\":%" PRId32 ",\"max\":%" PRId32 "}",
               ply ? "," : "", ply, stats->positions, stats->first_wins, stats->draws,
               stats->second_wins, stats->min, stats->max);
    }
    puts("]}");
}

static void put_text_stats(const mtb_ply_stats *plies, int count)
{
    uint64_t total = 0;
    printf("ply %13s %13s %9s %13s %10s %10s\n", "positions", "first wins", "draws", "second wins",
           "min", "max");
    for (int ply = 0; ply < count; ply++) {
        const mtb_ply_stats *stats = &plies[ply];
        printf("%3d %13s %13s %9s %13s %10" PRId32 " %10" PRId32 "\n", ply,
               with_commas(stats->positions).text, with_commas(stats->first_wins).text,
               with_commas(stats->draws).text, with_commas(stats->second_wins).text, stats->min,
               stats->max);
        total += stats->positions;
    }
    printf("all %13s\n", with_commas(total).text);
}

static mtb_status check_ply(struct session *session, mtb_status status, mtb_board board, int ply)
{
    if (session_check(session, status) == MTB_MISSING)
        advise_making_ply(&session->error, board, ply);
    return status;
}

enum exit_code command_stats(struct session *session)
{
    mtb_board board;
    if (mtb_parse_board(session->args.operands[0], &board, &session->error) != MTB_OK)
        return session_fail(session, MTB_BAD_INPUT);
    mtb_ply_stats plies[MTB_MAX_CELLS + 1];
    int count = 0;
    mtb_status status = MTB_OK;
    meter_start(&session->meter, "positions of this ply");
    while (count <= board.rows * board.cols &&
           (status = mtb_stats(session->prober, board, count, session_handicap(session),
                               &plies[count])) == MTB_OK)
        count++;
    if (check_ply(session, status, board, count) != MTB_OK &&
        (status != MTB_MISSING || count == 0 || mtb_is_gap(session->prober, board, count)))
        return session_fail(session, status);
    if (has_option(session, OPT_JSON))
        put_json_stats(board, plies, count);
    else
        put_text_stats(plies, count);
    fflush(stdout);
    if (count <= board.rows * board.cols)
        complain("mtb", "plies 0 to %d only: %s", count - 1, session->error.message);
    return EXIT_DONE;
}

static bool put_row(void *context, const mtb_position *position, int32_t margin)
{
    struct session *session = context;
    char text[MTB_POSITION_TEXT];
    mtb_format_position(position, text);
    printf(has_option(session, OPT_JSON) ? "{\"position\":\"%s\",\"margin\":%" PRId32 "}\n"
                                         : "%s\t%" PRId32 "\n",
           text, margin);
    return end_of_answer(session);
}

enum exit_code command_dump(struct session *session)
{
    mtb_board board;
    int ply;
    mtb_status status = read_board_and_ply(session, &board, &ply);
    if (status == MTB_OK)
        status =
            check_ply(session, mtb_walk(session->prober, board, ply, put_row, session), board, ply);
    if (status == MTB_CANCELLED) /* by a failed write, which closing the output reports */
        return EXIT_IO;
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}

static void put_sampled(const struct session *session, mtb_position position)
{
    char text[MTB_POSITION_TEXT];
    uint64_t index;
    mtb_format_position(&position, text);
    if (has_option(session, OPT_JSON) &&
        mtb_canonical(&position, &position, &index, NULL) == MTB_OK)
        printf("{\"position\":\"%s\",\"index\":%" PRIu64 "}\n", text, index);
    else
        puts(text);
}

enum exit_code command_sample(struct session *session)
{
    mtb_position positions[LINES_PER_WRITE];
    mtb_board board;
    int ply;
    uint64_t wanted = 0, seed = 0;
    mtb_status status = read_board_and_ply(session, &board, &ply);
    if (status == MTB_OK)
        status = read_count(session, "positions", INT64_MAX, &wanted);
    if (status == MTB_OK)
        status = session_seed(session, &seed);
    mtb_prober_set_progress(session->prober, NULL, NULL);
    for (uint64_t done = 0; status == MTB_OK && done < wanted && fflush(stdout) == 0;
         done += LINES_PER_WRITE) {
        size_t count = smaller(wanted - done, LINES_PER_WRITE);
        status =
            mtb_sample(session->prober, board, ply, seed, done,
                       has_option(session, OPT_CANONICAL) ? MTB_CANONICAL : 0, positions, count);
        status = session_check(session, status);
        for (size_t i = 0; i < count && status == MTB_OK; i++)
            put_sampled(session, positions[i]);
    }
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}
