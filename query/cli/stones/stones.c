/* The commands that ask about the stone game: stones and grundy. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/cli/options.h"
#include "query/cli/stones/judges.h"

static mtb_status answer_arguments(struct session *session, struct piles *piles)
{
    mtb_stones_answer answer;
    TRY(read_pile_arguments(session->args.operands, session->args.operand_count, piles,
                            &session->error));
    TRY(solve_piles(session, piles, &answer));
    return put_stones_answer(session, piles, &answer);
}

enum exit_code command_stones(struct session *session)
{
    bool judged = has_option(session, OPT_UVA) || has_option(session, OPT_HNOI);
    if (judged ? session->args.operand_count > 1 : session->args.operand_count == 0)
        return session_misuse(session,
                              "stones takes SIZE..., or --uva or --hnoi and at most one file");
    if (judged && has_option(session, OPT_ALL) && !has_option(session, OPT_JSON))
        return session_misuse(session, "a judge's format has no room for --all; add --json");
    struct piles *piles = malloc(sizeof *piles);
    mtb_status status = !piles   ? FAIL_MEMORY(&session->error)
                        : judged ? answer_cases(session, piles)
                                 : answer_arguments(session, piles);
    free(piles);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}

enum exit_code command_grundy(struct session *session)
{
    int64_t count;
    const char *text = session->args.operands[0],
               *fault = integer_fault(text, 0, MTB_MAX_PILES, &count);
    if (fault) {
        error_set(&session->error, "grundy takes a count from 0 to %d: '%.40s' %s", MTB_MAX_PILES,
                  text, fault);
        return session_fail(session, MTB_BAD_INPUT);
    }
    uint32_t *values = malloc(MTB_MAX_PILES * sizeof *values);
    if (!values)
        return session_fail(session, FAIL_MEMORY(&session->error));
    bool json = has_option(session, OPT_JSON);
    mtb_status status = find_grundy(session, values, (size_t)count);
    if (status == MTB_OK) {
        fputs(json ? "{\"values\":[" : "", stdout);
        for (int64_t i = 0; i < count; i++)
            printf("%s%" PRIu32, i == 0 ? "" : json ? "," : " ", values[i]);
        puts(json ? "]}" : "");
    }
    free(values);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}
