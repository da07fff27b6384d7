#include "query/cli/stones/judges.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "query/cli/advice.h"

static const char TRY_HNOI[] = "if the input starts with a count of cases, give --hnoi";

static mtb_status answer_case(struct session *session, const struct pile_reader *reader,
                              const struct piles *piles)
{
    mtb_stones_answer answer;
    bool uva = has_option(session, OPT_UVA);
    TRY(solve_piles(session, piles, &answer));
    if (has_option(session, OPT_JSON))
        return put_stones_answer(session, piles, &answer);
    if (uva)
        printf("Game %" PRIu64 ": ", reader->cases);
    if (answer.winning_moves)
        printf("%" PRIu32 " %" PRIu32 " %" PRIu32 "\n", answer.from, answer.to[0], answer.to[1]);
    else
        puts("-1 -1 -1");
    if (!uva)
        printf("%" PRIu64 "\n", answer.winning_moves);
    return MTB_OK;
}

/* Fails if more than white space follows. On a terminal, the last case ends the input. */
static mtb_status require_end(struct session *session, struct pile_reader *reader, const char *last,
                              const char *advice)
{
    if (fflush(stdout) != 0 || ferror(stdout) || is_terminal(reader->stream))
        return MTB_OK;
    if (has_more(reader))
        return FAIL(&session->error, MTB_BAD_INPUT,
                    "line %" PRIu64 ": there is more after the %s; %s", reader->newlines + 1, last,
                    advice);
    return ferror(reader->stream) ? FAIL_IO(&session->error, "the input", "read") : MTB_OK;
}

/* Anything but a file may be waiting for each answer. */
static bool flush_answers(const struct pile_reader *reader)
{
    struct stat input;
    bool is_file = fstat(fileno(reader->stream), &input) == 0 && S_ISREG(input.st_mode);
    return is_file ? !ferror(stdout) : fflush(stdout) == 0;
}

static mtb_status answer_uva(struct session *session, struct pile_reader *reader,
                             struct piles *piles)
{
    bool found = true;
    while (flush_answers(reader)) {
        mtb_status status = read_case(reader, piles, &found, &session->error);
        if (status == MTB_BAD_INPUT && feof(reader->stream))
            advise(&session->error, "%s", TRY_HNOI);
        TRY(status);
        if (piles->count == 0)
            break;
        TRY(answer_case(session, reader, piles));
    }
    if (found)
        return require_end(session, reader, "closing 0", TRY_HNOI);
    if (reader->cases > 1 && fflush(stdout) == 0)
        complain("mtb", "warning: there is no closing 0; %s", TRY_HNOI);
    return MTB_OK;
}

static mtb_status answer_hnoi(struct session *session, struct pile_reader *reader,
                              struct piles *piles)
{
    static const char TRY_UVA[] = "if the input has no count of cases, give --uva";
    uint64_t cases;
    TRY(read_case_count(reader, &cases, &session->error));
    while (reader->cases < cases && flush_answers(reader)) {
        bool found;
        TRY(read_case(reader, piles, &found, &session->error));
        if (!found)
            return FAIL(&session->error, MTB_BAD_INPUT,
                        "the input ends early: it has %" PRIu64 " of its %" PRIu64 " cases; %s",
                        reader->cases - 1, cases, TRY_UVA);
        TRY(answer_case(session, reader, piles));
    }
    return require_end(session, reader, "last case", TRY_UVA);
}

mtb_status answer_cases(struct session *session, struct piles *piles)
{
    const char *path = session->args.operand_count ? session->args.operands[0] : "-";
    struct pile_reader reader = {.stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb")};
    if (!reader.stream)
        return FAIL_IO(&session->error, path, "read");
    mtb_status status =
        (has_option(session, OPT_UVA) ? answer_uva : answer_hnoi)(session, &reader, piles);
    return fclose(reader.stream) != 0 && status == MTB_OK ? FAIL_IO(&session->error, path, "read")
                                                          : status;
}
