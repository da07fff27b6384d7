"""Checks on arguments, and on the memory that a result needs."""

from __future__ import annotations

import re
import secrets
from collections.abc import Mapping, Set
from contextlib import contextmanager
from typing import Any, Iterable, Iterator

from mtb import _native
from mtb._errors import BadInputError, Error, OutOfMemoryError

SMALL_BYTES = 2**20  # for less, it is not worth asking what the machine allows


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """Takes 1e9, numpy's integers, and text such as "40" or "40.0". "3.000" may be thousands."""
    written = isinstance(value, str) and re.fullmatch(r"\s*([-+]?[0-9]{1,20})(\.0*)?\s*", value)
    if written and written[2] == ".000" and int(written[1]) != 0 and most >= 1000:
        raise BadInputError(f"{name} is {value!r}, which may mean thousands: write it with no dot")
    value = int(written[1]) if written else value
    try:
        if least <= value <= most and value == int(value):
            return int(value)
    except (TypeError, ValueError):
        pass
    raise BadInputError(f"{name} must be a whole number from {least:,} to {most:,}")


def seed_of(seed: Any) -> int:
    """None draws a new one."""
    return secrets.randbits(63) if seed is None else whole_number("seed", seed, 0, 2**63 - 1)


def in_order(name: str, items: Iterable[Any]) -> Iterable[Any]:
    """A set would give its items in any order, and a mapping would give its keys."""
    if isinstance(items, (Set, Mapping)):
        raise BadInputError(f"{name} have an order: give a list, not a {type(items).__name__}")
    return items


@contextmanager
def room_for(what: str, needed: int) -> Iterator[None]:
    """Refuses at once more than the process is allowed: the system might grant it, and kill it."""
    problem = OutOfMemoryError(f"{what} does not fit in memory: it needs {needed:,} bytes")
    if needed > SMALL_BYTES and needed > _native.machine_memory():
        raise problem
    try:
        yield
    except MemoryError as error:
        raise error if isinstance(error, Error) else problem from None
