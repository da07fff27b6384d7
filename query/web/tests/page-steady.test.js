// Nothing moves unasked, and nothing that the visitor does is dropped.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    PHONE,
    button,
    linkField,
    numberButton,
    playMove,
    region,
    settled,
    status,
    visit,
} from "./support/browser.js";
import { askMtb } from "./support/build.js";

const FINISHED = "position=826/357/491&played=825349176";
const pressed = (page) => page.locator("[aria-pressed=true]").allTextContents();

test("the computer waits after a change of view, side, opponent or turns", async (t) => {
    const { page, server } = await visit(t, "");
    for (const [link, control] of [
        ["position=800/000/000&played=8&next=r1c2=2", button(page.getByRole("navigation"), "Play")],
        ["position=800/000/000&played=8", button(page.getByRole("navigation"), "Play")],
        ["view=play", page.getByLabel("Columns, second")],
        ["position=800/000/000&opponent=human&view=play", page.getByLabel("Good")],
        ["stones=1+0+1", page.getByLabel("Computer starts")],
    ]) {
        await page.goto(`${server.url}?${link}`);
        await control.click();
        await status(page, "The computer waits");
        await page.reload();
        await status(page, "The computer waits");
        assert.equal(linkField(page, "next"), new URLSearchParams(link).get("next"));
        await button(page, "Let the computer move").click();
        await status(page, "Your move");
    }
});

test("no setting changes who won", async (t) => {
    const { page, server } = await visit(t, `?${FINISHED}&view=play`);
    for (const label of ["Columns, second", "A friend"]) {
        await page.getByLabel(label).click();
        await page.reload();
        await status(page, "You win by 9");
    }
    await page.goto(`${server.url}?stones=1+0&moved=0.1.1`);
    for (const label of ["Computer starts", "Two people"]) {
        await page.getByLabel(label).click();
        await page.reload();
        await status(page, "You win You took");
    }
});

test("a number chosen while the computer thinks is kept, and none stands in for one that it takes", async (t) => {
    const prepare = (page) => page.clock.install();
    const { page, server } = await visit(t, "", { prepare });
    const { move } = askMtb("best", ["500/000/000"])[0];
    await page.clock.pauseAt(Date.now() + 3_600_000);
    for (const number of [7, move.number]) {
        await page.goto(server.url);
        await playMove(page, { row: 1, col: 1, number: 5 });
        await status(page, "is choosing");
        await numberButton(page, number).click();
        await page.clock.runFor(400);
        await status(page, "Columns played");
        await button(page, "Row 1, column 2").click({ force: true });
        assert.equal(linkField(page, "played"), `5${move.number}${number === 7 ? 7 : ""}`);
    }
});

test("a double click on a move of the best line plays it once", async (t) => {
    const { page } = await visit(t, "?position=3x3");
    await settled(page);
    await region(page, "Best line").getByRole("button").first().hover();
    for (const clickCount of [1, 2]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        await settled(page);
    }
    assert.equal(linkField(page, "played"), "5");
});

test("New game drops a stone move that is half made", async (t) => {
    const { page } = await visit(t, "?view=stones");
    await button(page, "Pile 0:").click();
    assert.equal((await pressed(page)).length, 1);
    await button(page, "New game").click();
    assert.deepEqual(await pressed(page), []);
});

test("the tap that leaves the piles field lands", async (t) => {
    const { page, server } = await visit(t, "", { device: PHONE });
    for (const text of ["1 1 1 1 1 1 1 1 1 1 1 1", "nonsense"]) {
        await page.goto(`${server.url}?stones=1+2&moved=0.1.1`);
        await settled(page);
        const places = () =>
            Promise.all(
                [
                    page.getByLabel("Two people"),
                    button(page, "New game"),
                    button(page, "Pile 0:"),
                ].map((control) => control.boundingBox()),
            );
        const before = await places();
        await page.getByLabel("Sizes of the piles").fill(text);
        await page.getByLabel("Two people").click({ delay: 100 });
        assert.equal(linkField(page, "turns"), "friends");
        assert.equal(linkField(page, "stones"), text === "nonsense" ? "1 2" : text);
        assert.deepEqual(await places(), before);
    }
});

test("Make it even evens the position on screen", async (t) => {
    const { page } = await visit(t, "?position=000/000/019&played=91");
    await button(page, "Make it even").click();
    await status(page, "A draw with perfect play");
    assert.equal(linkField(page, "handicap"), "-1");
});

test("arrows work on arrival and stop at the edge, and the focus is never dropped", async (t) => {
    const { page } = await visit(t, "?position=100/000/000");
    const focus = () =>
        page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.tagName);
    await settled(page);
    for (const [key, cell] of [
        ["ArrowDown", "1, column 2"],
        ["ArrowRight", "1, column 3"],
        ["ArrowRight", "1, column 3"],
        ["ArrowDown", "2, column 3"],
    ]) {
        await page.keyboard.press(key);
        assert.match(await focus(), new RegExp(`^Row ${cell}`));
    }
    await region(page, "Best line").getByRole("button").last().press("Enter");
    await status(page, "Columns wins by 33");
    assert.equal(await focus(), "Game");
});

test("on a phone, a jump to a move brings the board into view", async (t) => {
    const { page } = await visit(t, `?${FINISHED}&view=play`, { device: PHONE });
    await region(page, "Move by move").getByRole("button").last().tap();
    await page.waitForFunction(
        () => document.querySelector(".grid").getBoundingClientRect().top >= 0,
    );
    await page
        .getByRole("img", { name: `On show: move ${linkField(page, "played").length}.` })
        .waitFor();
});
