// Under a stand-in for a browser's translation, every view says what it says without one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { settled, visit, withQuickComputer as prepare } from "./support/browser.js";

/** Runs inside the page. Like Chrome's, it swaps each text for a <font>, and rewrites the labels. */
function translate() {
    const sweep = () => {
        // Where the words change their order, the elements among them are made anew.
        for (const inline of document.querySelectorAll(":is(b, small, sup):not(.moved, :empty)")) {
            if (![...inline.parentNode.childNodes].some((node) => node.data)) continue;
            inline.classList.add("moved");
            inline.replaceWith(inline.cloneNode(true));
        }
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const texts = [];
        while (walker.nextNode()) texts.push(walker.currentNode);
        for (const text of texts) {
            if (!text.data || text.parentNode.closest("font, textarea")) continue;
            const font = document.createElement("font");
            font.textContent = `«${text.data}»`;
            text.replaceWith(font);
        }
        for (const each of document.querySelectorAll(`[aria-label]:not([aria-label^="«"])`))
            each.ariaLabel = `«${each.ariaLabel}»`;
    };
    new MutationObserver(sweep).observe(document.body, { childList: true, subtree: true });
    sweep();
}

/** A selector to press, or a selector and the value to give it. */
async function act(page, step) {
    const [selector, value] = step.split(" := ");
    const control = page.locator(selector).first();
    if (value === undefined) await control.dispatchEvent("click");
    else if (selector.endsWith("select")) await control.selectOption({ index: Number(value) });
    else await control.fill(value);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await settled(page);
    return page.locator("#app").evaluate((app) => {
        const parts = app.querySelectorAll(":scope > :not(.loading)");
        return Array.from(parts, (part) => part.textContent).join();
    });
}

const tool = (place) => `.toolbar > :nth-child(${place})`;
const MOVE = [".tray button:not(.used)", ".cell:not(.placed)"];
const PILES = [".pile[aria-disabled=false]", ".pile:last-child", ".pile:last-child"];
const VISITS = {
    "?position=500/000/000": [
        ...[".tray [value='9']", ".cell:not(.placed)", ".line button", tool(1), tool(1)],
        ...[".field input := 4x", ".field button", tool(3), "select := 2", ".field > div > * := 5"],
        ...[tool(2), ".tray button", ".cell", tool(4), tool(4), "dialog .go"],
    ],
    "?position=2x2&view=play": [
        ...[...MOVE, ...MOVE, tool(1), tool(2), tool(3), tool(4), "dialog select := 3"],
        ...["dialog [type=radio]:not(:checked)", "dialog .go", "nav > :nth-child(2)"],
    ],
    "?coach=card": [".tray [value='4']", ".cell", ...MOVE, ".headline button", tool(3)],
    "?stones=1+0+1+1": [
        ...[...PILES, tool(1), ".chips button", tool(4), "dialog .field input := 1 x"],
        ...["dialog .field input := 1 0", "dialog .go", ...PILES, "nav > button"],
    ],
};

for (const [link, steps] of Object.entries(VISITS)) {
    test(`translated, ${link} shows no old text, and leaves none untranslated`, async (t) => {
        const { page: plain, server } = await visit(t, link, { prepare });
        const { page } = await visit(t, link, { prepare, url: server.url });
        await Promise.all([plain, page].map(settled));
        await page.evaluate(translate);
        for (const step of steps) {
            const [expected, shown] = await Promise.all([act(plain, step), act(page, step)]);
            assert.equal(shown.replace(/[«»]/g, ""), expected, step);
            assert.match(shown, /^(«[^«»]*»|,)+$/, step);
        }
        assert.equal(
            await page.locator("#game:focus").count(),
            await plain.locator("#game:focus").count(),
        );
    });
}
