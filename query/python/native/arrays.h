/* The work behind the functions on arrays. mtb/_arrays.py makes the buffers, in the right sizes.
 * Positions travel packed: as the bytes of an array of mtb_position. */
#pragma once

#include "convert.h"

/* The label of an illegal move, with the sign that its mover likes less. A winner's fits in a byte.
 */
enum {
    ILLEGAL_MARGIN = 1 << 30,
    ILLEGAL_WINNER = 2
};

/* (position) -> its bytes. It raises if the position is illegal. */
PyObject *pack_position(PyObject *module, PyObject *argument);

/* (board, integers, packed) -> how many boards were packed, before one that is illegal. */
PyObject *pack_array(PyObject *module, PyObject *arguments);

/* (packed, of each move, only winners, handicap, answers, progress, cancels so far) -> None, or the
 * index and the error of the first position that failed. */
PyObject *ask_array(PyObject *self, PyObject *arguments);

/* (board, ply, seed, canonical, packed, progress) -> None. */
PyObject *fill_sample(PyObject *self, PyObject *arguments);
