// Links and fields that are written by hand.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, pageModule, reader } from "./support/build.js";

const { readLink } = await pageModule("link.ts");
const { parsePiles } = await pageModule("fields.ts");
const { movesBetween } = await pageModule("stones/moves.ts");

test("the manual's links open, and so does each example of a field, beside the others", () => {
    const manual = readFileSync(join(ROOT, "docs/web.md"), "utf8");
    const rows = /^\| Field \| Example .*?\n\n/ms.exec(manual)[0].trim().split("\n").slice(2);
    const codesIn = (cell) => cell.match(/(?<=^ `|, `)[^`]+/g);
    const examples = rows.flatMap((row) => {
        const [names, values] = row.split("|").slice(1, 3).map(codesIn);
        return names.map((name) => [name, values.map((value) => `${name}=${value}`)]);
    });
    const { coach, position, ...others } = Object.fromEntries(examples);
    const firsts = (but) =>
        Object.entries(others).flatMap(([name, [first]]) => (name === but ? [] : first));
    // A coached game, and another position, go with no other example.
    const links = [...manual.match(/(?<=:8080\/\?)\S+/g), ...coach, ...position];
    for (const [name, fields] of Object.entries(others))
        links.push(...fields.map((field) => [position[0], field, ...firsts(name)].join("&")));
    assert.ok(links.length > 25);
    for (const link of links) {
        const { refusals, unknown } = readLink(link);
        assert.deepEqual([...refusals, ...unknown.keys()], [], link);
    }
});

test("a board's fields go together, whichever of them have the prefix", () => {
    for (const link of [
        "?game-position=000/000/005&handicap=40",
        "?position=000/000/005&explore-handicap=40",
        "?explore-position=000/000/005&handicap=40",
    ]) {
        const { state, refusals, unknown } = readLink(link);
        const { matrix, handicap } = state.study ?? state.game;
        assert.deepEqual(
            [reader.formatPosition(matrix.positions[0]), handicap, refusals, unknown.size],
            ["000/000/005", 40, [], 0],
            link,
        );
    }
    assert.match(readLink("?position=3x3&explore-position=4x4").refusals[0], /is given too/);
});

test("folded piles must follow from the start", () => {
    for (const folded of ["650+350+350", "7+7+9+8", "9+7+7+7", "6+7+7+9"])
        assert.match(readLink(`?stones=7+7+7+7&folded=${folded}`).refusals[0], /No even count/);
    assert.deepEqual(readLink("?stones=7+7+7+7&folded=5+7+9+9").refusals, []);
});

test("the count of moves between piles is the one that play finds", () => {
    const start = [1, 0, 2, 1];
    const reached = new Map([[start.join(), 0]]);
    for (const [text, count] of reached)
        for (let from = 0; from < 3; from++)
            for (let j = from + 1; j < 4; j++)
                for (let k = j; k < 4; k++) {
                    const piles = text.split(",").map(Number);
                    if (piles[from] > 0)
                        reached.set(
                            reader.playStones(piles, { from, to: [j, k] }).join(),
                            count + 1,
                        );
                }
    for (let digits = 0; digits < 16 ** 4; digits++) {
        const piles = [0, 4, 8, 12].map((shift) => (digits >> shift) & 15);
        assert.equal(movesBetween(start, piles), reached.get(piles.join()), piles.join());
    }
});

test("piles may end with a comma, but not lack a size", () => {
    assert.deepEqual(parsePiles("1, 0, 1,"), [1, 0, 1]);
    assert.throws(() => parsePiles("1,,1"), /A size is missing/);
});

test("piles may be a program's list, and a doubtful comma gets both readings", () => {
    for (const text of ["[1,0,1,100]", " [1, 0, 1, 100]\n", "(1, 0, 1, 100,)", "[1 0 1 100]"])
        assert.deepEqual(parsePiles(text), [1, 0, 1, 100], text);
    assert.deepEqual(parsePiles("[2,100]"), [2, 100]);
    assert.throws(() => parsePiles("2,100"), /Write 2100 for one, or 2 100 for two/);
    for (const text of ["[]", "[1,2", "1,2]", "[1,2)", "[1,,2]", "[1,000]", "[2,100 5]", "[1] [2]"])
        assert.throws(() => parsePiles(text), { code: "bad_input" }, text);
});
