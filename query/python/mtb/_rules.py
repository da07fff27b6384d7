"""What needs no tables: playing a move, cells, the order of the canonical form, and pairings."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy

from mtb import _native
from mtb._answers import Move
from mtb._arrays import Integers
from mtb._tables import Position


@dataclass(frozen=True)
class Cell:
    """Rows and columns count from 1."""

    row: int
    col: int


@dataclass(frozen=True)
class Pairing:
    """`side` plays `move`, if there is one, and then answers each move with the partner number in
    the partner cell. `margin` is that of the worst game that can follow, for that side.
    """

    position: str
    side: Literal["first", "second"]
    move: Move | None
    cells: list[tuple[Cell, Cell]]
    numbers: list[tuple[int, int]]
    margin: int


def play(position: Position, move: str | Move) -> str:
    """The position after the move, as text. An illegal move raises BadInputError."""
    return _native.play(position, str(move))


def cells(position: Position) -> Integers:
    """The position as an array in the shape (rows, columns), with 0 for an empty cell."""
    rows, cols, *numbers = _native.pack_position(position)
    return numpy.array(numbers[:rows * cols], numpy.int32).reshape(rows, cols)


def canonical_order(position: Position) -> tuple[list[int], list[int]]:
    """Where the rows and the columns of the canonical form are in this position, counting from 1.

    So the canonical form's move r2c1 is played at row `rows[1]`, column `cols[0]`.
    """
    rows, cols = _native.canonical_order(position)
    return list(rows), list(cols)


def pairing(position: Position) -> Pairing:
    """The best pairing for whoever makes the game's last move. At most nine cells may be empty."""
    text, first_owns, move, places, numbers, margin = _native.pairing(position)
    paired = list(map(Cell, places[::2], places[1::2]))
    return Pairing(
        position=text,
        side="first" if first_owns else "second",
        move=Move(*move) if any(move) else None,
        cells=list(zip(paired[::2], paired[1::2])),
        numbers=list(zip(numbers[::2], numbers[1::2])),
        margin=margin,
    )
