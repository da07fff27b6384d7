// The two halves of a move, by keys and by touch, in either order.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    PHONE,
    button,
    later,
    linkField,
    numberButton,
    pressKeys,
    status,
    visit,
    withOwnClock,
} from "./support/browser.js";

const FRIENDS = "?position=4x4&opponent=human&view=play";

test("Shift for each digit, as on a French keyboard, makes one number", async (t) => {
    const { page } = await visit(t, FRIENDS, { prepare: withOwnClock });
    await pressKeys(page, "Shift 1 Shift 2 Enter ArrowRight 1 CapsLock 3 Enter");
    assert.equal(linkField(page, "played"), "12,13");
});

test("a number that is typed plays in the chosen cell, once it is whole and free", async (t) => {
    const { page } = await visit(t, FRIENDS, { prepare: withOwnClock });
    const type = async (col, keys) => {
        await later(page);
        await button(page, `Row 2, column ${col}`).click();
        // Safari gives a button no focus at a click.
        await page.evaluate(() => document.activeElement.blur());
        await pressKeys(page, keys);
    };
    await type(1, "1 Backspace 5");
    await type(2, "1");
    await status(page, "Type another digit, or Enter for 1.");
    await later(page);
    await pressKeys(page, "7 2");
    await type(3, "1 2");
    await status(page, "12 is on the board");
    await pressKeys(page, "1 Enter");
    await type(4, "ArrowUp ArrowUp 9");
    assert.equal(linkField(page, "position"), "0,0,0,0/5,12,1,0/0,0,0,0/0,0,0,0");
    await pressKeys(page, "Enter");
    assert.equal(linkField(page, "position"), "0,0,0,9/5,12,1,0/0,0,0,0/0,0,0,0");
});

test("a second tap drops a number, and Set up starts with no cell marked", async (t) => {
    const { page } = await visit(t, FRIENDS, { device: PHONE, prepare: withOwnClock });
    const tap = (control) => later(page).then(() => control.tap());
    const tapTwice = async (control) => {
        for (const count of [1, 0]) {
            await tap(control);
            assert.equal(await page.locator("[aria-pressed=true]").count(), count);
        }
    };
    await tapTwice(numberButton(page, 7));
    await tap(button(page.getByRole("navigation"), "Explore"));
    await tap(button(page, "Set up"));
    const first = page.locator(".set-up .cell:focus");
    assert.equal(await first.evaluate((cell) => getComputedStyle(cell).outlineStyle), "none");
    await tapTwice(numberButton(page, 7));
    await tapTwice(button(page, "Erase"));
});
