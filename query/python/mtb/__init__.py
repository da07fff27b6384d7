"""Perfect play in the matrix game and the stone game.

A position is text, such as "000/000/005" or "4x4" for an empty board, or rows of numbers with 0
for an empty cell. A margin is the first player's score minus the second's under perfect play.
The functions here are the methods of `Tables`, on the tables that ship in this package.

>>> import mtb
>>> mtb.margin("000/000/005")
40
"""

from mtb._answers import Best, Move, Puzzle, RatedMove, Review, ReviewedMove, Stones
from mtb._errors import (
    BadInputError,
    CancelledError,
    DamagedTableError,
    Error,
    MissingTableError,
    OutOfMemoryError,
    ReadError,
    TimeLimitError,
)
from mtb._native import VERSION, canonical
from mtb._rules import Cell, Pairing, canonical_order, cells, pairing, play
from mtb._tables import SHIPPED, Position, Tables
from mtb._tables import USUAL as _shipped

__all__ = [
    "margin", "best", "moves", "line", "canonical", "pairing", "ply", "stones", "cancel",
    "sample", "margins", "winners", "move_margins", "move_winners", "Tables", "SHIPPED",
    "review", "play", "cells", "canonical_order", "Review", "ReviewedMove",
    "choose_move", "puzzles", "Puzzle",
    "Position", "Move", "RatedMove", "Best", "Stones", "Pairing", "Cell",
    "Error", "BadInputError", "MissingTableError", "DamagedTableError", "OutOfMemoryError",
    "TimeLimitError", "CancelledError", "ReadError",
]
__version__ = VERSION

margin = _shipped.margin
best = _shipped.best
moves = _shipped.moves
line = _shipped.line
review = _shipped.review
choose_move = _shipped.choose_move
puzzles = _shipped.puzzles
ply = _shipped.ply
stones = _shipped.stones
cancel = _shipped.cancel
sample = _shipped.sample
margins = _shipped.margins
winners = _shipped.winners
move_margins = _shipped.move_margins
move_winners = _shipped.move_winners


def _pyinstaller_hooks() -> list[str]:
    """The folders that have PyInstaller's hooks. pyproject.toml names this function."""
    return [str(SHIPPED.parent)]
