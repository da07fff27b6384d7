"""Finds the 3x3 positions in which the mover wins with one move, and with no other."""

import numpy as np

import mtb

for ply in range(7):  # with two cells left, moves come in pairs that fill the board alike
    cells, margins = map(np.asarray, mtb.ply("3x3", ply))
    sign = -1 if ply % 2 else 1  # the second player wants a negative margin
    won = cells[sign * margins > 0]
    narrow = []
    for position in won:
        moves = mtb.moves(position, margin_only=True)
        winning = [move for move in moves if sign * move.margin > 0]
        if len(winning) == 1:
            narrow.append(f"{mtb.canonical(position)} {winning[0]}")
    print(f"ply {ply}: {len(narrow)} of {len(won)}", *narrow[:1], sep="\t")
