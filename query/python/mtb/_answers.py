"""What the questions return. The fields are those of `mtb --json`."""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal


@dataclass(frozen=True)
class Move:
    """Rows and columns count from 1. As text it is "r3c1=5"."""

    row: int
    col: int
    number: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.col}={self.number}"


@dataclass(frozen=True)
class RatedMove(Move):
    """A move and where it leads. The scores are None with `margin_only`."""

    margin: int
    first_score: int | None
    second_score: int | None


@dataclass(frozen=True)
class Best:
    """A position's outcome. What does not exist, such as a move on a full board, is None."""

    position: str
    ply: int
    to_move: Literal["first", "second"] | None
    margin: int
    winner: Literal["first", "second", "draw"]
    source: Literal["table", "search"]
    move: Move | None
    next_position: str | None
    first_score: int | None
    second_score: int | None


@dataclass(frozen=True)
class Stones:
    """The smallest winning move, if there is one. Piles count from 0."""

    grundy: int
    mover_wins: bool
    from_pile: int | None
    to_piles: tuple[int, int] | None
    winning_move_count: int
    pile_grundy: list[int]


if TYPE_CHECKING:
    _Integers = array[int]
else:
    _Integers = array


class Margins(_Integers):
    """An array of 32-bit integers. pandas would copy a plain one, number by number."""

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        view = numpy.asarray(memoryview(self), dtype)
        return view.copy() if copy else view
