"""Reads boards out of arrays and lists, and packs them as the library's positions."""

from __future__ import annotations

from typing import Any, Callable, Iterable

import numpy
from numpy.typing import NDArray

from mtb import _native
from mtb._errors import BadInputError, Error

Packed = NDArray[numpy.uint8]  # a row for each position: its rows, its columns and its cells

CHUNK = 4096  # boards that are read between two looks for a cancel


def rows_of(position: Any) -> Any:
    """One position's array as lists, with None for a masked cell. The native module calls this."""
    array = numpy.asanyarray(position)
    if array.shape == (9,) or (array.ndim == 2 and _is_board(*array.shape)):
        return array.tolist()
    raise BadInputError(
        f"an array of shape {array.shape} is not a position: reshape it to (rows, columns), with "
        "at most 8 of each and 16 cells" + ("; `margins` takes many" if array.ndim == 3 else "")
    )


def as_sequence(boards: Any) -> Any:
    """A list of positions, or an array: of positions, or in the shape (boards, rows, columns)."""
    if not hasattr(boards, "__array__") and not isinstance(boards, memoryview):
        if isinstance(boards, Iterable) and not isinstance(boards, (str, bytes)):
            return list(boards)
        raise BadInputError("boards are an array, or a list of positions: write [position] for one")
    array = numpy.asanyarray(boards)
    if array.shape[1:] == (9,):
        array = array.reshape(-1, 3, 3)
    if array.ndim == 3 and _is_board(*array.shape[1:]):
        return array
    if array.ndim == 1 and (array.dtype.kind in "OUT" or len(array) == 0):
        return array
    raise BadInputError(
        f"an array of shape {array.shape} does not hold boards: reshape it to (boards, rows, "
        "columns), with at most 8 rows, 8 columns and 16 cells"
    )


def _is_board(rows: int, cols: int) -> bool:
    return 1 <= rows <= 8 and 1 <= cols <= 8 and rows * cols <= 16


def shape_of(boards: Any, packed: Packed) -> tuple[int, int]:
    """The rows and columns of boards that must all be alike. An empty array may still have them."""
    others = (packed[:, :2] != packed[:1, :2]).any(axis=1).nonzero()[0]
    if len(others) > 0:
        raise placed(int(others[0]), BadInputError("its shape is not that of the first board"))
    rows, cols = packed[0, :2] if len(packed) else getattr(boards, "shape", ())[1:] or (0, 0)
    return int(rows), int(cols)


def placed(index: int, error: BaseException) -> BaseException:
    """Adds to an error the place of the board that it is about."""
    if isinstance(error, Error):
        error.index = index
        error.args = (f"boards[{index}]: {error}",)
    return error


def pack(boards: Any, check_cancel: Callable[[], None]) -> Packed:
    """Checks every board, so that a bad one is refused before any search."""
    packed = numpy.zeros((len(boards), _native.POSITION_BYTES), numpy.uint8)
    has_numbers = getattr(boards, "ndim", 1) == 3 and boards.dtype.kind in "iuf"
    for start in range(0, len(boards), CHUNK):
        end = min(start + CHUNK, len(boards))
        if has_numbers:  # this stops at a bad board, and the slow way below then names its fault
            board = f"{boards.shape[1]}x{boards.shape[2]}"
            start += _native.pack_array(board, _as_integers(boards[start:end]), packed[start:end])
        rest = b"".join(_pack_one(boards, index) for index in range(start, end))
        packed[start:end].reshape(-1)[:] = numpy.frombuffer(rest, numpy.uint8)
        check_cancel()
    return packed


def _as_integers(boards: Any) -> Any:
    """A masked cell is empty. A float that is no cell becomes -1."""
    cells = boards.filled(0) if hasattr(boards, "filled") else boards
    if cells.dtype.kind == "f":
        is_cell = (cells >= 0) & (cells <= 16) & (numpy.floor(cells) == cells)
        cells = numpy.where(is_cell, cells, -1).astype(numpy.int8)
    return numpy.require(cells, cells.dtype.newbyteorder("="), ["C", "ALIGNED"])


def _pack_one(boards: Any, index: int) -> bytes:
    try:
        return _native.pack_position(boards[index])
    except BadInputError as error:
        raise placed(index, error) from None
