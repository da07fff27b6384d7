from array import array

from mtb._arrays import Integers, Progress
from mtb._boards import Packed
from mtb._tables import Position

VERSION: str
MAX_PILES: int
DEFAULT_SECONDS: int
MAX_THREADS: int
POSITION_BYTES: int
ILLEGAL_MARGIN: int
ILLEGAL_WINNER: int
MAX_HANDICAP: int
EVEN: int

# Row, column, number, margin and the two scores.
_Rated = tuple[int, int, int, int, int | None, int | None]

# The move, whether the first player made it, the margin, winner and loss, a best move, and blunder.
_Reviewed = tuple[tuple[int, int, int], int, int, int, int, tuple[int, int, int], int]

# The winner, the margin and the position.
_Outcome = tuple[int, int, str]


def canonical(position: Position, /) -> str: ...
def canonical_order(position: Position, /) -> tuple[bytes, bytes]: ...
def play(position: Position, move: str, /) -> str: ...
def pairing(position: Position, /) -> tuple[str, int, tuple[int, int, int], bytes, bytes, int]: ...
def machine_memory() -> int: ...
def pack_position(position: Position, /) -> bytes: ...
def pack_array(board: str, numbers: object, packed: Packed, /) -> int: ...


class Tables:
    def __init__(
        self, folders: tuple[bytes, ...], search: bool, seconds: float,
        memory: int, cache: int, threads: int, /
    ) -> None: ...
    def margin(self, position: Position, /) -> int: ...
    def cancel(self) -> None: ...
    def close(self) -> None: ...
    def _open(self) -> None: ...
    def _count_cancels(self) -> int: ...

    def _ask(
        self, packed: Packed, of_moves: bool, winners: bool, handicap: int,
        labels: Integers, progress: Progress, cancels: int, /
    ) -> tuple[int, BaseException] | None: ...

    def _sample(
        self, board: str, ply: int, seed: int, canonical: bool,
        packed: Packed, progress: Progress, /
    ) -> None: ...

    def _best(
        self, position: Position, margin_only: bool, handicap: int, /
    ) -> tuple[str, int, bool, str | None, _Rated, int]: ...

    def _moves(
        self, position: Position, margin_only: bool, /
    ) -> tuple[list[_Rated], BaseException | None]: ...

    def _review(
        self, start: Position | None, moves: str | list[str | tuple[int, int, int] | None],
        handicap: int, /
    ) -> tuple[
        _Outcome, _Outcome, int, tuple[int, int], list[_Reviewed], tuple[int, int], int, int, str
    ]: ...

    def _choose_move(
        self, position: Position, level: int, seed: int, /
    ) -> tuple[int, int, int]: ...

    def _puzzles(
        self, board: str, ply: int, count: int, seed: int, hard: bool, handicap: int,
        progress: Progress, /
    ) -> tuple[
        list[tuple[str, int, int, bytes, bool, bytes, bytes, int]], int, BaseException | None
    ]: ...

    def _line(self, position: Position, margin_only: bool, /) -> list[_Rated]: ...
    def _ply_shape(self, board: str, ply: int, /) -> tuple[int, int, int]: ...
    def _require_ply(self, board: str, ply: int, /) -> None: ...

    def _fill_ply(
        self, board: str, ply: int, first: int, end: int, cells: Integers, margins: Integers, /
    ) -> None: ...

    def _stones(
        self, sizes: array[int], by_distance: array[int], /
    ) -> tuple[int, int, int, tuple[int, int]]: ...
