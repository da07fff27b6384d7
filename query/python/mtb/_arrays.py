"""The functions on whole arrays. They alone need numpy, and import it when they are called."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Callable, Iterable, Optional

from mtb import _native
from mtb._errors import BadInputError, Error
from mtb._limits import room_for, whole_number

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    Integers = NDArray[numpy.int32]
    Packed = NDArray[numpy.uint8]  # a row for each position: its rows, its columns and its cells

Progress = Optional[Callable[[int, int], object]]

MAX_HANDICAP = 10**9


class ArrayTables(_native.Tables):
    """The part of `Tables` that works on arrays.

    `boards` is an array of integers in the shape (boards, rows, columns), or a list of positions.
    `progress(done, total)` is called about ten times a second, and once at the end.
    """

    def sample(
        self, board: str, ply: int, count: int, seed: int = 0, *, progress: Progress = None
    ) -> Integers:
        """Canonical positions of a ply, drawn uniformly and independently, as `mtb sample` does.

        The shape is (count, rows, columns).
        """
        import numpy

        _, rows, cols = self._ply_shape(board, ply)
        count = whole_number("count", count, 0, 2**63 - 1)
        seed = whole_number("seed", seed, 0, 2**63 - 1)
        with room_for("the sample", count * (_native.POSITION_BYTES + 4 * rows * cols)):
            packed = numpy.empty((count, _native.POSITION_BYTES), numpy.uint8)
            boards = numpy.empty((count, rows, cols), numpy.int32)
        self._sample(board, ply, seed, packed, progress)
        boards.reshape(count, rows * cols)[:] = packed[:, 2:2 + rows * cols]
        if progress:
            progress(count, count)
        return boards

    def margins(self, boards: Iterable[Any], *, progress: Progress = None) -> Integers:
        """The margin of each board."""
        return self._label(boards, False, None, progress)

    def winners(
        self, boards: Iterable[Any], handicap: int = 0, *, progress: Progress = None
    ) -> Integers:
        """Who wins each board, if the second player is given `handicap` points.

        That is 1 for the first player, -1 for the second, and 0 for a draw.
        """
        return self._label(boards, False, _check_handicap(handicap), progress)

    def move_margins(self, boards: Iterable[Any], *, progress: Progress = None) -> Integers:
        """The margin after each move, by board, row, column and number - 1.

        An illegal move has NO_MOVE.
        """
        return self._label(boards, True, None, progress)

    def move_winners(
        self, boards: Iterable[Any], handicap: int = 0, *, progress: Progress = None
    ) -> Integers:
        """Who wins after each move, as in `winners`, and in the shape of `move_margins`."""
        return self._label(boards, True, _check_handicap(handicap), progress)

    def _label(
        self, given: Iterable[Any], of_moves: bool, handicap: int | None, progress: Progress
    ) -> Integers:
        """With no handicap, the labels are margins."""
        import numpy

        cancels = self._count_cancels()
        boards = _as_sequence(given)
        # Packed only once, since a board may be an iterator.
        first = _pack_one(boards, 0) if len(boards) > 0 else b""
        shape = [len(boards)]
        if of_moves:
            rows, cols = first[:2] or _shape_of_none(boards)
            shape += [rows, cols, rows * cols]
        with room_for("the result", len(boards) * _native.POSITION_BYTES + 4 * math.prod(shape)):
            labels = numpy.empty(shape, numpy.int32)
            packed = _pack(boards, first)
        if of_moves:
            _require_one_shape(packed)
        winners = handicap is not None
        failure = self._ask(packed, of_moves, winners, handicap or 0, labels, progress, cancels)
        if failure:
            raise _placed(*failure)
        if progress:
            progress(len(boards), len(boards))
        return labels


def _check_handicap(handicap: int) -> int:
    return whole_number("handicap", handicap, -MAX_HANDICAP, MAX_HANDICAP)


def _placed(index: int, error: BaseException) -> BaseException:
    if isinstance(error, Error):
        error.index = index
        error.args = (f"boards[{index}]: {error}",)
    return error


def _as_sequence(boards: Any) -> Any:
    """A numpy array, or else a list."""
    import numpy

    if hasattr(boards, "__array__") or isinstance(boards, memoryview):
        boards = numpy.asarray(boards)
        if boards.ndim in (1, 3) or (boards.ndim == 2 and boards.shape[1] in (9, 16)):
            return boards
    elif isinstance(boards, Iterable) and not isinstance(boards, (str, bytes)):
        return list(boards)
    raise BadInputError("boards are an array, or a list of positions: write [position] for one")


def _is_integer_array(boards: Any) -> bool:
    return not isinstance(boards, list) and boards.ndim == 3 and boards.dtype.kind in "iu"


def _shape_of_none(boards: Any) -> tuple[int, int]:
    """An array with no boards in it may still say what shape they would have."""
    return (boards.shape[1], boards.shape[2]) if _is_integer_array(boards) else (0, 0)


def _pack_one(boards: Any, index: int) -> bytes:
    try:
        return _native.pack_position(boards[index])
    except BadInputError as error:
        raise _placed(index, error) from None


def _pack(boards: Any, first: bytes) -> Packed:
    """Checks every board, so that a bad one is refused before any search."""
    import numpy

    packed = numpy.zeros((len(boards), _native.POSITION_BYTES), numpy.uint8)
    done = 0
    if _is_integer_array(boards):
        numbers = numpy.require(boards, boards.dtype.newbyteorder("="), ["C", "ALIGNED"])
        done = _native.pack_array(f"{boards.shape[1]}x{boards.shape[2]}", numbers, packed)
    rest = b"".join(_pack_one(boards, i) if i > 0 else first for i in range(done, len(boards)))
    packed[done:].reshape(-1)[:] = numpy.frombuffer(rest, numpy.uint8)
    return packed


def _require_one_shape(packed: Packed) -> None:
    others = (packed[:, :2] != packed[:1, :2]).any(axis=1).nonzero()[0]
    if len(others) > 0:
        raise _placed(int(others[0]), BadInputError("its shape is not that of the first board"))
