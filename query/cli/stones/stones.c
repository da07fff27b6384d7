/* The commands of the stone game: stones and grundy. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "query/cli/advice.h"
#include "query/cli/session.h"
#include "query/cli/stones/piles.h"
#include "query/shell/numbers.h"
#include "query/shell/options.h"

static void put_json_answer(const mtb_stones_answer *answer)
{
    printf("{\"grundy\":%" PRIu32 ",\"mover_wins\":%s,", answer->grundy,
           answer->winning_moves ? "true" : "false");
    if (answer->winning_moves)
        printf("\"from_pile\":%" PRIu32 ",\"to_piles\":[%" PRIu32 ",%" PRIu32 "]", answer->from,
               answer->to[0], answer->to[1]);
    else
        fputs("\"from_pile\":null,\"to_piles\":null", stdout);
    printf(",\"winning_move_count\":%" PRIu64 "}\n", answer->winning_moves);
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

static mtb_status check_piles(struct session *session, mtb_status status, size_t count)
{
    if (session_check(session, status) == MTB_MISSING)
        advise(&session->error, "`mtb-gen stones -o DIR --piles %zu` makes enough", count);
    return status;
}

/* `game` is the number of a UVa case, or 0. */
static mtb_status answer_piles(struct session *session, const struct piles *piles, uint64_t game)
{
    mtb_stones_answer answer;
    mtb_status status = check_piles(
        session, mtb_stones(session->prober, piles->sizes, piles->count, &answer), piles->count);
    if (status != MTB_OK)
        return status;
    if (has_option(session, OPT_JSON))
        put_json_answer(&answer);
    else if (!game)
        put_text_answer(&answer);
    else if (answer.winning_moves)
        printf("Game %" PRIu64 ": %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", game, answer.from,
               answer.to[0], answer.to[1]);
    else
        printf("Game %" PRIu64 ": -1 -1 -1\n", game);
    return MTB_OK;
}

static mtb_status answer_cases(struct session *session, FILE *stream, struct piles *piles)
{
    struct pile_reader reader = {.stream = stream};
    bool is_file = ftell(stream) >= 0; /* anything else may be waiting for each answer */
    while (!ferror(stdout)) {
        mtb_status status = read_uva_case(&reader, piles, &session->error);
        if (status == MTB_OK && piles->count > 0)
            status = answer_piles(session, piles, reader.cases);
        if (status != MTB_OK)
            return status;
        if (piles->count == 0 && is_file && has_more(&reader))
            complain("mtb", "line %" PRIu64 ": ignoring what follows the closing 0",
                     reader.newlines + 1);
        if (piles->count == 0)
            break;
        if (!is_file)
            fflush(stdout);
    }
    return MTB_OK;
}

static mtb_status answer_uva(struct session *session, struct piles *piles)
{
    const char *path = session->args.operand_count ? session->args.operands[0] : "-";
    if (strcmp(path, "-") == 0)
        return answer_cases(session, stdin, piles);
    FILE *file = fopen(path, "re");
    mtb_status status = file ? answer_cases(session, file, piles) : MTB_OK;
    if ((!file || fclose(file) != 0) && status == MTB_OK)
        return FAIL(&session->error, MTB_IO_ERROR, "%s: cannot read: %s", path, strerror(errno));
    return status;
}

/* An argument may hold several sizes, and "-" stands for those on standard input. */
static mtb_status add_argument(struct session *session, char *text, struct piles *piles)
{
    if (strcmp(text, "-") == 0)
        return read_piles(&(struct pile_reader){.stream = stdin}, piles, &session->error);
    if (!*text)
        return FAIL(&session->error, MTB_BAD_INPUT, "pile %zu: '' is not a whole number",
                    piles->count);
    struct pile_reader reader = {.stream = fmemopen(text, strlen(text), "r")};
    if (!reader.stream)
        return FAIL_MEMORY(&session->error);
    mtb_status status = read_piles(&reader, piles, &session->error);
    (void)fclose(reader.stream); /* it is only memory */
    return status;
}

static mtb_status answer_arguments(struct session *session, struct piles *piles)
{
    mtb_status status = MTB_OK;
    piles->count = 0;
    for (int i = 0; i < session->args.operand_count && status == MTB_OK; i++)
        status = add_argument(session, session->args.operands[i], piles);
    if (status == MTB_OK && piles->count == 0)
        return FAIL(&session->error, MTB_BAD_INPUT, "there are no piles");
    return status == MTB_OK ? answer_piles(session, piles, 0) : status;
}

enum exit_code command_stones(struct session *session)
{
    bool uva = has_option(session, OPT_UVA);
    if (uva ? session->args.operand_count > 1 : session->args.operand_count == 0) {
        error_set(&session->error, "stones takes SIZE..., or --uva and at most one file");
        return session_fail_usage(session);
    }
    struct piles *piles = malloc(sizeof *piles);
    mtb_status status = !piles ? FAIL_MEMORY(&session->error)
                        : uva  ? answer_uva(session, piles)
                               : answer_arguments(session, piles);
    free(piles);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}

enum exit_code command_grundy(struct session *session)
{
    int64_t count;
    if (!parse_integer(session->args.operands[0], 0, MTB_MAX_PILES, &count)) {
        error_set(&session->error, "grundy takes a count from 0 to %d, not '%.40s'", MTB_MAX_PILES,
                  session->args.operands[0]);
        return session_fail(session, MTB_BAD_INPUT);
    }
    uint32_t *values = malloc(MTB_MAX_PILES * sizeof *values);
    if (!values)
        return session_fail(session, FAIL_MEMORY(&session->error));
    bool json = has_option(session, OPT_JSON);
    mtb_status status =
        check_piles(session, mtb_grundy(session->prober, values, (size_t)count), (size_t)count);
    if (status == MTB_OK) {
        fputs(json ? "{\"values\":[" : "", stdout);
        for (int64_t i = 0; i < count; i++)
            printf("%s%" PRIu32, i == 0 ? "" : json ? "," : " ", values[i]);
        puts(json ? "]}" : "");
    }
    free(values);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}
