"""One exception for each thing that a caller might do about a failure."""

from __future__ import annotations

import errno
import os

from mtb._answers import Puzzle, RatedMove


class Error(Exception):
    """Any failure. `code` is the name that `mtb --json` gives it.

    In a function on arrays, `index` is the place of the board that failed.
    """

    code: str
    index: int | None = None


class BadInputError(Error, ValueError):
    """An illegal position, board or argument."""

    code = "bad_input"


class MissingTableError(Error, LookupError):
    """A folder or table that is needed is not there."""

    code = "missing_table"


class DamagedTableError(Error):
    """A file is damaged, too new, or not the table that its name promises."""

    code = "corrupt_table"


class OutOfMemoryError(Error, MemoryError):
    """The work does not fit in memory."""

    code = "no_memory"


class TimeLimitError(Error, TimeoutError):
    """A search ran out of time. The margin is proved to be within the bounds, ends included.

    The bounds are None if the search was of another position, as in a review.
    From the function `moves`, the field `moves` has those that were found in time, best first.
    From the function `puzzles`, the field `puzzles` likewise has those that were found.
    """

    code = "time_limit"
    lower_bound: int | None
    upper_bound: int | None
    moves: list[RatedMove]
    puzzles: list[Puzzle]


class CancelledError(Error):
    """The call was stopped by `cancel`."""

    code = "cancelled"


class ReadError(Error, OSError):
    """A file or folder cannot be read. `errno` is the system's reason, if it gave one."""

    code = "io_error"


def error_for(
    code: str, message: str, lower_bound: int | None = None, upper_bound: int | None = None
) -> Error:
    """What the native module raises for a status of the library."""
    kinds = {kind.code: kind for kind in _KINDS}
    error = kinds.get(code, DamagedTableError if code.endswith("_table") else Error)(message)
    error.code = code
    if isinstance(error, TimeLimitError):
        error.lower_bound, error.upper_bound = lower_bound, upper_bound
        error.moves, error.puzzles = [], []
    if isinstance(error, ReadError):  # whose message ends with the system's own words
        causes = (number for number in errno.errorcode if message.endswith(os.strerror(number)))
        error.errno = next(causes, 0) or None  # type: ignore[assignment]
    return error


_KINDS: tuple[type[Error], ...] = (
    BadInputError, MissingTableError, OutOfMemoryError, TimeLimitError, CancelledError, ReadError
)
