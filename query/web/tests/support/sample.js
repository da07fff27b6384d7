// Examples, and samples that are seeded so that a failure can be repeated.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, reader } from "./build.js";

export const BOARDS = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((rows, _, sides) =>
    sides.filter((columns) => rows * columns <= 16).map((columns) => `${rows}x${columns}`),
);

/** Gives whole numbers below a limit, from the Park–Miller generator. */
export function seeded(seed) {
    return (limit) => (seed = (seed * 48271) % 2147483647) % limit;
}

/** Positions of every ply in turn, as text. They are reached by random moves, so few are canonical. */
export function samplePositions(board, count, seed) {
    const below = seeded(seed);
    return Array.from({ length: count }, (_, i) => {
        let position = reader.parsePosition(board);
        while (reader.plyOf(position) < i % (position.cells.length + 1)) {
            const moves = reader.legalMoves(position);
            position = reader.play(position, moves[below(moves.length)]);
        }
        return reader.formatPosition(position);
    });
}

/** The rows of a table of cases that the C tests read too. */
export function examplesIn(name) {
    return readFileSync(join(ROOT, "tests", name), "utf8")
        .split("\n")
        .filter((line) => /^[^#]/.test(line))
        .map((line) => line.split("\t"))
        .map(([verdict, board, result, text]) => ({
            verdict,
            board: board === "any" ? undefined : board,
            result,
            text: Buffer.from(unescape(text), "latin1").toString(),
        }));
}

/** The text with a character added, replaced or left out. */
export function withSlip(text, characters, below) {
    const at = below(text.length + 1);
    const added = below(4) ? characters[below(characters.length)] : "";
    return text.slice(0, at) + added + text.slice(at + below(2));
}

/** `read` gives a text as it is printed, on the board that is named, if any. */
export function assertExamples(examples, read) {
    assert.ok(examples.length > 30);
    for (const { verdict, board, result, text } of examples) {
        if (verdict === "is") assert.equal(read(text, board), result, text);
        else assert.throws(() => read(text, board), { code: "bad_input" }, text);
    }
}
