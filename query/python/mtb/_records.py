"""Handicaps and moves, as they come from a list or from the cells of a data frame."""

from __future__ import annotations

from itertools import islice
from typing import Any, Iterable, SupportsFloat, Union

from mtb import _native
from mtb._answers import Move
from mtb._errors import BadInputError
from mtb._limits import whole_number

Handicap = Union[SupportsFloat, str, None]

MAX_CELLS_OF_A_ROW = 1000  # of a game's moves, with any empty ones after them


def is_empty(cell: Any) -> bool:
    """None, a blank text, or a missing value, which is not equal to itself."""
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or str(cell == cell) in ("False", "<NA>")


def points_of(handicap: Any) -> int:
    """A number of points, or the library's EVEN. An empty cell is 0."""
    if is_empty(handicap):
        return 0
    if isinstance(handicap, str) and handicap.strip().lower() == "even":
        return _native.EVEN
    most = _native.MAX_HANDICAP
    return whole_number('handicap, unless it is "even",', handicap, -most, most)


def text_of(moves: Any) -> str:
    """Each item of a list gets a line, so that a comment ends with its item."""
    if isinstance(moves, str):
        return moves
    cells = list(islice(moves, MAX_CELLS_OF_A_ROW + 1)) if isinstance(moves, Iterable) else [moves]
    cells = ["" if is_empty(cell) else cell for cell in cells]
    if len(cells) > MAX_CELLS_OF_A_ROW or not all(isinstance(cell, (str, Move)) for cell in cells):
        raise BadInputError('moves are a list of up to 16, each a Move or text such as "r1c1=5"')
    return "[" + ",".join(f"{cell}\n" for cell in cells) + "]" if any(cells) else ""
