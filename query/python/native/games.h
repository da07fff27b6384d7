/* Playing and reviewing. Moves come as text, so that the library's reader is the only one. */
#pragma once

#include "convert.h"

/* (position, move) -> the position after it. */
PyObject *play_move(PyObject *module, PyObject *arguments);

/* (position, the text that follows it in a game, handicap) -> the fields of the review. */
PyObject *review_game(PyObject *self, PyObject *arguments);

PyObject *choose_move(PyObject *self, PyObject *arguments);

/* A list of tuples, whether no move can change the winner, and a TimeLimitError or None. */
PyObject *find_puzzles(PyObject *self, PyObject *arguments);
