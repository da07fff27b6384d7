from array import array

from mtb._tables import Position

VERSION: str
MAX_PILES: int
DEFAULT_SECONDS: int
DEFAULT_MEMORY: int
DEFAULT_CACHE: int

# Row, column, number, margin and the two scores.
_Rated = tuple[int, int, int, int, int | None, int | None]


def canonical(position: Position, /) -> str: ...


class Tables:
    def __init__(
        self, folders: tuple[bytes, ...], search: bool, seconds: float, memory: int, cache: int, /
    ) -> None: ...
    def margin(self, position: Position, /) -> int: ...

    def _best(
        self, position: Position, margin_only: bool, /
    ) -> tuple[str, int, bool, str | None, _Rated]: ...
    def _moves(self, position: Position, margin_only: bool, /) -> list[_Rated]: ...
    def _line(self, position: Position, margin_only: bool, /) -> list[_Rated]: ...
    def _ply_shape(self, board: str, ply: int, /) -> tuple[int, int, int]: ...
    def _require_ply(self, board: str, ply: int, /) -> None: ...
    def _fill_ply(self, board: str, ply: int, cells: bytearray, margins: array[int], /) -> None: ...

    def _stones(
        self, sizes: array[int], by_distance: array[int], /
    ) -> tuple[int, int, int, tuple[int, int]]: ...
