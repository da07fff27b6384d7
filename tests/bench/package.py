"""The Python package's speed, as one JSON object."""

import json
import timeit

import mtb


def nothing(position):
    pass


def seconds(function, *arguments, number):
    names = {"function": function, **dict(zip("ab", arguments))}
    statement = f"function({', '.join('ab'[:len(arguments)])})"
    return min(timeit.repeat(statement, globals=names, number=number, repeat=15)) / number


print(json.dumps({
    "nothing": seconds(nothing, "120/340/560", number=100000),
    "text": seconds(mtb.margin, "120/340/560", number=100000),
    "rows": seconds(mtb.margin, [[1, 2, 0], [3, 4, 0], [5, 6, 0]], number=100000),
    "ply": seconds(lambda: mtb.Tables().ply("3x3", 7), number=1),
}))
