// Records, reviews and canonical forms, against the C library's.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { BUILD, SHIPPED, createSearch, diskFolder, mtb, reader } from "./support/build.js";
import {
    BOARDS,
    assertExamples,
    examplesIn,
    samplePositions,
    seeded,
    withSlip,
} from "./support/sample.js";

const { canonical, canonicalOrder, formatGame, formatPosition, parseGame, parsePosition } = reader;
const examples = examplesIn("games.tsv");
const read = (text, board) => formatGame(parseGame(text, board && reader.parseBoard(board)));

test("each example is read, or refused, as the C library does", () => {
    assertExamples(examples, read);
    assert.throws(() => read(`3x3${" ".repeat(4094)}`), /at most 4096 characters/);
});

test("mtb and the reader agree on seeded slips in the examples", () => {
    const below = seeded(2);
    const slipped = examples
        .filter(({ text }) => !/even|4x4/i.test(text))
        .flatMap((example) => Array.from({ length: 8 }, () => example))
        .map(({ text, board }) => ({
            text: withSlip(text, '0123.):  ,;\t\n[]"#?r=', below),
            board,
        }));
    for (const { text, board } of slipped) {
        const options = ["review", "--json", ...(board ? ["--board", board] : []), "--", text];
        const answer = JSON.parse(spawnSync(join(BUILD, "mtb"), options).stdout);
        if (answer.record) assert.equal(read(text, board), answer.record, JSON.stringify(text));
        else assert.throws(() => read(text, board), { code: answer.code }, JSON.stringify(text));
    }
});

test("a game that breaks the rules is not written", () => {
    const game = parseGame("3x3 r1c1=5");
    assert.throws(() => formatGame({ ...game, moves: [...game.moves, ...game.moves] }), /Move 2/);
    assert.throws(() => formatGame({ ...game, handicap: 0.5 }), { code: "bad_input" });
});

test("reviews of random games have every field of mtb's", async () => {
    const tables = new reader.Tables(diskFolder(SHIPPED), { search: createSearch({ workers: 2 }) });
    const below = seeded(3);
    for (const board of ["3x3", "2x3", "3x4", "8x2", "4x4"]) {
        for (const text of samplePositions(board, 6, 4)) {
            const game = {
                start: parsePosition(text),
                handicap: [0, "even", -7][below(3)],
                moves: [],
            };
            for (let position = game.start; reader.toMove(position) && below(20);) {
                const legal = reader.legalMoves(position);
                game.moves.push(legal[below(legal.length)]);
                position = reader.play(position, game.moves.at(-1));
            }
            const fields = Object.entries(await reader.review(tables, game)).map(
                ([name, value]) => [
                    name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
                    name.endsWith("Position") ? formatPosition(value) : value,
                ],
            );
            assert.deepEqual(
                Object.fromEntries(fields),
                JSON.parse(mtb(["review", "--json", formatGame(game)])),
            );
        }
    }
});

test("canonical forms and their orders are mtb's", () => {
    const input = BOARDS.flatMap((board) => samplePositions(board, 20, 5)).join("\n");
    for (const line of mtb(["canon", "--json", "-"], { tables: null, input })) {
        const answer = JSON.parse(line);
        const position = parsePosition(answer.position);
        assert.equal(formatPosition(canonical(position)), answer.canonical);
        assert.deepEqual(canonicalOrder(position), [answer.rows, answer.cols]);
    }
});

test("text in place of a position, a move or a game gets the name of what reads it", async () => {
    const tables = new reader.Tables(diskFolder(SHIPPED));
    const assertNames = (parser, call) =>
        assert.rejects(
            async () => call(),
            { code: "bad_input", message: new RegExp(parser) },
            String(call),
        );
    for (const name of ["ratedMoves", "bestMove", "finalScores", "bestLine", "chooseMove"])
        await assertNames("parsePosition", () => reader[name](tables, "000/000/005", "good"));
    for (const name of [
        "canonical",
        "canonicalOrder",
        "formatPosition",
        "legalMoves",
        "toMove",
        "plyOf",
        "play",
        "indexOf",
    ])
        await assertNames("parsePosition", () => reader[name]("000/000/005"));
    await assertNames("parsePosition", () => tables.margin("3x3"));
    await assertNames("parseMove", () => reader.play(parsePosition("3x3"), "r1c1=5"));
    await assertNames("parseGame", () => reader.review(tables, "3x3 r1c1=5"));
    await assertNames("parseGame", () => formatGame("3x3 r1c1=5"));
});

test("each level plays every move within its slack about equally often, and no other", async (t) => {
    const tables = new reader.Tables(diskFolder(SHIPPED), { search: createSearch({ workers: 1 }) });
    const below = seeded(4);
    t.mock.method(Math, "random", () => below(2 ** 20) / 2 ** 20);
    for (const [text, level, slack] of [
        ["357/640/000", "good", 20],
        ["120/000", "careless", 36],
        ["500/000/001", "random", Infinity],
        ["357/640/000", "perfect", 0],
    ]) {
        const position = parsePosition(text);
        const { margin, moves } = JSON.parse(mtb(["moves", "--json", text], { tables: SHIPPED }));
        const allowed = new Set(
            moves
                .filter((move) => Math.abs(move.margin - margin) <= slack)
                .map((move) => reader.indexOf(reader.play(position, move))),
        );
        const counts = new Map();
        for (let i = 0; i < 60 * allowed.size; i++) {
            const index = reader.indexOf(
                reader.play(position, await reader.chooseMove(tables, position, level)),
            );
            counts.set(index, (counts.get(index) ?? 0) + 1);
        }
        assert.deepEqual(new Set(counts.keys()), allowed, level);
        assert.ok(
            [...counts.values()].every((count) => count > 30 && count < 95),
            level,
        );
    }
    assert.equal(await reader.chooseMove(tables, parsePosition("12/34"), "random"), null);
    await assert.rejects(reader.chooseMove(tables, parsePosition("3x3"), "easy"), {
        code: "bad_input",
    });
});
