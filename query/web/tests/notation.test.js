// The reader takes what the command line takes, and refuses what it refuses.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { BUILD, reader } from "./support/build.js";
import { assertExamples, examplesIn, seeded, withSlip } from "./support/sample.js";

const read = (text, board) =>
    reader.formatPosition(reader.parsePosition(text, board && reader.parseBoard(board)));

function outcome(text, board) {
    try {
        return read(text, board);
    } catch (error) {
        return error.code;
    }
}

const examples = examplesIn("positions.tsv");

test("each example is read, or refused, as the C library does", () => {
    assertExamples(examples, read);
    assert.throws(() => read(`3x3${" ".repeat(4096)}`), /at most 4096 characters/);
});

test("each move is read, or refused, as the C library does", () => {
    assertExamples(examplesIn("moves.tsv"), (text) => reader.formatMove(reader.parseMove(text)));
});

test("mtb and the reader agree on seeded slips in the examples", () => {
    const below = seeded(1);
    const slip = (text) => withSlip(text, '0015._ ,;\t|/\n[]"#x', below);
    const texts = examples.flatMap(({ text }) =>
        Array.from({ length: 60 }, () => slip(slip(text))),
    );
    for (const board of [undefined, "2x2"]) {
        const options = ["canon", "--json", ...(board ? ["--board", board] : []), "--"];
        const { stdout } = spawnSync(`${BUILD}/mtb`, [...options, ...texts]);
        const answers = stdout
            .toString()
            .trimEnd()
            .split("\n")
            .map((line) => JSON.parse(line));
        assert.equal(answers.length, texts.length);
        texts.forEach((text, i) => {
            const shown = JSON.stringify(text);
            assert.equal(outcome(text, board), answers[i].position ?? answers[i].code, shown);
        });
    }
});
