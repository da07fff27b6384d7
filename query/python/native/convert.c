#include "convert.h"

PyObject *raise_status(mtb_status status, const char *message, const mtb_progress *proved)
{
    PyObject *errors = PyImport_ImportModule("mtb._errors");
    if (!errors)
        return NULL;
    /* A message may quote a file name that is not UTF-8, which this way of decoding allows. */
    PyObject *words = PyUnicode_FromFormat("%s", message);
    bool has_bounds = proved && proved->upper != MTB_NO_BOUND;
    PyObject *error = PyObject_CallMethod(
        errors, "error_for", has_bounds ? "sNii" : "sN", mtb_status_name(status), words,
        has_bounds ? proved->lower : 0, has_bounds ? proved->upper : 0);
    if (error)
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    Py_DECREF(errors);
    return NULL;
}

PyObject *take_error(void)
{
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    Py_XDECREF(type);
    Py_XDECREF(traceback);
    return error;
}

bool refuse(const char *message)
{
    raise_status(MTB_BAD_INPUT, message, NULL);
    return false;
}

bool refuse_instead(const char *message)
{
    if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_TypeError) &&
        !PyErr_ExceptionMatches(PyExc_ValueError) && !PyErr_ExceptionMatches(PyExc_OverflowError) &&
        !PyErr_ExceptionMatches(PyExc_NotImplementedError))
        return false;
    PyErr_Clear();
    return refuse(message);
}

/* Of numpy.ma.masked, which a list made from a masked array holds. */
static bool is_masked(PyObject *object)
{
    return strcmp(Py_TYPE(object)->tp_name, "MaskedConstant") == 0;
}

/* A data frame's numbers are often floats. */
static bool to_cell(PyObject *object, uint8_t *cell)
{
    double number = PyLong_CheckExact(object)                ? (double)PyLong_AsLong(object)
                    : object == Py_None || is_masked(object) ? 0
                                                             : PyFloat_AsDouble(object);
    if (!(number >= 0 && number <= MTB_MAX_CELLS) || number != (int)number)
        return refuse_instead("a cell is a whole number from 1 to 16, or 0 or None if it is empty");
    *cell = (uint8_t)number;
    return true;
}

#define SHAPES "a position is text, or a list of rows that are lists of numbers"

/* The first items of a sequence or an iterator, and one more than a board could use. They come as a
 * tuple, which cannot change while they are converted. */
static PyObject *first_items(PyObject *object)
{
    if (PySequence_Check(object)) {
        Py_ssize_t length = PySequence_Size(object);
        if (length <= MTB_MAX_CELLS)
            return length < 0 ? NULL : PySequence_Tuple(object);
    }
    PyObject *tools = PyImport_ImportModule("itertools");
    PyObject *slice =
        tools ? PyObject_CallMethod(tools, "islice", "Oi", object, MTB_MAX_CELLS + 1) : NULL;
    PyObject *items = slice ? PySequence_Tuple(slice) : NULL;
    Py_XDECREF(slice);
    Py_XDECREF(tools);
    return items;
}

static bool has_items(PyObject *object)
{
    return (PySequence_Check(object) || PyIter_Check(object)) && !PyUnicode_Check(object) &&
           !PyBytes_Check(object);
}

static PyObject *items_of(PyObject *object)
{
    PyObject *items = has_items(object) ? first_items(object) : NULL;
    if (!items)
        refuse_instead(SHAPES);
    return items;
}

static bool is_side(Py_ssize_t length)
{
    return (length >= 1 && length <= MTB_MAX_SIDE) ||
           refuse(SHAPES ", and a board has 1 to 8 rows with 1 to 8 numbers in each");
}

static bool add_row(PyObject *row, mtb_position *position)
{
    PyObject *cells = items_of(row);
    if (!cells)
        return false;
    mtb_board *board = &position->board;
    Py_ssize_t cols = PyTuple_GET_SIZE(cells), start = board->rows * cols;
    bool fits = is_side(cols);
    if (fits && board->rows > 0 && cols != board->cols)
        fits = refuse("the rows differ in length");
    else if (fits && start + cols > MTB_MAX_CELLS)
        fits = refuse("a board has at most 16 cells");
    for (Py_ssize_t col = 0; fits && col < cols; col++)
        fits = to_cell(PyTuple_GET_ITEM(cells, col), &position->cells[start + col]);
    *board = (mtb_board){board->rows + 1, (uint8_t)cols};
    Py_DECREF(cells);
    return fits;
}

/* As in text, nine cells with no rows can only be 3x3. */
static bool read_items(PyObject *items, mtb_position *position)
{
    Py_ssize_t count = PyTuple_GET_SIZE(items);
    bool is_flat = count > 0 && !has_items(PyTuple_GET_ITEM(items, 0)) && count > MTB_MAX_SIDE &&
                   count <= MTB_MAX_CELLS;
    if (is_flat && count != 9)
        return refuse("cells with no rows tell the board only if there are nine: reshape them into "
                      "a list of rows");
    bool fits = is_flat || is_side(count);
    *position = (mtb_position){.board = {is_flat ? 3 : 0, is_flat ? 3 : 0}};
    for (Py_ssize_t i = 0; fits && i < count; i++) {
        PyObject *item = PyTuple_GET_ITEM(items, i);
        fits = is_flat ? to_cell(item, &position->cells[i]) : add_row(item, position);
    }
    return fits;
}

/* A new reference to the object, or for an array to its rows as lists. */
static PyObject *without_array(PyObject *object)
{
    if (PyList_CheckExact(object) || PyTuple_CheckExact(object) ||
        !PyObject_HasAttrString(object, "__array__")) {
        Py_INCREF(object);
        return object;
    }
    PyObject *boards = PyImport_ImportModule("mtb._boards");
    PyObject *rows = boards ? PyObject_CallMethod(boards, "rows_of", "(O)", object) : NULL;
    Py_XDECREF(boards);
    return rows;
}

int to_position(PyObject *object, void *position)
{
    if (PyUnicode_Check(object)) {
        mtb_error error;
        Py_ssize_t length;
        const char *text = PyUnicode_AsUTF8AndSize(object, &length);
        if (!text)
            return refuse_instead("the position is not valid text");
        return mtb_parse_position(text, (size_t)length, NULL, position, &error) == MTB_OK ||
               refuse(error.message);
    }
    PyObject *rows = without_array(object), *items = rows ? items_of(rows) : NULL;
    bool fits = items && read_items(items, position);
    Py_XDECREF(rows);
    Py_XDECREF(items);
    return fits;
}

int to_legal_position(PyObject *object, void *position)
{
    mtb_position canonical;
    mtb_error error;
    return to_position(object, position) &&
           (mtb_ply(position) >= 0 || mtb_canonical(position, &canonical, NULL, &error) == MTB_OK ||
            refuse(error.message));
}

int to_board(PyObject *object, void *board)
{
    mtb_error error;
    const char *text;
    if (!PyArg_Parse(object, "s", &text))
        return refuse_instead("a board is text, such as \"3x3\"");
    return mtb_parse_board(text, board, &error) == MTB_OK || refuse(error.message);
}

int to_text(PyObject *object, void *text)
{
    return PyArg_Parse(object, "s", text) || refuse_instead("a move or a game is not valid text");
}

int to_ply(PyObject *object, void *ply)
{
    return PyArg_Parse(object, "i", ply) || refuse_instead("a ply is a whole number from 0 to 16");
}

PyObject *from_position(const mtb_position *position)
{
    char text[MTB_POSITION_TEXT];
    return PyUnicode_FromString(mtb_format_position(position, text));
}

PyObject *from_answer(const mtb_answer *answer)
{
    mtb_move move = answer->move;
    if (answer->first_score == MTB_NO_SCORE)
        return Py_BuildValue("iiiiOO", move.row, move.col, move.number, answer->margin, Py_None,
                             Py_None);
    return Py_BuildValue("iiiiii", move.row, move.col, move.number, answer->margin,
                         answer->first_score, answer->second_score);
}
