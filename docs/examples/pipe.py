"""Plays a perfect game, with one mtb kept open on a pipe."""

import json
import subprocess
from typing import Any

with subprocess.Popen(
    ["mtb", "best", "--json", "-"],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
    text=True,
) as mtb:

    def best(position: str) -> dict[str, Any]:
        assert mtb.stdin and mtb.stdout
        print(position, file=mtb.stdin, flush=True)
        reply: dict[str, Any] = json.loads(mtb.stdout.readline())
        if "error" in reply:
            raise ValueError(reply["error"])
        return reply

    answer = best("3x3")
    while answer["move"]:
        print(answer["next_position"])
        answer = best(answer["next_position"])
    print(answer["first_score"], "to", answer["second_score"])
