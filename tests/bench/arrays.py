"""The speed of the Python package's arrays, as one JSON object."""

import json
import timeit

import numpy as np

import mtb


def seconds(work, repeat):
    return min(timeit.repeat(work, number=1, repeat=repeat))


def loop_of_moves():
    tables = mtb.Tables()
    return [tables.moves(board, margin_only=True) for board in late]


late = np.concatenate([mtb.sample("4x4", ply, 60) for ply in range(6, 11)])

# As `bench probe` has them: at random plies, and not canonical.
chance, count = np.random.default_rng(1), 2**20
numbers = chance.permuted(np.tile(np.arange(1, 10), (count, 1)), axis=1)
placed = chance.permuted(numbers, axis=1) <= chance.integers(0, 10, (count, 1))
boards = (numbers * placed).astype(np.uint8).reshape(count, 3, 3)
one_thread = mtb.Tables(threads=1)

print(json.dumps({
    "loop": seconds(loop_of_moves, 3),
    "move_margins": seconds(lambda: mtb.Tables(threads=2).move_margins(late), 3),
    "margins": seconds(lambda: one_thread.margins(boards), 30) / count,
}))
