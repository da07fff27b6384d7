// Nothing moves unasked, and nothing that the visitor does is dropped.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    PHONE,
    assertInView,
    button,
    endPause,
    inDialog,
    later,
    linkField,
    numberButton,
    playMove,
    region,
    settled,
    status,
    visit,
    withHeldPause,
    withOwnClock,
} from "./support/browser.js";
import { askMtb } from "./support/build.js";

const FINISHED = "position=826/357/491&played=825349176";

const pressed = (page) => page.locator("[aria-pressed=true]").allTextContents();

test("the computer plays again the move that Redo holds for it, and pushes nothing down", async (t) => {
    const { page, server } = await visit(t, "", { device: PHONE, prepare: withHeldPause });
    for (const [link, field, rest] of [
        ["position=800/000/000&played=8&next=r1c2=2,r1c3=1&view=play", "next", "r1c3=1"],
        ["stones=1+0+1&turns=computer&undone=0.1.2,1.2.2", "undone", "1.2.2"],
    ]) {
        await page.goto(`${server.url}?${link}`);
        const place = () => page.locator(".grid, .piles").boundingBox();
        const before = await place();
        await endPause(page);
        await status(page, "Your move");
        assert.equal(linkField(page, field), rest);
        assert.equal((await place()).y, before.y, link);
    }
});

test("nothing changes a game's terms, and a rematch keeps them", async (t) => {
    const { page } = await visit(t, `?${FINISHED}&handicap=2&opponent=good&view=play`);
    await button(page, "New game").click();
    await page.getByLabel("Columns, second").click();
    await button(page, "Make it even").click();
    await page.keyboard.press("Escape");
    await button(page.getByRole("navigation"), "Explore").click();
    await button(page, "Make it even").click();
    await status(page, "A draw");
    await button(page.getByRole("navigation"), "Play").click();
    await page.reload();
    await status(page, "You win by 7");
    await button(page, "Rematch").click();
    assert.equal(
        new URL(page.url()).search,
        "?position=000/000/000&handicap=2&opponent=good&view=play",
    );
});

test("after a new game starts, the keys are the board's", async (t) => {
    const { page } = await visit(t, "?opponent=human");
    await inDialog(page, "New game", (dialog) => dialog.locator("select").selectOption("4x4"));
    await page.locator("[aria-label=Game]:focus").waitFor();
    for (const key of ["3", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    assert.equal(linkField(page, "position"), "0,0,0,0/3,0,0,0/0,0,0,0/0,0,0,0");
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

test("steady presses on the first move of the best line each play one, and nothing scrolls", async (t) => {
    const { page } = await visit(t, "?position=3x3", { prepare: withOwnClock });
    await settled(page);
    const first = region(page, "Best line").getByRole("button").first();
    await first.hover();
    const before = await first.boundingBox();
    for (const clickCount of [1, 2, 3]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        await settled(page);
        await later(page, 510);
    }
    assert.equal(linkField(page, "played").length, 3);
    assert.deepEqual(await first.boundingBox(), before);
});

test("a second tap does not press what the first brought under it", async (t) => {
    const { page, server } = await visit(t, "", {
        device: { ...PHONE, viewport: { width: 390, height: 720 } },
        prepare: withOwnClock,
    });
    const tapTwice = async (control) => {
        await settled(page);
        await later(page);
        await control.scrollIntoViewIfNeeded();
        const { x, y, width, height } = await control.boundingBox();
        await page.touchscreen.tap(x + width / 2, y + height / 2);
        await page.waitForTimeout(170); // for the page to change
        await later(page, 490);
        await page.touchscreen.tap(x + width / 2, y + height / 2);
    };
    await page.goto(`${server.url}?position=2x8&after=r1c1=5&opponent=human&view=play`);
    await tapTwice(button(page, "New game"));
    await tapTwice(button(page, "Cancel"));
    assert.equal(linkField(page, "played"), "5");

    await page.goto(`${server.url}?position=3x3`);
    await tapTwice(region(page, "Best line").getByRole("button").nth(2));
    assert.equal(linkField(page, "played").length, 3);
    await tapTwice(button(page, "Undo"));
    assert.equal(linkField(page, "played").length, 1);

    await page.goto(`${server.url}?stones=1+1+1+0&turns=friends`);
    await tapTwice(region(page, "Winning moves").getByRole("button").first());
    assert.equal(linkField(page, "moved").split(",").length, 1);
});

test("one key follows the best line, or the stone hints, and the win is in view", async (t) => {
    const { page, server } = await visit(t, "?position=3x3", {
        device: { ...PHONE, viewport: { width: 320, height: 480 } },
    });
    await region(page, "Best line").getByRole("button").first().focus();
    for (let move = 0; move < 9; move++) {
        await settled(page);
        await page.keyboard.press("Enter");
    }
    await status(page, "Rows wins by 40");
    await page.goto(`${server.url}?stones=1+0+1+100`);
    await region(page, "Winning moves").getByRole("button").first().focus();
    do {
        await settled(page);
        await page.keyboard.press("Enter");
    } while (!(await page.getByRole("status").textContent()).includes("You win"));
    await assertInView(page.getByText("You win", { exact: true }));
});

test("Escape and Rematch drop a move that is half made", async (t) => {
    const { page } = await visit(t, "?view=stones");
    for (const drop of [
        () => page.keyboard.press("Escape"),
        () => button(page, "Rematch").click(),
    ]) {
        await button(page, "Pile 0:").click();
        assert.equal((await pressed(page)).length, 1);
        await drop();
        assert.deepEqual(await pressed(page), []);
    }
});

test("the keys play only what was typed", async (t) => {
    const { page } = await visit(t, "?position=12,0,0,0/0,0,0,0/0,0,0,0&opponent=human&view=play", {
        prepare: withOwnClock,
    });
    await button(page, "Row 3, column 3").focus();
    for (const key of ["1", "2", "Enter"]) await page.keyboard.press(key);
    await status(page, "12 is on the board");
    assert.equal(linkField(page, "played"), null);
    await page.keyboard.press("1");
    await button(page, "Row 2, column 2").click();
    await page.keyboard.press("2");
    await button(page, "Row 2, column 3").click();
    assert.equal(linkField(page, "played"), "1,2");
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

test("on a phone, a double tap on a mistake brings the board into view, and plays nothing", async (t) => {
    const { page } = await visit(t, `?${FINISHED}&view=play`, {
        device: PHONE,
        prepare: withOwnClock,
    });
    await assertInView(button(page, "See the review"));
    await button(page, "See the review").tap();
    const mistake = region(page, "Move by move").getByRole("button").last();
    await mistake.scrollIntoViewIfNeeded();
    const { x, y } = await mistake.boundingBox();
    await later(page);
    await page.touchscreen.tap(x + 20, y + 20);
    const played = linkField(page, "played");
    await page.touchscreen.tap(x + 20, y + 20);
    assert.equal(linkField(page, "played"), played);
    await page.waitForFunction(
        () => document.querySelector(".grid").getBoundingClientRect().top >= 0,
    );
    await page
        .getByRole("img", { name: `On show: move ${linkField(page, "played").length}.` })
        .waitFor();
});
