"""The functions on whole arrays."""

from __future__ import annotations

from typing import Any, Callable, Iterable, Optional

import numpy
from numpy.typing import NDArray

from mtb import _native
from mtb._boards import Packed, as_sequence, pack, placed, shape_of
from mtb._errors import CancelledError
from mtb._limits import room_for, seed_of, whole_number
from mtb._records import Handicap, points_of

Integers = NDArray[numpy.int32]
Masked = numpy.ma.MaskedArray[Any, numpy.dtype[numpy.int32]]
Progress = Optional[Callable[[int, int], object]]


class ArrayTables(_native.Tables):
    """The part of `Tables` that works on arrays.

    `boards` is an array in the shape (boards, rows, columns), or a list of positions.
    `progress(done, total)` is called about ten times a second, and once at the end.
    """

    def sample(
        self,
        board: str,
        ply: int,
        count: int,
        seed: int | None = None,
        canonical: bool = False,
        *,
        progress: Progress = None,
    ) -> Integers:
        """Positions of a ply as random play reaches them, in the shape (count, rows, columns).

        Each call draws afresh. With a seed, it gives the positions of `mtb sample --seed`.
        `canonical` draws uniformly among the canonical positions instead.
        """
        _, rows, cols = self._ply_shape(board, ply)
        count = whole_number("count", count, 0, 2**63 - 1)
        seed = seed_of(seed)
        with room_for("the sample", count * (_native.POSITION_BYTES + 4 * rows * cols)):
            packed = numpy.empty((count, _native.POSITION_BYTES), numpy.uint8)
            boards = numpy.empty((count, rows, cols), numpy.int32)
        self._sample(board, ply, seed, canonical, packed, progress)
        boards.reshape(count, rows * cols)[:] = packed[:, 2:2 + rows * cols]
        if progress:
            progress(count, count)
        return boards

    def ply(
        self, board: str, ply: int, start: int | None = 0, stop: int | None = None
    ) -> tuple[Integers, Integers]:
        """The canonical positions of a ply that has a table, and their margins, in order of index.

        The cells are in the shape (positions, rows, columns). `start` and `stop` choose a range of
        indexes, as in a slice.
        """
        count, rows, cols = self._ply_shape(board, ply)
        ends = (
            None if end is None else whole_number(name, end, -2**63, 2**63)
            for name, end in (("start", start), ("stop", stop))
        )
        part = range(count)[slice(*ends)]
        with room_for(f"that much of ply {ply} of {board}", 4 * len(part) * (rows * cols + 1)):
            self._require_ply(board, ply)
            cells = numpy.empty((len(part), rows, cols), numpy.int32)
            margins = numpy.empty(len(part), numpy.int32)
        self._fill_ply(board, ply, part.start, part.stop, cells, margins)
        return cells, margins

    def margins(self, boards: Iterable[Any], *, progress: Progress = None) -> Integers:
        """The margin of each board."""
        return self._label(boards, False, None, progress)

    def winners(
        self, boards: Iterable[Any], handicap: Handicap = 0, *, progress: Progress = None
    ) -> Integers:
        """Who wins each board, if the second player is given `handicap` points, or "even".

        That is 1 for the first player, -1 for the second, and 0 for a draw.
        """
        return self._label(boards, False, points_of(handicap), progress)

    def move_margins(self, boards: Iterable[Any], *, progress: Progress = None) -> Masked:
        """The margin after each move, by board, row, column and number - 1.

        Illegal moves are masked. The data under the mask is worse for the mover than any legal
        move: -2**30 where the first player moves, and 2**30 where the second does.
        """
        return _mask_illegal(self._label(boards, True, None, progress), _native.ILLEGAL_MARGIN)

    def move_winners(
        self, boards: Iterable[Any], handicap: Handicap = 0, *, progress: Progress = None
    ) -> Masked:
        """Who wins after each move, as in `winners`, with the shape and mask of `move_margins`.

        The data under the mask is -2 where the first player moves, and 2 where the second does.
        """
        labels = self._label(boards, True, points_of(handicap), progress)
        return _mask_illegal(labels, _native.ILLEGAL_WINNER)

    def _label(
        self, given: Iterable[Any], of_moves: bool, handicap: int | None, progress: Progress
    ) -> Integers:
        """With no handicap, the labels are margins."""
        cancels = self._count_cancels()

        def check_cancel() -> None:
            if self._count_cancels() != cancels:
                raise CancelledError("the call was cancelled")

        boards = as_sequence(given)
        with room_for("the result", len(boards) * (_native.POSITION_BYTES + 4)):
            packed = pack(boards, check_cancel)
        labels = _new_labels(boards, packed, of_moves)
        winners = handicap is not None
        failure = self._ask(packed, of_moves, winners, handicap or 0, labels, progress, cancels)
        if failure:
            raise placed(*failure)
        if progress:
            progress(len(boards), len(boards))
        return labels


def _new_labels(boards: Any, packed: Packed, of_moves: bool) -> Integers:
    rows, cols = shape_of(boards, packed) if of_moves else (1, 1)
    shape = (len(packed), rows, cols, rows * cols) if of_moves else (len(packed),)
    # A label takes four bytes, and making its mask takes two more.
    with room_for("the result", packed.nbytes + 6 * len(packed) * (rows * cols) ** 2):
        return numpy.empty(shape, numpy.int32)


def _mask_illegal(labels: Integers, illegal: int) -> Masked:
    mask = labels == illegal
    second_moves = mask[:1].any()
    mask |= labels == -illegal
    fill = illegal if second_moves else -illegal
    return numpy.ma.MaskedArray(labels, mask, fill_value=fill)  # type: ignore[no-untyped-call]
