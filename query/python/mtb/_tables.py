"""`Tables`, which gives the native module's answers their names."""

from __future__ import annotations

import os
import warnings
from array import array
from itertools import islice
from pathlib import Path
from typing import Any, Iterable, Literal, SupportsFloat, Union

from mtb import _native
from mtb._answers import Best, Move, Puzzle, RatedMove, Review, ReviewedMove, Stones, winner_of
from mtb._arrays import ArrayTables, Progress
from mtb._errors import BadInputError, TimeLimitError
from mtb._limits import in_order, seed_of, whole_number
from mtb._records import Handicap, moves_of, points_of

_Cell = Union[SupportsFloat, None]
Position = Union[str, Iterable[_Cell], Iterable[Iterable[_Cell]]]

SHIPPED = Path(__file__).with_name("tables")

LEVELS = ("perfect", "good", "careless", "random")  # as the library numbers them
MAX_PUZZLES = 1_000_000


class Tables(ArrayTables):
    """Folders that mtb-gen wrote, by default the shipped one. Threads may share it.

    Each ply comes from the first folder that has it, and one that none has is searched, unless
    `search` is false. `time_limit` bounds the search of each position, in seconds; 0 or None is no
    limit. Each call uses up to `threads` threads, by default one for each core. It takes up to
    `memory` bytes for its search, and `cache` bytes for decoded blocks.

    Each table in use holds a descriptor, until `close` or the end of a `with` block.
    """

    def __init__(
        self,
        *folders: str | os.PathLike[str],
        search: bool = True,
        time_limit: float | None = _native.DEFAULT_SECONDS,
        memory: float | None = None,
        cache: float | None = None,
        threads: int | None = None,
    ) -> None:
        # In full, for a copy in another process.
        self._folders = [Path(folder).absolute() for folder in folders]
        self._options = dict(
            search=search, time_limit=time_limit, memory=memory, cache=cache, threads=threads
        )
        super().__init__(
            tuple(map(os.fsencode, self._folders or [SHIPPED])),
            search,
            _amount("time_limit", time_limit or 0),
            -1 if memory is None else int(_amount("memory", memory)),
            -1 if cache is None else int(_amount("cache", cache)),
            0 if threads is None else whole_number("threads", threads, 1, _native.MAX_THREADS),
        )
        if folders:  # the shipped ones wait for their first use, since an app may leave them out
            self._open()

    def __enter__(self) -> Tables:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __reduce__(self) -> str | tuple[Any, ...]:
        """A copy opens the same folders. The package's own is sent by name, and keeps its cache."""
        return "USUAL" if self is USUAL else (_reopen, (type(self), vars(self)))

    def best(
        self, position: Position, *, margin_only: bool = False, handicap: Handicap = 0
    ) -> Best:
        """The best move and the final scores. `margin_only` skips the scores, and saves time.

        `handicap` is points for the second player, or "even". It changes only who is named the
        winner.
        """
        text, ply, searched, after, rated, points = self._best(
            position, margin_only, points_of(handicap)
        )
        row, col, number, margin, first_score, second_score = rated
        return Best(
            position=text,
            ply=ply,
            to_move=None if not after else "second" if ply % 2 else "first",
            margin=margin,
            winner=winner_of(margin, points),
            source="search" if searched else "table",
            move=Move(row, col, number) if after else None,
            next_position=after,
            first_score=first_score,
            second_score=second_score,
        )

    def moves(self, position: Position, *, margin_only: bool = False) -> list[RatedMove]:
        """Every legal move, best first."""
        found, error = self._moves(position, margin_only)
        moves = [RatedMove(*rated) for rated in found]
        if isinstance(error, TimeLimitError):
            error.moves = moves
        if error:
            raise error
        return moves

    def line(self, position: Position, *, margin_only: bool = False) -> list[Move]:
        """The best moves from here to the full board."""
        return [Move(*rated[:3]) for rated in self._line(position, margin_only)]

    def review(
        self,
        position: Position,
        moves: Iterable[str | Move] | None = None,
        handicap: Handicap = 0,
    ) -> Review:
        """The result of a game, which need not be finished, and what each move lost.

        Give a whole record, such as "3x3 handicap=40 r1c1=5", or else the start and then its moves,
        as one text or as a list with one move in each item. A game needs at least one move.
        `handicap` is for a game that names none: points for the second player, or "even". It
        changes only who is named the winner.
        """
        if moves is None and isinstance(position, str):
            found = self._review(None, position, points_of(handicap))
        else:
            found = self._review(position, moves_of(moves), points_of(handicap))
        end, start, finished, scores, played, losses, points, decided_at, record = found
        reviewed = [
            ReviewedMove(
                *move,
                side="first" if first_moves else "second",
                margin=after,
                winner=winner_of(leader, 0),
                loss=loss,
                best=Move(*best) if loss else None,
                blunder=bool(blunder),
            )
            for move, first_moves, after, leader, loss, best, blunder in played
        ]
        return Review(
            winner=winner_of(end[0], 0),
            margin=end[1],
            finished=bool(finished),
            first_score=scores[0] if finished else None,
            second_score=scores[1] if finished else None,
            start_position=start[2],
            start_winner=winner_of(start[0], 0),
            start_margin=start[1],
            final_position=end[2],
            moves=reviewed,
            first_loss=losses[0],
            second_loss=losses[1],
            handicap=points,
            decided_at=decided_at or None,
            record=record,
        )

    def choose_move(
        self,
        position: Position,
        level: Literal["perfect", "good", "careless", "random"] = "perfect",
        seed: int | None = None,
    ) -> Move | None:
        """An opponent's move, or None on a full board.

        On 3x3 a good move loses at most 20 points, and a careless one 100. Each call draws afresh,
        unless it has a seed. One seed can serve for a whole game.
        """
        if not isinstance(level, str) or level not in LEVELS:
            raise BadInputError(f"the level is one of: {', '.join(LEVELS)}")
        move = self._choose_move(position, LEVELS.index(level), seed_of(seed))
        return Move(*move) if any(move) else None

    def puzzles(
        self,
        board: str,
        ply: int,
        count: int,
        seed: int | None = None,
        hard: bool = False,
        handicap: Handicap = 0,
        *,
        progress: Progress = None,
    ) -> list[Puzzle]:
        """Positions of a ply in which exactly one move wins: `count` of them, or all that it has.

        Each call draws afresh. With a seed, it gives the puzzles of `mtb puzzles --seed`.
        """
        count = whole_number("count", count, 0, MAX_PUZZLES)
        found, is_decided, error = self._puzzles(
            board, ply, count, seed_of(seed), hard, points_of(handicap), progress
        )
        if is_decided:
            warnings.warn(
                f"there are no puzzles, since no move can change who wins {board} with that "
                'handicap; an oblong board needs handicap="even"', stacklevel=2
            )
        puzzles = [
            Puzzle(
                position=position,
                ply=int(ply),
                to_move="second" if ply % 2 else "first",
                margin=margin,
                handicap=points,
                solutions=list(map(Move, wins[::3], wins[1::3], wins[2::3])),
                hard=is_hard,
                trap=Move(*trap),
                trap_reply=Move(*reply),
                trap_margin=trap_margin,
            )
            for position, margin, points, wins, is_hard, trap, reply, trap_margin in found
        ]
        if isinstance(error, TimeLimitError):
            error.puzzles = puzzles
        if error:
            raise error
        if progress:
            progress(len(puzzles), count)
        return puzzles

    def stones(self, sizes: Iterable[int]) -> Stones:
        """Whether the mover wins the stone game on piles of these sizes, and how.

        The time limit does not apply. The largest game takes a few seconds.
        """
        try:
            piles = array("Q", islice(in_order("piles", sizes), _native.MAX_PILES + 1))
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


def _amount(name: str, value: Any) -> float:
    try:
        if value >= 0:
            return float(min(value, 2**62))
    except (TypeError, ValueError):
        pass
    raise BadInputError(f"{name} must be a number, 0 or more")


def _reopen(kind: type[Tables], state: dict[str, Any]) -> Tables:
    tables = kind.__new__(kind)
    Tables.__init__(tables, *state["_folders"], **state["_options"])
    vars(tables).update(state)
    return tables


USUAL = Tables()
