// The coach, which teaches the card that wins 3x3.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, button, linkField, playMove, region, status, visit } from "./support/browser.js";
import { ROOT, pageModule, reader } from "./support/build.js";

const { CASES, advise } = await pageModule("matrix/coach.ts");

test("the manual and its picture have the card in the page's words", () => {
    for (const name of ["card.svg", "results.md"]) {
        const text = readFileSync(join(ROOT, "docs", name), "utf8").replace(/(<[^>]*>|\s)+/g, " ");
        for (const rule of Object.values(CASES).flatMap(Object.values))
            assert.ok(text.includes(rule), `${name} lacks "${rule}"`);
    }
});

test("the coach's moves win against every reply, wherever the 4 is", () => {
    let least = Infinity;
    const follow = (game, seen) => {
        const [a, b, c, d, e, f, g, h, i] = game.at(-1).cells;
        if (game.length === 10)
            least = Math.min(
                least,
                a * b * c + d * e * f + g * h * i - a * d * g - b * e * h - c * f * i,
            );
        for (const reply of reader.legalMoves(game.at(-1))) {
            const answered = [...game, reader.play(game.at(-1), reply)];
            const after = reader.play(answered.at(-1), advise(answered).move);
            // After one opening, the order in which the pairs were filled makes no difference.
            const known = seen ?? new Set();
            if (known.has(after.cells.join())) continue;
            follow([...answered, after], known.add(after.cells.join()));
        }
    };
    const empty = reader.parsePosition("3x3");
    for (const move of reader.legalMoves(empty).filter(({ number }) => number === 4))
        follow([empty, reader.play(empty, move)]);
    assert.equal(least, 6);
});

test("the coach's opponent leads to each case of the card", async (t) => {
    const { page, server } = await visit(t, "");
    for (const [name, roll] of Object.entries({ A: 0.1, B: 0.5, C: 0.9 })) {
        await page.goto(`${server.url}?coach=card`);
        await page.evaluate((fixed) => (Math.random = () => fixed), roll);
        await playMove(page, { row: 1, col: 1, number: 4 });
        await status(page, `Case ${name}`);
    }
});

test("a coached game is won by doing what it says, after a slip that is undone", async (t) => {
    const { page } = await visit(t, "", { device: PHONE });
    await status(page, "Your move");
    await page.getByText("How to win 3x3 by hand", { exact: true }).tap();
    assert.deepEqual(await page.getByRole("img", { name: "An example" }).allTextContents(), [
        "469○□△○□△",
        "4○○□6□△3△",
        "4○○1□△9△□",
    ]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    await button(page, "Play a coached game").press("Enter");
    await status(page, "write 4 in any cell");
    await playMove(page, { row: 2, col: 3, number: 5 });
    await status(page, "You have left the card");
    await button(page, "Undo that").tap();
    await playMove(page, { row: 2, col: 3, number: 4 });
    for (let turn = 0; turn < 4; turn++) {
        await status(page, turn ? /Your move.*Cells pair.*Mirror/ : /Your move.*Case [ABC]/);
        if (turn === 1) {
            assert.equal(await button(page, /empty, (circle|square|triangle)/).count(), 5);
            assert.equal(new Set(await page.locator(".tray small").allTextContents()).size, 3);
        }
        const said = /(\d) in row (\d), column (\d)/.exec(
            await page.getByRole("status").textContent(),
        );
        await playMove(page, { number: said[1], row: said[2], col: said[3] });
    }
    await status(page, "You win");
    await page.reload();
    await page.getByText("You followed the card").waitFor();
    assert.equal(await region(page, "Move by move").getByRole("button").count(), 0);
    await button(page, "Play without the coach").tap();
    await status(page, "Your move, as Rows Choose a number and a cell.");
    assert.equal(linkField(page, "coach"), null);
    assert.ok(await page.getByText("Write 4 in any cell.").isVisible());
});

test("a coached game that left the card is reviewed as any other game is", async (t) => {
    const link = "?position=496/135/872&played=469182357&view=play";
    const { page, server } = await visit(t, link);
    const story = async () => {
        await page.locator("svg.chart").waitFor();
        return region(page, "Move by move").textContent();
    };
    const plain = await story();
    assert.match(plain, /The costliest was/);
    await page.goto(`${server.url}${link}&coach=card`);
    const parts = (await story()).split(/You left the card with .*?\. |, by the card/);
    assert.ok(parts.length > 2);
    assert.equal(parts.join(""), plain);
});
