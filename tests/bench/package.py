"""The seconds that a lookup takes in Python, alone and in an array, as one JSON object."""

import json
import timeit

import numpy as np

import mtb

# As `bench probe` has them: at random plies, and not canonical.
chance, count = np.random.default_rng(1), 2**20
numbers = chance.permuted(np.tile(np.arange(1, 10), (count, 1)), axis=1)
placed = chance.permuted(numbers, axis=1) <= chance.integers(0, 10, (count, 1))
boards = (numbers * placed).astype(np.uint8).reshape(count, 3, 3)
one_thread = mtb.Tables(threads=1)

alone = timeit.repeat('mtb.margin("120/340/560")', globals=globals(), number=count, repeat=10)
in_array = timeit.repeat("one_thread.margins(boards)", globals=globals(), number=1, repeat=30)
print(json.dumps({"margin": min(alone) / count, "margins": min(in_array) / count}))
