// Bad links and bad tables: the page says what is wrong, in plain text, and shows no number for it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
    PHONE,
    assertAlert,
    assertInView,
    button,
    inDialog,
    linkField,
    playMove,
    status,
    visit,
} from "./support/browser.js";
import { askMtb, generate } from "./support/build.js";
import { answerWith, cacheable, siteFile } from "./support/server.js";

const PLY_2 = "/tables/3x3/ply-02.mtb";

const [NO_TABLES, NO_CONNECTION] = ["tables on this site could not be used", "connection failed"];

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
        "position=5x5": "at most 16 cells",
        "next=r1c1=5,r1c1=6": "is taken",
        "stones=1+000+000": "more or fewer piles",
        "stones=1,200": "more or fewer piles",
        "moved=0.1.2": "piles are missing",
        "stones=1+0&moved=1.1.1": "A move takes",
        "stones=1+0&undone=0.1": "is not a stone move",
        "position=3x3&position=000000005": "more than once",
        "position=000000005&played=55": "not each on the board once",
        "position=000000005&played=0": "not each on the board once",
        "position=000000005&after=r3c3=1": "is taken",
        "handicap=1000000001": "A handicap is",
        "opponent=constructor": "is one of perfect",
        "stones=1+-2": "A pile has",
        "stones=1000001": "A pile has",
        [`stones=${"1+".repeat(24)}`]: "1 to 23 piles",
    };
    for (const [link, message] of Object.entries(links)) {
        await page.goto(`${server.url}?${link}`);
        await assertAlert(page, message);
        assert.ok(
            [...new URLSearchParams(link).keys()].includes(
                /field “(.*?)”/.exec(await page.getByRole("alert").textContent())[1],
            ),
            link,
        );
        assert.equal(await page.getByRole("region", { name: "Game" }).count(), 0, link);
    }
    await button(page, "without that field").click();
    await button(page, "Pile 0:").waitFor();
});

test("every wrong field is named, and no move is played on other piles or cells than its own", async (t) => {
    const link = "?stones=1+x+1+100&moved=0.2.3&position=4x&after=r1c1=5&side=both&handicap=7";
    const { page } = await visit(t, link);
    const named = (await page.getByRole("alert").textContent()).match(/(?<=field “)\w+/g);
    assert.deepEqual(named, ["position", "after", "side", "stones", "moved"]);
    await button(page, "without those fields").click();
    assert.equal(new URL(page.url()).search, "?position=000/000/000&handicap=7&stones=1+2+1+3+0");
});

test("markup in a link stays text", async (t) => {
    const { page, server } = await visit(t, "");
    const markup = "<img src=x onerror=alert(1)>";
    for (const name of [
        "position",
        "board",
        "played",
        "after",
        "view",
        "handicap",
        "stones",
        "next",
        "stones=1+1&moved",
        "folded",
    ]) {
        await page.goto(`${server.url}?${name}=${encodeURIComponent(markup)}`);
        await assertAlert(page, /position|stones|folded/.test(name) ? "<" : markup);
        assert.equal(await page.locator("main img").count(), 0, name);
    }
});

test("a refused setting says why, and changes nothing", async (t) => {
    const { page } = await visit(t, "?stones=1+2");
    await button(page, "New game").click();
    await page.getByLabel("Sizes of the piles").fill("1 <b>2</b>");
    await page.keyboard.press("Enter");
    await assertAlert(page, "<b>2</b>");
    assert.equal(linkField(page, "stones"), "1 2");
});

for (const [message, handler] of [
    ["is damaged", flipped(PLY_2)],
    ["is missing", answerWith(404)],
    ["is not an mtb table", answerWith(200, "Welcome")],
    ["is the wrong table", answerWith(200, siteFile("/tables/3x3/ply-03.mtb"))],
]) {
    test(`Explore shows no margin when a table ${message}`, async (t) => {
        const overrides = { [PLY_2]: handler };
        const { page, logged } = await visit(t, "?position=000/000/005", { overrides });
        await assertAlert(page, NO_TABLES);
        assert.match(logged.join(), new RegExp(`3x3/ply-02.mtb ${message}`));
        assert.doesNotMatch(await page.getByRole("main").textContent(), /[+−]\d|wins|Final scores/);

        delete overrides[PLY_2];
        await button(page, "Try again").click();
        await status(page, "Rows wins by 40");
    });
}

test("the computer does not move on a damaged table", async (t) => {
    const { page } = await visit(t, "", { overrides: { [PLY_2]: flipped(PLY_2) } });
    await playMove(page, { row: 1, col: 1, number: 5 });
    await assertAlert(page, NO_TABLES);
    assert.equal(linkField(page, "position"), "500/000/000");
});

test("a damaged stone table gives no Grundy value", async (t) => {
    const path = "/tables/stones.mtb";
    const { page } = await visit(t, "?stones=1+0+5", { overrides: { [path]: flipped(path) } });
    await assertAlert(page, NO_TABLES);
    assert.doesNotMatch(await page.getByRole("main").textContent(), /g =|Grundy value/);
});

test("an unknown field is named, above what the rest of the link gives, and the link stays", async (t) => {
    const link = "?postion=000/000/019&handicap=7&<b>=1&computer=waits";
    const { page, server } = await visit(t, link);
    await assertAlert(page, "“postion” or “<b>” or “computer”");
    await status(page, "Your move");
    await page.getByText("Columns gets a handicap of 7.").waitFor();
    assert.equal(decodeURI(page.url()), server.url + link);
    await playMove(page, { row: 1, col: 1, number: 5 });
    assert.equal(await page.getByRole("alert").count(), 0);
    await page.goBack();
    await assertAlert(page, "postion");
});

test("tracking fields get no notice, and fields after a # get one that leads on", async (t) => {
    const { page, server } = await visit(t, "?position=000/000/005&fbclid=1&utm_source=x");
    await status(page, "Rows wins by 40");
    assert.equal(await page.getByRole("alert").count(), 0);
    await page.goto(`${server.url}#position=000/000/019`);
    await assertAlert(page, "after a “#”");
    await button(page, "Open it that way").click();
    await status(page, "Columns wins by 1");
});

test("a request for the worker that hangs does not spoil a reload", async (t) => {
    const overrides = {};
    const hung = new Promise((resolve) => (overrides["/browser-worker.js?"] = resolve));
    const { page } = await visit(t, "?position=2x3", { overrides });
    await hung;
    delete overrides["/browser-worker.js?"];
    await page.reload();
    await status(page, "Rows wins by 19");
});

test("fields take what the page prints, and an error goes when its cause does", async (t) => {
    const { page } = await visit(t, "?view=explore");
    const enter = async (label, text) => {
        await page.getByLabel(label).fill(text);
        await page.keyboard.press("Enter");
    };
    for (const [text, value] of [
        ["+40", "40"],
        ["−40", "-40"],
        ["−1,034", "-1034"],
        [" 40 ", "40"],
    ]) {
        await enter("Handicap", text);
        assert.equal(linkField(page, "handicap"), value);
    }
    await enter("Handicap", "4,0");
    await assertAlert(page, "A handicap is");
    await button(page, "Make it even").click(); // which it already is
    await page.getByText("Columns gets a handicap of 40. “Make it even”").waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.equal(await page.getByLabel("Handicap").inputValue(), "40");

    await button(page, "Stones").click();
    for (const [text, value] of [
        ["1,000,000", "1000000"],
        ["1, 0, 1,000", "1 0 1000"],
        ["1,0,1,100", "1 0 1 100"],
        ["1+2", "1 2"],
    ]) {
        await inDialog(page, "New game", () => page.getByLabel("Sizes of the piles").fill(text));
        assert.equal(linkField(page, "stones"), value);
    }
    await button(page, "New game").click();
    await page.getByLabel("Sizes of the piles").fill("1,234,567");
    await page.getByText("3 piles: 1 · 234 · 567").waitFor();
    for (const text of ["1 000 000", "1,200", "1,0,1,000"]) {
        await enter("Sizes of the piles", text);
        await assertAlert(page, "more or fewer piles");
    }
    await page.keyboard.press("Backspace");
    assert.equal(await page.getByRole("alert").count(), 0);
});

for (const path of [PLY_2, "/search.wasm", "/browser-worker.js?"]) {
    test(`a request for ${path} that hangs times out, and can be tried again`, async (t) => {
        const asked = {};
        const hung = new Promise((resolve) => (asked[path] = resolve));
        const prepare = (page) => page.clock.install();
        const { page, logged } = await visit(t, "?position=000/000/005", {
            overrides: asked,
            prepare,
        });
        await Promise.all([hung, status(page, "with perfect play")]);
        await page.clock.fastForward(16_000);
        await assertAlert(page, NO_CONNECTION);
        assert.match(
            logged.join(),
            path.includes("worker") ? /did not start in time/ : /timed out/,
        );
        delete asked[path];
        await button(page, "Try again").click();
        await page.getByText("Final scores: Rows 406, Columns 366.").waitFor();
    });
}

for (const name of ["XXH3", "zstd"]) {
    test(`a failed start of ${name} is not remembered`, async (t) => {
        const prepare = (page) =>
            page.addInitScript((isZstd) => {
                const { instantiate } = WebAssembly;
                WebAssembly.instantiate = (source, imports) =>
                    !window.mended &&
                    "emscripten_notify_memory_growth" in (imports?.env ?? {}) === isZstd
                        ? Promise.reject(new Error("no memory"))
                        : instantiate(source, imports);
            }, name === "zstd");
        const { page, logged } = await visit(t, "?position=000/000/005", { prepare });
        await page.getByRole("alert").waitFor();
        assert.match(logged.join(), /no memory/);
        await page.evaluate(() => (window.mended = true));
        await button(page, "Try again").click();
        await status(page, "Rows wins by 40");
    });
}

test("without WebAssembly the page says so, from a table or from the search", async (t) => {
    const prepare = (page) => page.addInitScript(() => delete window.WebAssembly);
    const { page, server } = await visit(t, "", { prepare });
    for (const link of ["position=3x3", "position=2x2", "side=second", "view=stones"]) {
        await page.goto(`${server.url}?${link}`);
        await assertAlert(page, "WebAssembly could not start");
    }
});

test("without its script the page says so, above the rules", async (t) => {
    const { page } = await visit(t, "", {
        device: PHONE,
        overrides: { "/main.js": answerWith(503) },
    });
    await assertInView(page.getByText("reload the page"));
    await assertInView(page.getByRole("heading", { name: "Rules of the matrix game" }));
});

test("offline, the dialogs open and two friends get their scores", async (t) => {
    const { page } = await visit(
        t,
        "?position=826/357/490&played=82534976&opponent=human&view=play",
    );
    await page.context().setOffline(true);
    await playMove(page, { row: 3, col: 3, number: 1 });
    await assertAlert(page, NO_CONNECTION);
    await status(page, "Rows wins by 9 Rows 237, Columns 228.");
    await inDialog(page, "New game");
    await status(page, "Rows to move");
});

test("a dialog that waits for a table says so, remembers Start, and offers Try again", async (t) => {
    const overrides = {};
    const asked = new Promise(
        (resolve) => (overrides["/tables/3x4/ply-00.mtb"] = (_, response) => resolve(response)),
    );
    const { page } = await visit(t, "", { overrides, device: PHONE });
    await button(page, "New game").click();
    await page.locator("select").selectOption("3x4");
    await assertInView(page.getByText("Waiting for this board’s table"));
    await button(page, "Start").press("Enter");
    (await asked).writeHead(503).end();
    await assertAlert(page, NO_CONNECTION);
    delete overrides["/tables/3x4/ply-00.mtb"];
    await button(page, "Try again").click();
    await page.waitForURL(/handicap=2338/);
});

test("typing a handicap while Start waits does not start the game", async (t) => {
    const { page } = await visit(t, "", { overrides: { "/tables/3x4/ply-00.mtb": () => {} } });
    await inDialog(page, "New game", async (dialog) => {
        await dialog.locator("select").selectOption("3x4");
        await button(dialog, "Start").press("Enter");
        await dialog.getByLabel("Handicap").pressSequentially("250");
    });
    assert.equal(linkField(page, "handicap"), "250");
});

test("cached ranges of a table that was replaced are not damage", async (t) => {
    const path = "/tables/3x3/ply-04.mtb";
    const folder = generate(t, "matrix", "3x3", "--max-ply", "4", "--level", "1");
    const overrides = { [path]: cacheable(siteFile(path)) };
    const [near, far] = ["123/400/000", "600/070/089"];
    const { page, server } = await visit(t, `?position=${near}`, { overrides });
    await status(page, "with perfect play");
    overrides[path] = cacheable(readFileSync(join(folder, "3x3/ply-04.mtb")));
    await page.goto(`${server.url}?position=${far}`);
    await status(page, `wins by ${Math.abs(askMtb("score", [far])[0].margin)} with`);
});
