// What the reader works out from the tables, against the command line's answers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SHIPPED, askMtb, diskFolder, generate, mtb, reader, shipped } from "./support/build.js";
import { samplePositions, seeded } from "./support/sample.js";

async function compareBest(folder, positions) {
    const tables = new reader.Tables(diskFolder(folder));
    const answers = askMtb("best", positions, folder);
    assert.equal(answers.length, positions.length);
    for (const { position: text, move, first_score: first, second_score: second } of answers) {
        const position = reader.parsePosition(text);
        assert.deepEqual(await reader.bestMove(tables, position), move, text);
        assert.deepEqual(await reader.finalScores(tables, position), { first, second }, text);
    }
}

test("best moves and final scores equal mtb best", async (t) => {
    await compareBest(SHIPPED, samplePositions("3x3", 1000, 1));
    await compareBest(generate(t, "matrix", "2x4"), samplePositions("2x4", 180, 2));
});

test("best lines equal mtb line", async () => {
    for (const text of samplePositions("3x3", 30, 3)) {
        const expected = JSON.parse(mtb(["line", "--json", text]));
        const { moves } = await reader.bestLine(shipped, reader.parsePosition(text));
        assert.deepEqual(moves, expected.line, text);
    }
});

test("stone games equal mtb stones", async () => {
    const below = seeded(4);
    for (let game = 0; game < 150; game++) {
        const piles = Array.from({ length: 1 + below(game % 2 ? 6 : 60) }, () => below(4));
        const expected = JSON.parse(mtb(["stones", "--json", ...piles]));
        const { grundy, winningMoves } = await reader.solveStones(shipped, piles);
        assert.deepEqual(
            [
                grundy,
                winningMoves.length,
                winningMoves[0]?.from ?? null,
                winningMoves[0]?.to ?? null,
            ],
            [expected.grundy, expected.winning_move_count, expected.from_pile, expected.to_piles],
            piles.join(" "),
        );
    }
});

test("impossible questions are bad input, not a missing table", async () => {
    const refused = { code: "bad_input" };
    for (const cells of [
        [1, 1, 0, 0],
        [5, 0, 0, 0],
        [0.5, 0, 0, 0],
        [0, 0, 0],
    ])
        for (const ask of [reader.ratedMoves, reader.bestMove, reader.bestLine, reader.finalScores])
            await assert.rejects(ask(shipped, { rows: 2, columns: 2, cells }), refused);
    for (const piles of [[], [-1], [1.5], [2 ** 53], Array(1025).fill(1)])
        await assert.rejects(reader.solveStones(shipped, piles), refused);
    assert.throws(() => reader.playStones([0, 1, 0], { from: 0, to: [1, 2] }), refused);
    assert.throws(() => reader.playStones([1, 1, 0], { from: 1, to: [1, 2] }), refused);
    await assert.rejects(shipped.margin(reader.parsePosition("2x2")), { code: "missing" });
    await assert.rejects(shipped.grundyValues(2 ** 20), { code: "missing" });
});
