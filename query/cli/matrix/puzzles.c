/* `mtb puzzles`: a sheet of boards with the answers after them, or a line of JSON for each. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/cli/numbers.h"
#include "query/cli/matrix/boards.h"
#include "query/cli/matrix/call.h"
#include "query/cli/matrix/fields.h"

enum {
    MAX_PUZZLES = 1000000
};

struct sheet {
    struct session *session;
    mtb_puzzle *puzzles; /* NULL for JSON, which is printed as it comes */
    size_t count;
};

static void put_json_puzzle(const mtb_puzzle *puzzle)
{
    char text[MTB_POSITION_TEXT];
    printf("{\"position\":\"%s\",\"ply\":%d,\"to_move\":\"%s\",\"margin\":%" PRId32
           ",\"handicap\":%" PRId32 ",\"solutions\":[",
           mtb_format_position(&puzzle->position, text), mtb_ply(&puzzle->position),
           side_to_move(&puzzle->position), puzzle->margin, puzzle->handicap);
    for (int i = 0; i < puzzle->solution_count; i++) {
        put_json_move(puzzle->solutions[i]);
        fputs(i + 1 < puzzle->solution_count ? "}," : "}", stdout);
    }
    printf("],\"hard\":%s,\"trap\":", puzzle->hard ? "true" : "false");
    put_json_move(puzzle->trap);
    fputs("},\"trap_reply\":", stdout);
    put_json_move(puzzle->trap_reply);
    printf("},\"trap_margin\":%" PRId32 "}\n", puzzle->trap_margin);
}

static bool take_puzzle(void *context, const mtb_puzzle *puzzle)
{
    struct sheet *sheet = context;
    if (sheet->puzzles) {
        sheet->puzzles[sheet->count++] = *puzzle;
        return true;
    }
    sheet->count++;
    meter_erase(&sheet->session->meter);
    put_json_puzzle(puzzle);
    return end_of_answer(sheet->session);
}

static void put_boards(const struct sheet *sheet)
{
    puts("The players take turns to write an unused number into an empty cell. The first\n"
         "player scores the sum of the row products, and the second player the sum of the\n"
         "column products. On each board, find the one move that wins against best play.");
    if (sheet->puzzles->handicap) {
        fputs("The game has a handicap: ", stdout);
        put_handicap(sheet->puzzles->handicap);
        puts(".");
    }
    for (size_t i = 0; i < sheet->count; i++) {
        const mtb_position *position = &sheet->puzzles[i].position;
        printf("\nPuzzle %zu. The %s player moves.\n\n", i + 1, side_to_move(position));
        draw_board(position, NULL);
        put_numbers_left(position);
    }
}

/* The heading has said who was given the handicap. */
static void put_result_of(int32_t margin, int32_t handicap)
{
    put_outcome(&(mtb_answer){margin - handicap, .first_score = MTB_NO_SCORE}, (struct terms){0});
    printf(handicap ? " (margin %" PRId32 ").\n" : ".\n", margin);
}

static void put_answers(const struct sheet *sheet)
{
    fputs("\n\nAnswers", stdout);
    if (sheet->puzzles->handicap) {
        fputs(", with ", stdout);
        put_handicap(sheet->puzzles->handicap);
    }
    puts("\n");
    for (size_t i = 0; i < sheet->count; i++) {
        const mtb_puzzle *puzzle = &sheet->puzzles[i];
        int indent = printf("%zu. ", i + 1);
        for (int twin = 0; twin < puzzle->solution_count; twin++)
            printf("%s%s", twin ? " or " : "", move_text(puzzle->solutions[twin]).text);
        fputs(": ", stdout);
        put_result_of(puzzle->margin, puzzle->handicap);
        printf("%*sNot %s, because of %s: ", indent, "", move_text(puzzle->trap).text,
               move_text(puzzle->trap_reply).text);
        put_result_of(puzzle->trap_margin, puzzle->handicap);
    }
}

static void explain_shortage(const struct session *session, const mtb_hunt *hunt, size_t found)
{
    mtb_board board = hunt->board;
    bool even_helps = board.rows > 1 && board.cols > 1 && !option(session, OPT_HANDICAP)->is_word;
    if (mtb_is_decided(board, hunt->handicap))
        complain("mtb", "there are no puzzles, since no move can change who wins %dx%d%s%s",
                 board.rows, board.cols, hunt->handicap ? " with that handicap" : "",
                 even_helps ? "; --handicap even makes it a contest" : "");
    else
        complain("mtb", "ply %d of %dx%d has %s%s %spuzzle%s", hunt->ply, board.rows, board.cols,
                 found ? "only " : "", found ? with_commas(found).text : "no",
                 hunt->hard ? "hard " : "", found == 1 ? "" : "s");
}

static mtb_status read_hunt(struct session *session, mtb_hunt *hunt)
{
    *hunt = (mtb_hunt){.hard = has_option(session, OPT_HARD)};
    TRY(read_board_and_ply(session, &hunt->board, &hunt->ply));
    TRY(read_count(session, "puzzles", MAX_PUZZLES, &hunt->count));
    TRY(session_seed(session, &hunt->seed));
    return session_points(session, &(mtb_position){hunt->board}, &hunt->handicap);
}

/* The puzzles that were found are printed even if the hunt then fails. */
enum exit_code command_puzzles(struct session *session)
{
    mtb_hunt hunt;
    struct sheet sheet = {session};
    mtb_status status = read_hunt(session, &hunt);
    if (status != MTB_OK)
        return session_fail(session, status);
    if (!has_option(session, OPT_JSON) &&
        !(sheet.puzzles = malloc((hunt.count + 1) * sizeof *sheet.puzzles)))
        return session_fail(session, FAIL_MEMORY(&session->error));
    meter_start(&session->meter, "puzzles");
    session->meter.hides_margin = true;
    status = end_call(session, &(mtb_result){.position = &(mtb_position){hunt.board}},
                      mtb_puzzles(session->prober, &hunt, take_puzzle, &sheet), false);
    if (sheet.puzzles && sheet.count > 0) {
        put_boards(&sheet);
        put_answers(&sheet);
        if (!has_option(session, OPT_SEED))
            printf("\nTo make this sheet again, add --seed %" PRIu64 ".\n", hunt.seed);
    }
    free(sheet.puzzles);
    if (fflush(stdout) != 0 || status == MTB_CANCELLED) /* which closing the output reports */
        return EXIT_IO;
    if (status == MTB_OK && sheet.count < hunt.count)
        explain_shortage(session, &hunt, sheet.count);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}
