// Bad links and bad tables: the page says what is wrong, in plain text, and shows no number for it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, linkField, playMove, status, visit } from "./support/browser.js";
import { answerWith, siteFile } from "./support/server.js";

const PLY_2 = "/tables/3x3/ply-02.mtb";

async function assertAlert(page, expected) {
    const alert = page.getByRole("alert").first();
    const text = await alert.textContent();
    assert.ok(text.includes(expected), `"${text}" lacks "${expected}"`);
    assert.equal(await alert.locator("*").count(), 0);
}

function flipped(path) {
    const bytes = siteFile(path);
    bytes[bytes.length - 9] ^= 1;
    return answerWith(200, bytes);
}

test("a malformed link gets a message and no game", async (t) => {
    const { page, server } = await visit(t, "");
    const links = {
        "position=550/000/000": "5 is on the board twice",
        "position=00/000": "The rows differ",
        "position=": "The position is empty",
        "position=%E0%A4%A": "is not a number",
        "position=4x4": "plays 3x3, not 4x4",
        "position=3x3&position=000000005": "more than once",
        "position=000000005&played=55": "not each on the board once",
        "position=000000005&played=0": "not each on the board once",
        "position=000000005&after=r3c3=1": "is taken",
        "handicap=1000": "A handicap is",
        "opponent=constructor": "is one of perfect",
        "stones=1+-2": "A pile has",
        "stones=1000001": "A pile has",
        [`stones=${"1+".repeat(24)}`]: "1 to 23 piles",
    };
    for (const [link, message] of Object.entries(links)) {
        await page.goto(`${server.url}?${link}`);
        await assertAlert(page, message);
        assert.equal(await page.getByRole("region", { name: "Game" }).count(), 0, link);
    }
    await button(page, "Start a new game").click();
    await status(page, "Your move");
});

test("markup in a link stays text", async (t) => {
    const { page, server } = await visit(t, "");
    const markup = "<img src=x onerror=alert(1)>";
    for (const name of ["position", "board", "played", "after", "view", "handicap", "stones"]) {
        await page.goto(`${server.url}?${name}=${encodeURIComponent(markup)}`);
        await assertAlert(page, name === "position" || name === "stones" ? "<" : markup);
        assert.equal(await page.locator("main img").count(), 0, name);
    }
});

test("a refused setting says why, and changes nothing", async (t) => {
    const { page } = await visit(t, "?stones=1+2");
    await page.getByLabel("Sizes of the piles").fill("1 <b>2</b>");
    await page.keyboard.press("Enter");
    await assertAlert(page, "<b>2</b>");
    assert.equal(linkField(page, "stones"), "1 2");
});

for (const [message, handler] of [
    ["is damaged", flipped(PLY_2)],
    ["is missing", answerWith(404)],
    ["is not an mtb table", answerWith(200, "<h1>Welcome</h1>")],
    ["is the wrong table", answerWith(200, siteFile("/tables/3x3/ply-03.mtb"))],
]) {
    test(`Explore shows no margin when a table ${message}`, async (t) => {
        const overrides = { [PLY_2]: handler };
        const { page } = await visit(t, "?position=000/000/005", { overrides });
        await assertAlert(page, `3x3/ply-02.mtb ${message}`);
        assert.doesNotMatch(await page.getByRole("main").textContent(), /[+−]\d|wins|Final scores/);

        delete overrides[PLY_2];
        await button(page, "Try again").click();
        await status(page, "Rows wins by 40");
    });
}

test("the computer does not move on a damaged table", async (t) => {
    const { page } = await visit(t, "", { overrides: { [PLY_2]: flipped(PLY_2) } });
    await playMove(page, { row: 1, col: 1, number: 5 });
    await assertAlert(page, "is damaged");
    assert.equal(linkField(page, "position"), "500/000/000");
});

test("a damaged stone table gives no Grundy value", async (t) => {
    const path = "/tables/stones.mtb";
    const { page } = await visit(t, "?stones=1+0+5", { overrides: { [path]: flipped(path) } });
    await assertAlert(page, "stones.mtb is damaged");
    assert.doesNotMatch(await page.getByRole("main").textContent(), /g =|Grundy value/);
});
