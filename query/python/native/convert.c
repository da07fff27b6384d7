#include "convert.h"

PyObject *raise_status(mtb_status status, const char *message, const mtb_progress *proved)
{
    PyObject *errors = PyImport_ImportModule("mtb._errors");
    if (!errors)
        return NULL;
    /* A message may quote a file name that is not UTF-8, which this way of decoding allows. */
    PyObject *error = PyObject_CallMethod(errors, "error_for", "sNii", mtb_status_name(status),
                                          PyUnicode_FromFormat("%s", message),
                                          proved ? proved->lower : 0, proved ? proved->upper : 0);
    if (error)
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    Py_DECREF(errors);
    return NULL;
}

static bool refuse(const char *message)
{
    raise_status(MTB_BAD_INPUT, message, NULL);
    return false;
}

/* Python's complaint about a type or a value becomes ours. Anything else, such as Ctrl-C, stays. */
static bool refuse_instead(const char *message)
{
    if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_TypeError) &&
        !PyErr_ExceptionMatches(PyExc_ValueError) && !PyErr_ExceptionMatches(PyExc_OverflowError))
        return false;
    PyErr_Clear();
    return refuse(message);
}

/* A data frame's numbers are often floats. */
static bool to_cell(PyObject *object, uint8_t *cell)
{
    double number = object == Py_None           ? 0
                    : PyLong_CheckExact(object) ? (double)PyLong_AsLong(object)
                                                : PyFloat_AsDouble(object);
    if (!(number >= 0 && number <= MTB_MAX_CELLS) || number != (int)number)
        return refuse_instead("a cell is a whole number from 1 to 16, or 0 or None if it is empty");
    *cell = (uint8_t)number;
    return true;
}

/* As a tuple, which cannot change while its items are converted. */
static PyObject *items_of(PyObject *object)
{
    Py_ssize_t count = PySequence_Check(object) ? PySequence_Size(object) : -1;
    PyObject *items = NULL;
    if (count < 0 || PyUnicode_Check(object) || PyBytes_Check(object))
        refuse_instead("a position is text, or a list of rows that are lists of numbers");
    else if (count < 1 || count > MTB_MAX_SIDE)
        refuse("a board has 1 to 8 rows, and 1 to 8 numbers in each");
    else
        items = PySequence_Tuple(object);
    return items;
}

static bool add_row(PyObject *row, mtb_position *position)
{
    PyObject *cells = items_of(row);
    if (!cells)
        return false;
    mtb_board *board = &position->board;
    Py_ssize_t cols = PyTuple_GET_SIZE(cells), start = board->rows * cols;
    bool fits = true;
    if (board->rows > 0 && cols != board->cols)
        fits = refuse("the rows differ in length");
    else if (start + cols > MTB_MAX_CELLS)
        fits = refuse("a board has at most 16 cells");
    for (Py_ssize_t col = 0; fits && col < cols; col++)
        fits = to_cell(PyTuple_GET_ITEM(cells, col), &position->cells[start + col]);
    *board = (mtb_board){board->rows + 1, (uint8_t)cols};
    Py_DECREF(cells);
    return fits;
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
    PyObject *rows = items_of(object);
    bool fits = rows != NULL;
    *(mtb_position *)position = (mtb_position){0};
    for (Py_ssize_t row = 0; fits && row < PyTuple_GET_SIZE(rows); row++)
        fits = add_row(PyTuple_GET_ITEM(rows, row), position);
    Py_XDECREF(rows);
    return fits;
}

int to_board(PyObject *object, void *board)
{
    mtb_error error;
    const char *text;
    if (!PyArg_Parse(object, "s", &text))
        return refuse_instead("a board is text, such as \"3x3\"");
    return mtb_parse_board(text, board, &error) == MTB_OK || refuse(error.message);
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
