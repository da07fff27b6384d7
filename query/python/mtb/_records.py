"""Handicaps and moves, as they come from a list or from the cells of a data frame."""

from __future__ import annotations

from itertools import islice
from typing import Any, Iterable, SupportsFloat, Union

import numpy

from mtb import _native
from mtb._answers import Move
from mtb._errors import BadInputError
from mtb._limits import in_order, whole_number

Handicap = Union[SupportsFloat, str, None]

MAX_CELLS_OF_A_ROW = 1000  # of a game's moves, with any empty ones after them


def is_empty(cell: Any) -> bool:
    """None, a blank text, a masked cell, or a missing value, which is not equal to itself."""
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or cell is numpy.ma.masked or str(cell == cell) in ("False", "<NA>")


def points_of(handicap: Any) -> int:
    """A number of points, or the library's EVEN. An empty cell is 0."""
    if is_empty(handicap):
        return 0
    if isinstance(handicap, str) and handicap.strip().lower() == "even":
        return _native.EVEN
    most = _native.MAX_HANDICAP
    return whole_number('handicap, unless it is "even",', handicap, -most, most)


def moves_of(moves: Any) -> str | list[str | tuple[int, int, int] | None]:
    """One text as it is, or else each item as text, as numbers, or as None if it is empty."""
    if isinstance(moves, str):
        return moves
    if not isinstance(moves, Iterable) or moves is numpy.ma.masked:
        moves = [moves]
    cells = list(islice(in_order("moves", moves), MAX_CELLS_OF_A_ROW + 1))
    cells = [None if is_empty(cell) else cell for cell in cells]
    is_readable = all(cell is None or isinstance(cell, (str, Move)) for cell in cells)
    if len(cells) > MAX_CELLS_OF_A_ROW or not is_readable:
        raise BadInputError('moves are a list of up to 16, each a Move or text such as "r1c1=5"')
    return [(cell.row, cell.col, cell.number) if isinstance(cell, Move) else cell for cell in cells]
