/* mtb._native: the library's questions, as methods that return plain tuples. */
#include "arrays.h"
#include "games.h"
#include "handle.h"

static PyObject *canonical(PyObject *Py_UNUSED(module), PyObject *argument)
{
    mtb_position position, result;
    mtb_error error;
    if (!to_position(argument, &position))
        return NULL;
    mtb_status status = mtb_canonical(&position, &result, NULL, &error);
    return status == MTB_OK ? from_position(&result) : raise_status(status, error.message, NULL);
}

static PyObject *canonical_order(PyObject *Py_UNUSED(module), PyObject *argument)
{
    mtb_position position;
    mtb_error error;
    uint8_t rows[MTB_MAX_SIDE], cols[MTB_MAX_SIDE];
    if (!to_position(argument, &position))
        return NULL;
    if (mtb_canonical_order(&position, rows, cols, &error) != MTB_OK)
        return raise_status(MTB_BAD_INPUT, error.message, NULL);
    return Py_BuildValue("y#y#", rows, (Py_ssize_t)position.board.rows, cols,
                         (Py_ssize_t)position.board.cols);
}

static PyObject *pairing(PyObject *Py_UNUSED(module), PyObject *argument)
{
    mtb_position position;
    mtb_pairing best;
    mtb_error error;
    if (!to_position(argument, &position))
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    mtb_status status = mtb_best_pairing(&position, &best, &error);
    PyEval_RestoreThread(thread);
    if (status != MTB_OK)
        return raise_status(status, error.message, NULL);
    return Py_BuildValue("Ni(iii)y#y#i", from_position(&position), best.first_owns, best.move.row,
                         best.move.col, best.move.number, best.cells,
                         (Py_ssize_t)(best.pairs * sizeof *best.cells), best.numbers,
                         (Py_ssize_t)(best.pairs * sizeof *best.numbers), best.margin);
}

static PyObject *machine_memory(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    return PyLong_FromUnsignedLongLong(mtb_machine_memory());
}

static PyObject *margin(PyObject *self, PyObject *argument)
{
    mtb_position position;
    mtb_answer answer;
    mtb_prober *lookup = to_position(argument, &position) ? handle_lookup(self) : NULL;
    if (!lookup)
        return NULL;
    if (mtb_margin(lookup, &position, &answer) != MTB_OK) {
        struct lease *lease = lease_begin(self);
        if (!lease || !lease_end(lease, mtb_margin(lease->prober, &position, &answer)))
            return NULL;
    }
    return PyLong_FromLong(answer.margin);
}

static PyObject *best(PyObject *self, PyObject *arguments)
{
    mtb_position position;
    mtb_answer answer;
    int margin_only;
    int32_t points;
    struct lease *lease;
    if (!PyArg_ParseTuple(arguments, "O&pi", to_position, &position, &margin_only, &points) ||
        !(lease = lease_begin(self)))
        return NULL;
    mtb_status status =
        mtb_best(lease->prober, &position, margin_only ? MTB_MARGIN_ONLY : 0, &answer);
    if (status == MTB_OK)
        status =
            mtb_handicap_points(lease->prober, &(mtb_position){position.board}, points, &points);
    if (!lease_end(lease, status))
        return NULL;
    mtb_position next = position;
    char text[MTB_POSITION_TEXT];
    bool moved = mtb_play(&next, answer.move, NULL) == MTB_OK;
    return Py_BuildValue("NiOzNi", from_position(&position), mtb_ply(&position),
                         answer.source == MTB_FROM_SEARCH ? Py_True : Py_False,
                         moved ? mtb_format_position(&next, text) : NULL, from_answer(&answer),
                         points);
}

static PyObject *list_of(const mtb_answer *answers, size_t count)
{
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *item = from_answer(&answers[i]);
        if (item)
            PyList_SET_ITEM(list, i, item);
        else
            Py_CLEAR(list);
    }
    return list;
}

/* Reads the arguments of the next two, and begins their lease. */
static struct lease *begin_question(PyObject *self, PyObject *arguments, mtb_position *position,
                                    unsigned *flags)
{
    int margin_only;
    if (!PyArg_ParseTuple(arguments, "O&p", to_position, position, &margin_only))
        return NULL;
    *flags = margin_only ? MTB_MARGIN_ONLY : 0;
    return lease_begin(self);
}

static PyObject *moves(PyObject *self, PyObject *arguments)
{
    mtb_position position;
    mtb_answer answer, all[MTB_MAX_MOVES];
    unsigned flags;
    size_t count;
    struct lease *lease = begin_question(self, arguments, &position, &flags);
    if (!lease)
        return NULL;
    mtb_status status = mtb_moves(lease->prober, &position, flags, &answer, all, &count);
    if (lease_end(lease, status))
        return Py_BuildValue("NO", list_of(all, count), Py_None);
    if (status != MTB_TIME_LIMIT)
        return NULL;
    PyObject *error = take_error(); /* which is raised once it has the moves found so far */
    return Py_BuildValue("NN", list_of(all, count), error);
}

static PyObject *line(PyObject *self, PyObject *arguments)
{
    mtb_position position;
    mtb_answer answer, steps[MTB_MAX_CELLS];
    mtb_move played[MTB_MAX_CELLS];
    unsigned flags;
    size_t count;
    struct lease *lease = begin_question(self, arguments, &position, &flags);
    if (!lease ||
        !lease_end(lease, mtb_line(lease->prober, &position, flags, &answer, played, &count)))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        steps[i] = answer;
        steps[i].move = played[i];
    }
    return list_of(steps, count);
}

/* The count is 0 if there is no such ply. */
static PyObject *ply_shape(PyObject *Py_UNUSED(self), PyObject *arguments)
{
    mtb_board board;
    int ply;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_board, &board, to_ply, &ply))
        return NULL;
    return Py_BuildValue("Kii", (unsigned long long)mtb_position_count(board, ply), board.rows,
                         board.cols);
}

static PyObject *require_ply(PyObject *self, PyObject *arguments)
{
    mtb_board board;
    int ply;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_board, &board, to_ply, &ply))
        return NULL;
    struct lease *lease = lease_begin(self);
    if (!lease || !lease_end(lease, mtb_find_table(lease->prober, board, ply)))
        return NULL;
    Py_RETURN_NONE;
}

struct columns {
    struct lease *lease;
    Py_buffer cells, margins;
    size_t filled;
};

static bool add_position(void *context, const mtb_position *position, int32_t value)
{
    struct columns *columns = context;
    size_t cells = (size_t)position->board.rows * position->board.cols, row = columns->filled++;
    for (size_t cell = 0; cell < cells; cell++)
        ((int32_t *)columns->cells.buf)[row * cells + cell] = position->cells[cell];
    ((int32_t *)columns->margins.buf)[row] = value;
    return columns->filled % (1 << 20) != 0 || lease_may_go_on(columns->lease, NULL);
}

/* The buffers must have room for that range of indexes. */
static PyObject *fill_ply(PyObject *self, PyObject *arguments)
{
    mtb_board board;
    int ply;
    unsigned long long first, end;
    struct columns columns = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&KKw*w*", to_board, &board, to_ply, &ply, &first, &end,
                          &columns.cells, &columns.margins))
        return NULL;
    struct lease *lease = columns.lease = lease_begin(self);
    bool done = lease && lease_end(lease, mtb_walk_range(lease->prober, board, ply, first, end,
                                                         add_position, &columns));
    PyBuffer_Release(&columns.cells);
    PyBuffer_Release(&columns.margins);
    if (!done)
        return NULL;
    Py_RETURN_NONE;
}

/* The second buffer must have room for a Grundy value for each size. */
static PyObject *stones(PyObject *self, PyObject *arguments)
{
    Py_buffer sizes, values;
    mtb_stones_answer answer;
    if (!PyArg_ParseTuple(arguments, "y*w*", &sizes, &values))
        return NULL;
    size_t count = (size_t)sizes.len / sizeof(uint64_t);
    struct lease *lease = lease_begin(self);
    mtb_status status = lease ? mtb_grundy(lease->prober, values.buf, count) : MTB_NO_MEMORY;
    if (status == MTB_OK)
        status = mtb_stones(lease->prober, sizes.buf, count, &answer);
    bool done = lease && lease_end(lease, status) && status == MTB_OK;
    PyBuffer_Release(&sizes);
    PyBuffer_Release(&values);
    return done ? Py_BuildValue("IKI(II)", answer.grundy, (unsigned long long)answer.winning_moves,
                                answer.from, answer.to[0], answer.to[1])
                : NULL;
}

static PyMethodDef METHODS[] = {
    {"margin", margin, METH_O,
     "margin($self, position, /)\n--\n\nThe first player's score minus the second's."},
    {"cancel", handle_cancel, METH_NOARGS,
     "cancel($self, /)\n--\n\nMakes the calls now in progress, in any thread, raise "
     "CancelledError."},
    {"close", handle_close, METH_NOARGS,
     "close($self, /)\n--\n\nLets go of the files and the memory, once the calls in progress end."},
    {"_open", handle_open, METH_NOARGS, NULL},
    {"_count_cancels", handle_count_cancels, METH_NOARGS, NULL},
    {"_ask", ask_array, METH_VARARGS, NULL},
    {"_sample", fill_sample, METH_VARARGS, NULL},
    {"_best", best, METH_VARARGS, NULL},
    {"_moves", moves, METH_VARARGS, NULL},
    {"_review", review_game, METH_VARARGS, NULL},
    {"_choose_move", choose_move, METH_VARARGS, NULL},
    {"_puzzles", find_puzzles, METH_VARARGS, NULL},
    {"_line", line, METH_VARARGS, NULL},
    {"_ply_shape", ply_shape, METH_VARARGS, NULL},
    {"_require_ply", require_ply, METH_VARARGS, NULL},
    {"_fill_ply", fill_ply, METH_VARARGS, NULL},
    {"_stones", stones, METH_VARARGS, NULL},
    {0},
};

static PyType_Slot SLOTS[] = {
    {Py_tp_init, handle_init}, {Py_tp_dealloc, handle_free}, {Py_tp_methods, METHODS}, {0}};

static PyType_Spec TABLES = {"mtb._native.Tables", sizeof(struct handle), 0,
                             Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, SLOTS};

static PyMethodDef FUNCTIONS[] = {
    {"canonical", canonical, METH_O,
     "canonical(position, /)\n--\n\nThe one position that stands for all its row and column "
     "swaps."},
    {"canonical_order", canonical_order, METH_O, NULL},
    {"play", play_move, METH_VARARGS, NULL},
    {"pairing", pairing, METH_O, NULL},
    {"machine_memory", machine_memory, METH_NOARGS, NULL},
    {"pack_position", pack_position, METH_O, NULL},
    {"pack_array", pack_array, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, "mtb._native", .m_methods = FUNCTIONS};

PyMODINIT_FUNC PyInit__native(void); /* NOLINT(bugprone-reserved-identifier) */
PyMODINIT_FUNC PyInit__native(void)
{
    PyObject *module = PyModule_Create(&MODULE);
    PyObject *tables = module ? PyType_FromSpec(&TABLES) : NULL;
    if (!tables || PyModule_AddType(module, (PyTypeObject *)tables) ||
        PyModule_AddStringConstant(module, "VERSION", MTB_VERSION) ||
        PyModule_AddIntConstant(module, "MAX_PILES", MTB_MAX_PILES) ||
        PyModule_AddIntConstant(module, "DEFAULT_SECONDS", MTB_DEFAULT_SECONDS) ||
        PyModule_AddIntConstant(module, "MAX_THREADS", MTB_MAX_THREADS) ||
        PyModule_AddIntConstant(module, "POSITION_BYTES", sizeof(mtb_position)) ||
        PyModule_AddIntConstant(module, "MAX_HANDICAP", MTB_MAX_HANDICAP) ||
        PyModule_AddIntConstant(module, "EVEN", MTB_EVEN) ||
        PyModule_AddIntConstant(module, "ILLEGAL_MARGIN", ILLEGAL_MARGIN) ||
        PyModule_AddIntConstant(module, "ILLEGAL_WINNER", ILLEGAL_WINNER))
        Py_CLEAR(module);
    Py_XDECREF(tables);
    return module;
}
