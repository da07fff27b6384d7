"""Finds the 3x3 positions in which the mover wins with one move, and with no other."""

import numpy as np

import mtb

for ply in range(7):  # with two cells left, moves come in pairs that fill the board alike
    boards = mtb.ply("3x3", ply)[0]
    wins = mtb.move_winners(boards).data == (-1 if ply % 2 else 1)

    # Empty rows can be swapped, so only the first of them has moves of its own. So can columns.
    empty_rows, empty_cols = ~boards.any(axis=2), ~boards.any(axis=1)
    wins &= ~(empty_rows & (empty_rows.cumsum(axis=1) > 1))[:, :, None, None]
    wins &= ~(empty_cols & (empty_cols.cumsum(axis=1) > 1))[:, None, :, None]

    counts = wins.sum(axis=(1, 2, 3))
    narrow = np.flatnonzero(counts == 1)
    first = [
        f"{mtb.canonical(boards[i])} {mtb.Move(*np.argwhere(wins[i])[0] + 1)}" for i in narrow[:1]
    ]
    print(f"ply {ply}: {len(narrow)} of {np.count_nonzero(counts)}", *first, sep="\t")
