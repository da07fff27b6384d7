/* Between Python's objects and the library's. A failure leaves an exception set. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "mtb.h"

/* Raises the exception for a status, and returns NULL. `proved` may be NULL. */
PyObject *raise_status(mtb_status status, const char *message, const mtb_progress *proved);

/* Raises BadInputError, and returns false. */
bool refuse(const char *message);

/* The same in place of Python's complaint about a type or a value. Any other, such as Ctrl-C,
 * stays. */
bool refuse_instead(const char *message);

/* Clears the exception that is set, and returns it. */
PyObject *take_error(void);

/* Converters for PyArg_ParseTuple's "O&": to an mtb_position, an mtb_board and an int. */
int to_position(PyObject *object, void *position);
int to_board(PyObject *object, void *board);
int to_ply(PyObject *object, void *ply);

/* As to_position, but it also refuses a position that breaks the rules. */
int to_legal_position(PyObject *object, void *position);

/* A converter to a const char *, which lasts as long as the object. */
int to_text(PyObject *object, void *text);

PyObject *from_position(const mtb_position *position);

/* A tuple: row, column, number, margin and the two scores. */
PyObject *from_answer(const mtb_answer *answer);
