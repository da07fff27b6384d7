// The numbers that Explore shows, and the links that lead to them.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    button,
    linkField,
    playMove,
    region,
    settled,
    signed,
    status,
    visit,
} from "./support/browser.js";
import { askMtb, mtb, reader } from "./support/build.js";
import { samplePositions } from "./support/sample.js";

test("the page's best moves and final scores equal mtb best", async (t) => {
    const { page, server } = await visit(t, "");
    const unfinished = askMtb("best", samplePositions("3x3", 20, 5)).filter(
        (answer) => answer.move,
    );
    assert.equal(unfinished.length, 18);
    for (const { position, move, first_score: first, second_score: second } of unfinished) {
        await page.goto(`${server.url}?position=${position}`);
        const line = region(page, "Best line");
        assert.equal(
            await line.getByText("Final scores").textContent(),
            `Final scores: Rows ${first}, Columns ${second}.`,
            position,
        );
        assert.equal(
            await line.getByRole("code").first().textContent(),
            reader.formatMove(move),
            position,
        );
    }
});

test("the heat map shows each number's margin in each cell, less the handicap", async (t) => {
    const position = "070/002/409";
    const { page } = await visit(t, `?position=${position}&handicap=7`);
    await settled(page);
    const { moves, margin: bestMargin } = JSON.parse(mtb(["moves", "--json", position]));
    assert.equal(moves.length, 25);
    for (const { row, col, number, margin } of moves) {
        await page.keyboard.press(String(number));
        const shown = await button(page, `Row ${row}, column ${col}:`).textContent();
        assert.equal(shown, signed(margin - 7) + (margin === bestMargin ? "★ perfect" : ""));
    }
});

test("a shared link brings back the game, with its moves to undo and redo", async (t) => {
    const { page: sender } = await visit(t, "?view=explore&handicap=-5");
    await playMove(sender, { row: 3, col: 3, number: 5 });
    await playMove(sender, { row: 1, col: 2, number: 1 });
    const link = new URL(sender.url()).search;
    assert.equal(
        link,
        "?position=010/000/005&played=51&handicap=-5&game-position=000/000/000&game-handicap=-5",
    );

    const { page } = await visit(t, link);
    await status(page, `Rows wins by ${askMtb("score", ["010/000/005"])[0].margin + 5} with`);
    await button(page, "Undo").click();
    assert.equal(linkField(page, "position"), "000/000/005");
    await status(page, "Rows gets a handicap of 5.");
    await button(page, "Redo").click();
    assert.equal(linkField(page, "position"), "010/000/005");
    await region(page, "Best line").getByRole("button").last().click();
    assert.equal(linkField(page, "played").length, 9);
});

test("a link with one board gives it to both views", async (t) => {
    const board = "position=0,0,1,0/0,0,0,0/0,0,0,0&played=1";
    const { page, server } = await visit(t, `?${board}&opponent=good&side=second&handicap=2338`);
    await button(page.getByRole("navigation"), "Play").click();
    assert.equal(
        new URL(page.url()).search,
        `?${board}&handicap=2338&opponent=good&side=second&view=play`,
    );

    for (const link of [
        "game-position=000/000/005",
        "explore-position=000/000/005",
        "view=explore&game-position=000/000/005",
        "after=r3c3=5",
    ]) {
        await page.goto(`${server.url}?${link}`);
        await status(page, "Rows wins by 40 with perfect play");
        assert.equal(new URL(page.url()).searchParams.has("game-position"), false, link);
        assert.equal(linkField(page, "position"), "000/000/005", link);
    }
});

test("a link may use any of the command line's notations", async (t) => {
    const { page, server } = await visit(t, "");
    for (const link of [
        "position=000000005",
        "position=.../.../..5",
        "position=000 000 005",
        "position=[[0,0,0],[0,0,0],[0,0,5]]",
        "position=000%0A000%0A005",
        "position=3x3&after=r3c3=5",
        "board=3x3&position=0;0;0;0;0;0;0;0;5",
    ]) {
        await page.goto(`${server.url}?${link}`);
        await status(page, "Rows wins by 40 with perfect play");
        assert.equal(linkField(page, "position"), "000/000/005", link);
    }
});

test("while an answer is late, the last position's numbers are gone", async (t) => {
    const neverAnswer = () => {};
    const { page } = await visit(t, "?position=3x3", {
        overrides: { "/tables/3x3/ply-02.mtb": neverAnswer },
    });
    await status(page, "with perfect play");
    await playMove(page, { row: 1, col: 1, number: 1 });
    await status(page, "Columns to move");
    assert.equal(await page.locator(".heat, .tray small").count(), 0);
});

test("the tray stars the numbers that have a perfect move", async (t) => {
    const { page } = await visit(t, "?position=2x8");
    await settled(page);
    const starred = await page.locator(".tray button:has(sup)").allTextContents();
    assert.deepEqual(
        starred.map((text) => parseInt(text)),
        [3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
    );
});

test("the best line's scores add up to the margin, with the handicap", async (t) => {
    const { page } = await visit(t, "?position=3x3&handicap=50");
    await status(page, "Columns wins by 10");
    await page.getByText("Final scores: Rows 406, Columns 366 + a handicap of 50 = 416.").waitFor();
});
