#include "arrays.h"

#include "handle.h"

PyObject *pack_position(PyObject *Py_UNUSED(module), PyObject *argument)
{
    mtb_position position;
    if (!to_legal_position(argument, &position))
        return NULL;
    return PyBytes_FromStringAndSize((const char *)&position, sizeof position);
}

/* A negative number is read as a large one, and so is refused too. */
static inline uint64_t number_at(const void *numbers, size_t width, size_t at)
{
    return width == 1   ? ((const uint8_t *)numbers)[at]
           : width == 2 ? ((const uint16_t *)numbers)[at]
           : width == 4 ? ((const uint32_t *)numbers)[at]
                        : ((const uint64_t *)numbers)[at];
}

/* Inlined, so that there is a loop for each width. */
static inline __attribute__((always_inline)) size_t pack_boards(const void *numbers, size_t width,
                                                                mtb_board board,
                                                                mtb_position *positions,
                                                                size_t count)
{
    size_t cells = (size_t)board.rows * board.cols;
    for (size_t i = 0; i < count; i++) {
        uint64_t all_bits = 0;
        uint32_t seen = 0, repeated = 0;
        positions[i].board = board;
        for (size_t cell = 0; cell < cells; cell++) {
            uint64_t number = number_at(numbers, width, i * cells + cell);
            uint32_t bit = UINT32_C(1) << number % 32;
            all_bits |= number;
            repeated |= seen & bit;
            seen |= bit;
            positions[i].cells[cell] = (uint8_t)number;
        }
        bool has_too_large = all_bits >= 32 || seen >> cells > 1;
        bool has_repeat = repeated > 1; /* bit 0 is for empty cells */
        if (has_too_large || has_repeat)
            return i;
    }
    return count;
}

PyObject *pack_array(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Py_buffer numbers, packed;
    mtb_board board;
    if (!PyArg_ParseTuple(arguments, "O&y*w*", to_board, &board, &numbers, &packed))
        return NULL;
    size_t count = (size_t)packed.len / sizeof(mtb_position);
    PyThreadState *thread = PyEval_SaveThread();
    if (numbers.itemsize == 1)
        count = pack_boards(numbers.buf, 1, board, packed.buf, count);
    else if (numbers.itemsize == 2)
        count = pack_boards(numbers.buf, 2, board, packed.buf, count);
    else if (numbers.itemsize == 4)
        count = pack_boards(numbers.buf, 4, board, packed.buf, count);
    else
        count = pack_boards(numbers.buf, 8, board, packed.buf, count);
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&numbers);
    PyBuffer_Release(&packed);
    return PyLong_FromSize_t(count);
}

struct labels {
    int32_t *values;
    int32_t illegal;
    /* Of the first position that fails. */
    size_t index;
    mtb_status status;
    mtb_error error;
    mtb_progress proved;
};

static bool keep_failure(struct labels *labels, const mtb_result *result)
{
    labels->index = result->index;
    labels->status = result->status;
    if (result->progress)
        labels->proved = *result->progress;
    PyOS_snprintf(labels->error.message, sizeof labels->error.message, "%s", result->message);
    return false;
}

static bool label_position(void *context, const mtb_result *result)
{
    struct labels *labels = context;
    labels->values[result->index] = result->answer.margin;
    return result->status == MTB_OK || keep_failure(labels, result);
}

static bool label_moves(void *context, const mtb_result *result)
{
    struct labels *labels = context;
    size_t cols = result->position->board.cols, cells = result->position->board.rows * cols;
    int32_t *values = labels->values + result->index * cells * cells;
    int32_t illegal = mtb_ply(result->position) % 2 ? labels->illegal : -labels->illegal;
    for (size_t i = 0; i < cells * cells; i++)
        values[i] = illegal;
    for (size_t i = 0; i < result->move_count; i++) {
        mtb_move move = result->moves[i].move;
        values[((move.row - 1U) * cols + move.col - 1) * cells + move.number - 1] =
            result->moves[i].margin;
    }
    return result->status == MTB_OK || keep_failure(labels, result);
}

PyObject *ask_array(PyObject *self, PyObject *arguments)
{
    static const mtb_question QUESTIONS[2][2] = {{MTB_ASK_MARGIN, MTB_ASK_WINNER},
                                                 {MTB_ASK_MOVE_MARGINS, MTB_ASK_MOVE_WINNERS}};
    Py_buffer packed, answers;
    int of_moves, winners, handicap;
    unsigned long cancels;
    PyObject *progress;
    if (!PyArg_ParseTuple(arguments, "y*ppiw*Ok", &packed, &of_moves, &winners, &handicap, &answers,
                          &progress, &cancels))
        return NULL;
    struct labels labels = {answers.buf, winners ? ILLEGAL_WINNER : ILLEGAL_MARGIN};
    if (cancels != ((struct handle *)self)->cancels) /* while the boards were being read */
        raise_status(MTB_CANCELLED, mtb_strerror(MTB_CANCELLED), NULL);
    struct lease *lease = PyErr_Occurred() ? NULL : lease_with_progress(self, progress);
    if (lease) {
        mtb_status status = mtb_ask(lease->prober, QUESTIONS[of_moves][winners], handicap,
                                    packed.buf, (size_t)packed.len / sizeof(mtb_position),
                                    of_moves ? label_moves : label_position, &labels);
        (void)lease_end(lease, labels.status == MTB_OK ? status : MTB_OK);
    }
    PyBuffer_Release(&packed);
    PyBuffer_Release(&answers);
    if (PyErr_Occurred())
        return NULL;
    if (labels.status == MTB_OK)
        Py_RETURN_NONE;
    raise_status(labels.status, labels.error.message, &labels.proved);
    return Py_BuildValue("nN", (Py_ssize_t)labels.index, take_error());
}

PyObject *fill_sample(PyObject *self, PyObject *arguments)
{
    mtb_board board;
    int ply, canonical;
    unsigned long long seed;
    Py_buffer packed;
    PyObject *progress;
    if (!PyArg_ParseTuple(arguments, "O&O&Kpw*O", to_board, &board, to_ply, &ply, &seed, &canonical,
                          &packed, &progress))
        return NULL;
    struct lease *lease = lease_with_progress(self, progress);
    bool done = lease && lease_end(lease, mtb_sample(lease->prober, board, ply, seed, 0,
                                                     canonical ? MTB_CANONICAL : 0, packed.buf,
                                                     (size_t)packed.len / sizeof(mtb_position)));
    PyBuffer_Release(&packed);
    if (!done)
        return NULL;
    Py_RETURN_NONE;
}
