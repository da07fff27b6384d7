"""`Tables`, which gives the native module's answers their names."""

from __future__ import annotations

import os
from array import array
from itertools import islice
from pathlib import Path
from typing import Iterable, SupportsFloat, Union

from mtb import _native
from mtb._answers import Best, Margins, Move, RatedMove, Stones
from mtb._errors import BadInputError, OutOfMemoryError

Position = Union[str, Iterable[Iterable[Union[SupportsFloat, None]]]]

SHIPPED = Path(__file__).with_name("tables")


class Tables(_native.Tables):
    """Folders that mtb-gen wrote, by default the shipped one. Threads may share it.

    Each ply comes from the first folder that has it, and one that none has is searched, unless
    `search` is false. `time_limit` bounds each call, in seconds; 0 or None is no limit. Each thread
    that searches takes up to `memory` bytes, and `cache` bytes for decoded blocks.
    """

    def __init__(
        self,
        *folders: str | os.PathLike[str],
        search: bool = True,
        time_limit: float | None = _native.DEFAULT_SECONDS,
        memory: int = _native.DEFAULT_MEMORY,
        cache: int = _native.DEFAULT_CACHE,
    ) -> None:
        if not all(limit >= 0 for limit in (time_limit or 0, memory, cache)):
            raise BadInputError("time_limit, memory and cache must be 0 or more")
        # In full, since a table is opened only when it is needed, perhaps after a chdir.
        paths = tuple(os.fsencode(Path(folder).absolute()) for folder in folders or [SHIPPED])
        super().__init__(paths, search, time_limit or 0, memory, cache)

    def best(self, position: Position, *, margin_only: bool = False) -> Best:
        """The best move and the final scores. `margin_only` skips the scores, and saves time."""
        text, ply, searched, after, rated = self._best(position, margin_only)
        row, col, number, margin, first_score, second_score = rated
        return Best(
            position=text,
            ply=ply,
            to_move=None if not after else "second" if ply % 2 else "first",
            margin=margin,
            winner="first" if margin > 0 else "second" if margin < 0 else "draw",
            source="search" if searched else "table",
            move=Move(row, col, number) if after else None,
            next_position=after,
            first_score=first_score,
            second_score=second_score,
        )

    def moves(self, position: Position, *, margin_only: bool = False) -> list[RatedMove]:
        """Every legal move, best first."""
        return [RatedMove(*rated) for rated in self._moves(position, margin_only)]

    def line(self, position: Position, *, margin_only: bool = False) -> list[Move]:
        """The best moves from here to the full board."""
        return [Move(*rated[:3]) for rated in self._line(position, margin_only)]

    def ply(self, board: str, ply: int) -> tuple[memoryview, Margins]:
        """Every canonical position of a ply that has a table, and its margin, in order of index.

        The cells are bytes, in the shape (positions, rows, columns).
        """
        count, rows, cols = self._ply_shape(board, ply)
        needed = count * (rows * cols + 4)
        problem = f"ply {ply} of {board} does not fit in memory: it needs {needed:,} bytes"
        if needed > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
            raise OutOfMemoryError(problem)
        self._require_ply(board, ply)
        try:
            cells, margins = bytearray(count * rows * cols), Margins("i", [0])
            margins *= count
        except MemoryError:
            raise OutOfMemoryError(problem) from None
        self._fill_ply(board, ply, cells, margins)
        return memoryview(cells).cast("B", (count, rows, cols)), margins

    def stones(self, sizes: Iterable[int]) -> Stones:
        """Whether the mover wins the stone game on piles of these sizes, and how."""
        try:
            piles = array("Q", islice(sizes, _native.MAX_PILES + 1))
        except (OverflowError, TypeError):
            raise BadInputError("piles are a list of whole numbers from 0 to 2**64 - 1") from None
        if not 1 <= len(piles) <= _native.MAX_PILES:
            raise BadInputError(f"give from 1 to {_native.MAX_PILES:,} piles")
        by_distance = array("I", [0]) * len(piles)
        grundy, count, from_pile, to_piles = self._stones(piles, by_distance)
        return Stones(
            grundy=grundy,
            mover_wins=count > 0,
            from_pile=from_pile if count else None,
            to_piles=to_piles if count else None,
            winning_move_count=count,
            pile_grundy=by_distance[::-1].tolist(),
        )
