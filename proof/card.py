"""Follows the card in docs/results.md against every possible reply, and prints its worst result.

It uses no table, and no other code. A board is nine numbers, row by row, with 0 for an empty cell.
"""

from functools import cache
from math import prod

CELLS = range(9)
Board = tuple[int, ...]
Partners = dict[int, int]


def row(cell: int) -> int:
    return cell // 3


def column(cell: int) -> int:
    return cell % 3


def empty(board: Board) -> list[int]:
    return [cell for cell in CELLS if not board[cell]]


def unused(board: Board) -> list[int]:
    return [number for number in range(1, 10) if number not in board]


def write(board: Board, cell: int, number: int) -> Board:
    assert cell in empty(board) and number in unused(board), "the move is illegal"
    return (*board[:cell], number, *board[cell + 1:])


def are_partners(case: str, four: int, one: int, other: int) -> bool:
    if case == "A":
        return column(one) == column(other)
    if case == "B" or row(four) in (row(one), row(other)):
        return row(one) == row(other)
    return row(one) != row(other) and column(one) != column(other)


def second_move(board: Board, four: int, theirs: int) -> tuple[Board, Partners, Partners]:
    """The board after step 2 of the card, and the partners of the cells and of the numbers."""
    is_below_4 = board[theirs] < 4
    if row(theirs) == row(four):
        case, number = "A", min(unused(board)) if is_below_4 else max(unused(board))
        [cell] = [cell for cell in empty(board) if row(cell) == row(four)]
    else:
        case, number = ("C", 9) if board[theirs] == 1 else ("B", 7 if is_below_4 else 3)
        [cell] = [c for c in empty(board) if column(c) == column(theirs) and row(c) != row(four)]
    board = write(board, cell, number)

    cells = {}
    for one in empty(board):
        [cells[one]] = [c for c in empty(board) if c != one and are_partners(case, four, one, c)]
    a, b, c, d, e, f = unused(board)
    pairs = [(a, f), (b, e), (c, d)] if case == "A" else [(a, b), (c, d), (e, f)]
    return board, cells, {**dict(pairs), **{high: low for low, high in pairs}}


def worst_margin(start: Board, cells: Partners, numbers: Partners) -> int:
    """Step 3: each of their moves is answered with the partner number in the partner cell."""

    @cache
    def worst_from(board: Board) -> int:
        if not empty(board):
            return sum(prod(board[3 * i:3 * i + 3]) - prod(board[i::3]) for i in range(3))
        return min(
            worst_from(write(write(board, cell, number), cells[cell], numbers[number]))
            for cell in empty(board)
            for number in unused(board)
        )

    return worst_from(start)


margins = []
for four in CELLS:
    opened = write((0,) * 9, four, 4)
    for theirs in empty(opened):
        for reply in unused(opened):
            margins.append(worst_margin(*second_move(write(opened, theirs, reply), four, theirs)))
assert min(margins) > 0, "the card does not always win"
print(f"From all {len(margins)} openings, the card wins by at least {min(margins)}.")
