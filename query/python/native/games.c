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

/* A text of moves is read after its start, from which its numbers count. What joins the two ends
 * the position and its cell, and adds no line. */
static bool read_record(PyObject *start, PyObject *moves, mtb_game *game)
{
    char first[MTB_POSITION_TEXT];
    const char *rest;
    mtb_error error;
    bool has_start = start != Py_None;
    if (!to_text(moves, &rest) || (has_start && !to_legal_position(start, &game->start)))
        return false;
    PyObject *text =
        has_start ? PyBytes_FromFormat("%s:,%s", mtb_format_position(&game->start, first), rest)
                  : PyBytes_FromString(rest);
    if (!text)
        return false;
    mtb_status status =
        mtb_parse_game(PyBytes_AS_STRING(text), (size_t)PyBytes_GET_SIZE(text), NULL, game, &error);
    Py_DECREF(text);
    return status == MTB_OK || refuse(error.message);
}

static bool refuse_move(const mtb_game *game, const char *fault, const char *cause)
{
    mtb_error error;
    PyOS_snprintf(error.message, sizeof error.message, "move %d%s: %.900s",
                  mtb_ply(&game->start) + game->count + 1, fault, cause);
    return refuse(error.message);
}

/* A comment is nothing, unless it may hide moves. */
static bool holds_nothing(const char *text)
{
    mtb_game game;
    return mtb_is_blank(text, strlen(text)) &&
           mtb_parse_game(text, strlen(text), &(mtb_board){1, 1}, &game, NULL) == MTB_OK;
}

/* Each item is text, a tuple of a move's three numbers, or None. */
static bool read_list(PyObject *start, PyObject *moves, mtb_game *game)
{
    if (!to_legal_position(start, &game->start))
        return false;
    mtb_position position = game->start;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(moves); i++) {
        PyObject *item = PyList_GET_ITEM(moves, i);
        const char *text = NULL;
        mtb_move move;
        mtb_error cause;
        if (PyUnicode_Check(item) && !to_text(item, &text))
            return false;
        if (item == Py_None || (text && holds_nothing(text)))
            continue;
        if (i > game->count)
            return refuse_move(game, " is missing", "there is an empty cell");
        if (!text && !PyArg_ParseTuple(item, "bbb", &move.row, &move.col, &move.number))
            return refuse_instead("a Move's row, column and number are whole numbers from 1");
        if ((text && mtb_parse_move(text, &move, &cause) != MTB_OK) ||
            mtb_play(&position, move, &cause) != MTB_OK)
            return refuse_move(game, "", cause.message);
        game->moves[game->count++] = move;
    }
    return true;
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
    PyObject *start, *given;
    mtb_game game = {0};
    mtb_review review;
    int handicap;
    if (!PyArg_ParseTuple(arguments, "OOi", &start, &given, &handicap) ||
        !(PyList_Check(given) ? read_list : read_record)(start, given, &game))
        return NULL;
    if (game.count == 0)
        return raise_status(MTB_BAD_INPUT, "the game has no move", NULL);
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

PyObject *choose_move(PyObject *self, PyObject *arguments)
{
    mtb_position position;
    mtb_move move;
    int level;
    unsigned long long seed;
    if (!PyArg_ParseTuple(arguments, "O&iK", to_position, &position, &level, &seed))
        return NULL;
    struct lease *lease = lease_begin(self);
    if (!lease || !lease_end(lease, mtb_choose_move(lease->prober, &position, level, seed, &move)))
        return NULL;
    return Py_BuildValue("iii", move.row, move.col, move.number);
}

struct finds {
    mtb_puzzle *list;
    size_t count;
};

static bool keep_puzzle(void *context, const mtb_puzzle *puzzle)
{
    struct finds *finds = context;
    finds->list[finds->count++] = *puzzle;
    return true;
}

/* Each move is three bytes. */
static PyObject *from_puzzle(const mtb_puzzle *puzzle)
{
    Py_ssize_t bytes = sizeof(mtb_move);
    return Py_BuildValue("Niiy#Oy#y#i", from_position(&puzzle->position), puzzle->margin,
                         puzzle->handicap, puzzle->solutions, puzzle->solution_count * bytes,
                         puzzle->hard ? Py_True : Py_False, &puzzle->trap, bytes,
                         &puzzle->trap_reply, bytes, puzzle->trap_margin);
}

PyObject *find_puzzles(PyObject *self, PyObject *arguments)
{
    mtb_hunt hunt;
    unsigned long long count, seed;
    int hard;
    PyObject *progress;
    if (!PyArg_ParseTuple(arguments, "O&O&KKpiO", to_board, &hunt.board, to_ply, &hunt.ply, &count,
                          &seed, &hard, &hunt.handicap, &progress))
        return NULL;
    hunt.count = count, hunt.seed = seed, hunt.hard = hard;
    struct finds finds = {PyMem_Calloc(count, sizeof *finds.list)};
    if (!finds.list)
        return raise_status(MTB_NO_MEMORY, mtb_strerror(MTB_NO_MEMORY), NULL);
    struct lease *lease = lease_with_progress(self, progress);
    mtb_status status = lease ? mtb_handicap_points(lease->prober, &(mtb_position){hunt.board},
                                                    hunt.handicap, &hunt.handicap)
                              : MTB_NO_MEMORY;
    if (status == MTB_OK)
        status = mtb_puzzles(lease->prober, &hunt, keep_puzzle, &finds);
    bool is_done = lease && lease_end(lease, status);
    PyObject *error =
        status == MTB_TIME_LIMIT ? take_error() : NULL; /* to be raised with the list */
    PyObject *list = is_done || error ? PyList_New((Py_ssize_t)finds.count) : NULL;
    for (size_t i = 0; list && i < finds.count; i++) {
        PyObject *puzzle = from_puzzle(&finds.list[i]);
        if (puzzle)
            PyList_SET_ITEM(list, i, puzzle);
        else
            Py_CLEAR(list);
    }
    PyMem_Free(finds.list);
    return Py_BuildValue("NiN", list, mtb_is_decided(hunt.board, hunt.handicap),
                         error ? error : Py_BuildValue(""));
}
