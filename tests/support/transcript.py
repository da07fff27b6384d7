"""Runs the `console` blocks of a Markdown page in order, in the current folder.

A line that starts with "$ " is a command, and the lines up to the next one are what it must print.
A line of three dots stands for any output. What follows "Your move: " is typed as input.
"""

import re
import subprocess
import sys
from pathlib import Path

TYPED = re.compile(r"(?<=^Your move: ).+$", re.MULTILINE)
SIZE_OR_TIME = re.compile(r"\b[\d.]+ (bytes|[kMGT]B|s)\b")


def examples(page):
    for block in re.findall(r"^```console\n(.*?)^```$", page, re.MULTILINE | re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            yield example.split("\n", 1)


def comparable(text):
    """Sizes and times differ between machines, and so does the space that pads them."""
    return " ".join(SIZE_OR_TIME.sub("QUANTITY", text).split())


def matches(shown, printed):
    parts = re.split(r"^\.\.\.$", TYPED.sub("", shown), flags=re.MULTILINE)
    pattern = ".*".join(re.escape(comparable(part)) for part in parts)
    return re.fullmatch(pattern, comparable(printed))


count = 0
for command, shown in examples(Path(sys.argv[1]).read_text(encoding="utf-8")):
    typed = "".join(f"{line}\n" for line in TYPED.findall(shown))
    printed = subprocess.run(
        ["bash", "-c", command], input=typed, text=True,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    ).stdout
    if not matches(shown, printed):
        sys.exit(f"{sys.argv[1]} shows:\n$ {command}\n{shown}\nbut that prints:\n{printed}")
    count += 1
print(count)
