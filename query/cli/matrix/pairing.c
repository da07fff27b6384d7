/* `mtb pairing`. */
#include <inttypes.h>

#include "query/cli/matrix/boards.h"
#include "query/cli/matrix/draw.h"
#include "query/cli/matrix/fields.h"

static void put_json_pairing(const mtb_position *position, const mtb_pairing *pairing)
{
    char text[MTB_POSITION_TEXT];
    printf("{\"position\":\"%s\",\"side\":\"%s\",\"move\":", mtb_format_position(position, text),
           pairing->first_owns ? "first" : "second");
    if (pairing->move.number)
        put_json_move(pairing->move);
    printf("%s,\"cells\":[", pairing->move.number ? "}" : "null");
    for (int i = 0; i < pairing->pairs; i++) {
        const mtb_cell *pair = pairing->cells[i];
        printf("%s[{\"row\":%d,\"col\":%d},{\"row\":%d,\"col\":%d}]", i ? "," : "", pair[0].row,
               pair[0].col, pair[1].row, pair[1].col);
    }
    fputs("],\"numbers\":[", stdout);
    for (int i = 0; i < pairing->pairs; i++)
        printf("%s[%d,%d]", i ? "," : "", pairing->numbers[i][0], pairing->numbers[i][1]);
    printf("],\"margin\":%" PRId32 "}\n", pairing->margin);
}

static void put_text_pairing(mtb_position position, const mtb_pairing *pairing)
{
    const char *owner = pairing->first_owns ? "first" : "second";
    char marks[MTB_MAX_CELLS] = {0};
    for (int i = 0; i < 2 * pairing->pairs; i++) {
        mtb_cell cell = pairing->cells[i / 2][i % 2];
        marks[(cell.row - 1) * position.board.cols + cell.col - 1] = (char)('A' + i / 2);
    }
    if (mtb_play(&position, pairing->move, NULL) == MTB_OK)
        printf("The %s player begins with %s.\n\n", owner, move_text(pairing->move).text);
    draw_board(&position, marks);
    if (pairing->pairs > 0)
        fputs("\nPartner cells have the same letter. Partner numbers:", stdout);
    for (int i = 0; i < pairing->pairs; i++)
        printf(" %d and %d%s", pairing->numbers[i][0], pairing->numbers[i][1],
               i + 1 < pairing->pairs ? "," : ".");
    if (pairing->pairs > 0)
        printf("\nThe %s player answers each move with the partner number in the partner cell.",
               owner);
    printf("\nAt worst for the %s player: ", owner);
    put_outcome(&(mtb_answer){pairing->margin, .first_score = MTB_NO_SCORE}, (struct terms){0});
    puts(".");
}

enum exit_code command_pairing(struct session *session)
{
    mtb_position position;
    mtb_pairing pairing;
    enum exit_code code = read_single_position(session, &position, &(int32_t){0});
    if (code != EXIT_DONE)
        return code;
    if (mtb_best_pairing(&position, &pairing, &session->error) != MTB_OK)
        return session_fail(session, MTB_BAD_INPUT);
    if (has_option(session, OPT_JSON))
        put_json_pairing(&position, &pairing);
    else
        put_text_pairing(position, &pairing);
    return EXIT_DONE;
}
