// What a small phone must keep in view.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, button, inDialog, linkField, region, settled, visit } from "./support/browser.js";

const device = { ...PHONE, viewport: { width: 375, height: 553 } };

/** Waits until no part of it is behind the headline, or off the screen. */
function uncovered(page, selector) {
    return page.waitForFunction((part) => {
        const boxOf = (name) => document.querySelector(name).getBoundingClientRect();
        return (
            boxOf(part).top >= boxOf(".headline").bottom - 1 && boxOf(part).bottom <= innerHeight
        );
    }, selector);
}

test("a new stone game shows its first piles", async (t) => {
    const { page } = await visit(t, `?stones=${"1+".repeat(14)}1`, { device });
    await inDialog(page, "New game");
    await uncovered(page, ".pile");
});

test("the best line is followed with the board in view", async (t) => {
    const { page } = await visit(t, "?position=8,9,0,0/5,0,0,0/1,0,2,0/3,0,0,0", { device });
    await settled(page);
    await region(page, "Best line").getByRole("button").first().tap();
    await uncovered(page, ".grid");
    await button(page, "Redo").press("Enter");
    assert.equal(linkField(page, "played").split(",").length, 2);
});

test("each figure of the chart lies in the band of the side that is ahead", async (t) => {
    const { page } = await visit(
        t,
        "?position=4x4&after=r1c1=1&after=r2c1=8&after=r2c2=16&after=r3c2=15",
    );
    await page.locator("svg.chart").waitFor();
    const zero = (await page.locator(".chart line").boundingBox()).y;
    assert.ok((await page.locator(".chart .value").count()) > 1);
    for (const label of await page.locator(".chart .value").all()) {
        const { y, height } = await label.boundingBox();
        assert.ok((await label.textContent()).startsWith("+") ? y + height <= zero + 1 : y >= zero);
    }
});

test("Rules opens at the game in view", async (t) => {
    const { page } = await visit(t, "?view=stones", { device: PHONE });
    await page.getByRole("link", { name: "Rules" }).tap();
    const { y } = await page.getByText("Rules of the stone game").boundingBox();
    assert.ok(Math.abs(y) < 20, `they start at ${y}`);
});

test("the chart and its label show together with Undo and Redo", async (t) => {
    const { page } = await visit(t, "?position=826/357/491&played=825349176", { device });
    const label = page.getByText("The number played at each move");
    await label.evaluate((text) => {
        text.scrollIntoView({ block: "end" });
        scrollBy(0, 8);
    });
    for (let step = 0; step < 4; step++) {
        for (const part of [".toolbar", "figure"]) await uncovered(page, part);
        await button(page, "Undo").tap();
        await settled(page);
    }
    await page.getByRole("img", { name: "On show: move 5." }).waitFor();
});
