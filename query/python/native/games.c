#include "games.h"

#include "handle.h"

PyObject *play_move(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    mtb_position position;
    mtb_move move;
    mtb_error error;
    const char *text;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_position, &position, to_text, &text))
        return NULL;
    if (mtb_parse_move(text, &move, &error) != MTB_OK ||
        mtb_play(&position, move, &error) != MTB_OK)
        return raise_status(MTB_BAD_INPUT, error.message, NULL);
    return from_position(&position);
}

/* Unless `start` is None, it is the position that the text leaves out. */
static bool read_game(PyObject *start, const char *rest, mtb_game *game)
{
    char first[MTB_POSITION_TEXT];
    mtb_position position;
    mtb_error error;
    bool has_start = start != Py_None;
    if (has_start && !to_legal_position(start, &position))
        return false;
    PyObject *text =
        PyBytes_FromFormat("%s\n%s", has_start ? mtb_format_position(&position, first) : "", rest);
    if (!text)
        return false;
    mtb_status status = mtb_parse_game(PyBytes_AS_STRING(text), (size_t)PyBytes_GET_SIZE(text),
                                       has_start ? &position.board : NULL, game, &error);
    Py_DECREF(text);
    if (status != MTB_OK)
        raise_status(status, error.message, NULL);
    return status == MTB_OK;
}

static PyObject *from_reviewed(const mtb_reviewed_move *played)
{
    mtb_move move = played->move, best = played->best;
    return Py_BuildValue("(iii)iiii(iii)i", move.row, move.col, move.number, played->first_moves,
                         played->margin, played->winner, played->loss, best.row, best.col,
                         best.number, played->blunder);
}

PyObject *review_game(PyObject *self, PyObject *arguments)
{
    PyObject *start;
    mtb_game game;
    mtb_review review;
    const char *text;
    int handicap;
    if (!PyArg_ParseTuple(arguments, "OO&i", &start, to_text, &text, &handicap) ||
        !read_game(start, text, &game))
        return NULL;
    struct lease *lease = lease_begin(self);
    if (!lease || !lease_end(lease, mtb_review_game(lease->prober, &game, handicap, &review)))
        return NULL;
    PyObject *moves = PyList_New(review.count);
    for (int i = 0; moves && i < review.count; i++) {
        PyObject *move = from_reviewed(&review.moves[i]);
        if (move)
            PyList_SET_ITEM(moves, i, move);
        else
            Py_CLEAR(moves);
    }
    return Py_BuildValue("(iiN)(iiN)i(ii)N(LL)iis", review.winner, review.margin,
                         from_position(&review.final_position), review.start_winner,
                         review.start_margin, from_position(&review.start_position),
                         review.finished, review.first_score, review.second_score, moves,
                         (long long)review.first_loss, (long long)review.second_loss,
                         review.handicap, review.decided_at, review.record);
}
