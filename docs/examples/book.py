"""Plays a real board from a book of canonical positions, as `mtb strategy --json` prints one.

    mtb strategy 3x3 --side first --json > book.jsonl
    python3 book.py book.jsonl 500/000/001
"""

import json
import sys
from typing import Iterable

import mtb


def read_book(lines: Iterable[str]) -> dict[str, mtb.Move]:
    return {entry["position"]: mtb.Move(**entry["move"]) for entry in map(json.loads, lines)}


def book_move(book: dict[str, mtb.Move], position: str) -> mtb.Move:
    """The book's move is for the canonical form, whose rows and columns are in another order."""
    move = book[mtb.canonical(position)]
    rows, cols = mtb.canonical_order(position)
    return mtb.Move(rows[move.row - 1], cols[move.col - 1], move.number)


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8-sig") as file:
        print(book_move(read_book(file), sys.argv[2]))
