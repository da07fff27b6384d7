"""What the questions return. Each field has the name and meaning that it has in `mtb --json`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


def winner_of(margin: int, handicap: int) -> Literal["first", "second", "draw"]:
    return "first" if margin > handicap else "second" if margin < handicap else "draw"


@dataclass(frozen=True, eq=False)
class Move:
    """Rows and columns count from 1. As text it is "r3c1=5".

    Moves are equal if they put the same number in the same cell, whatever else is known of them.
    """

    row: int
    col: int
    number: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.col}={self.number}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return (self.row, self.col, self.number) == (other.row, other.col, other.number)

    def __hash__(self) -> int:
        return hash((self.row, self.col, self.number))


@dataclass(frozen=True, eq=False)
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


@dataclass(frozen=True, eq=False)
class ReviewedMove(Move):
    """A move that was played, with the margin and the winner after it.

    `loss` is what it gave away, and `best` a move that would have lost nothing, or None if this one
    lost nothing. It is a blunder if it changed the winner.
    """

    side: Literal["first", "second"]
    margin: int
    winner: Literal["first", "second", "draw"]
    loss: int
    best: Move | None
    blunder: bool


@dataclass(frozen=True)
class Review:
    """A game's result, and what each side's moves lost.

    If the game is not finished, `winner` and `margin` are those of perfect play from its last move.
    `decided_at` is the number of the last blunder, counted from the empty board.
    """

    winner: Literal["first", "second", "draw"]
    margin: int
    finished: bool
    first_score: int | None
    second_score: int | None
    start_position: str
    start_winner: Literal["first", "second", "draw"]
    start_margin: int
    final_position: str
    moves: list[ReviewedMove]
    first_loss: int
    second_loss: int
    handicap: int
    decided_at: int | None
    record: str


@dataclass(frozen=True)
class Stones:
    """The smallest winning move, if there is one. Piles count from 0."""

    grundy: int
    mover_wins: bool
    from_pile: int | None
    to_piles: tuple[int, int] | None
    winning_move_count: int
    pile_grundy: list[int]


@dataclass(frozen=True)
class Puzzle:
    """A position in which exactly one move wins. `solutions` has that move and its twins.

    `trap` is the move that looks best of those that do not win, `trap_reply` the best move after
    it, and `trap_margin` the margin then. It is `hard` if the trap looks better than the solution.
    """

    position: str
    ply: int
    to_move: Literal["first", "second"]
    margin: int
    handicap: int
    solutions: list[Move]
    hard: bool
    trap: Move
    trap_reply: Move
    trap_margin: int
