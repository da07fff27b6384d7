#include "query/cli/stones/verdict.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/cli/numbers.h"
#include "query/cli/advice.h"

static mtb_status check_piles(struct session *session, mtb_status status, size_t count)
{
    if (session_check(session, status) == MTB_MISSING)
        advise(&session->error, "`mtb-gen stones -o DIR --piles %zu` makes enough", count);
    return status;
}

mtb_status solve_piles(struct session *session, const struct piles *piles,
                       mtb_stones_answer *answer)
{
    meter_start(&session->meter, "piles");
    return check_piles(session, mtb_stones(session->prober, piles->sizes, piles->count, answer),
                       piles->count);
}

mtb_status find_grundy(struct session *session, uint32_t *values, size_t count)
{
    meter_start(&session->meter, "piles");
    return check_piles(session, mtb_grundy(session->prober, values, count), count);
}

static bool put_text_move(void *context, uint32_t from, uint32_t first, uint32_t second)
{
    (void)context;
    return printf("%" PRIu32 " %" PRIu32 " %" PRIu32 "\n", from, first, second) > 0;
}

static bool put_json_move(void *context, uint32_t from, uint32_t first, uint32_t second)
{
    const char **separator = context;
    int printed = printf("%s{\"from_pile\":%" PRIu32 ",\"to_piles\":[%" PRIu32 ",%" PRIu32 "]}",
                         *separator, from, first, second);
    *separator = ",";
    return printed > 0;
}

/* Only a failed write cancels the list, and closing the output reports that. */
static mtb_status put_moves(struct session *session, const struct piles *piles, mtb_stones_fn *put)
{
    const char *separator = "";
    mtb_status status =
        mtb_stones_moves(session->prober, piles->sizes, piles->count, put, &separator);
    return session_check(session, status == MTB_CANCELLED ? MTB_OK : status);
}

mtb_status put_winning_moves(struct session *session, const struct piles *piles)
{
    return put_moves(session, piles, put_text_move);
}

static void put_json_answer(const mtb_stones_answer *answer)
{
    printf("{\"grundy\":%" PRIu32 ",\"mover_wins\":%s,", answer->grundy,
           answer->winning_moves ? "true" : "false");
    if (answer->winning_moves)
        printf("\"from_pile\":%" PRIu32 ",\"to_piles\":[%" PRIu32 ",%" PRIu32 "]", answer->from,
               answer->to[0], answer->to[1]);
    else
        fputs("\"from_pile\":null,\"to_piles\":null", stdout);
    printf(",\"winning_move_count\":%" PRIu64, answer->winning_moves);
}

static void put_text_answer(const mtb_stones_answer *answer)
{
    if (!answer->winning_moves) {
        puts("the mover loses (Grundy value 0)");
        return;
    }
    printf("%" PRIu32 " %" PRIu32 " %" PRIu32 ": the mover wins by taking from pile %" PRIu32
           " and adding to piles %" PRIu32 " and %" PRIu32 " (Grundy value %" PRIu32
           ", %s winning move%s)\n",
           answer->from, answer->to[0], answer->to[1], answer->from, answer->to[0], answer->to[1],
           answer->grundy, with_commas(answer->winning_moves).text,
           answer->winning_moves == 1 ? "" : "s");
}

/* In the order of the piles, which is that of distance backwards. */
static void put_values(const uint32_t *values, size_t count, const char *separator)
{
    while (count-- > 0)
        printf("%" PRIu32 "%s", values[count], count ? separator : "");
}

static mtb_status put_all(struct session *session, const struct piles *piles,
                          const mtb_stones_answer *answer, const uint32_t *values)
{
    bool all = has_option(session, OPT_ALL);
    if (!has_option(session, OPT_JSON)) {
        put_text_answer(answer);
        fputs("Grundy value of one stone in each pile: ", stdout);
        put_values(values, piles->count, " ");
        putchar('\n');
        return all ? put_winning_moves(session, piles) : MTB_OK;
    }
    put_json_answer(answer);
    fputs(",\"pile_grundy\":[", stdout);
    put_values(values, piles->count, ",");
    if (all) {
        fputs("],\"winning_moves\":[", stdout);
        TRY(put_moves(session, piles, put_json_move));
    }
    puts("]}");
    return MTB_OK;
}

mtb_status put_stones_answer(struct session *session, const struct piles *piles,
                             const mtb_stones_answer *answer)
{
    uint32_t *values = malloc((piles->count + 1) * sizeof *values);
    mtb_status status =
        values ? find_grundy(session, values, piles->count) : FAIL_MEMORY(&session->error);
    if (status == MTB_OK)
        status = put_all(session, piles, answer, values);
    free(values);
    return status;
}
