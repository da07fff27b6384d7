// What the page fetches for a heat map from ply 5 of 4x4, its largest table.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { settled, signed, visit, withWindowsCache } from "./support/browser.js";
import { mtb } from "./support/build.js";
import { HOSTS } from "./support/hosts.js";
import { cacheable, serve, siteFile } from "./support/server.js";

const TABLE = "/tables/4x4/ply-05.mtb";
/** Its moves lie in 54 blocks, the most that we have found. */
const SCATTERED = "4,0,0,0/0,9,0,0/0,0,11,0/0,15,0,0";

async function assertHeatMap(page, position) {
    await page.locator(".cell.heat, [role=alert]").first().waitFor();
    const { moves } = JSON.parse(mtb(["moves", "--json", "--margin-only", position]));
    const shown = moves
        .filter(({ number }) => number === moves[0].number)
        .sort((a, b) => a.row - b.row || a.col - b.col);
    assert.deepEqual(
        await page.locator(".cell.heat .figure").allTextContents(),
        shown.map(({ margin }) => signed(margin)),
    );
}

test("every stored margin shows at once, with no search, for at most 450 kB", async (t) => {
    const never = () => {};
    const overrides = { "/search.wasm": never, "/browser-worker.js?": never };
    const { page, server } = await visit(t, `?position=${SCATTERED}`, { overrides });
    await assertHeatMap(page, SCATTERED);
    assert.equal(await page.locator(".tray small").count(), 12);
    t.diagnostic(`${server.bytesSent()} bytes`);
    assert.ok(server.bytesSent() <= 450e3);
    assert.equal(server.requests.filter(({ url }) => url === TABLE).length, 1 + 60);
});

test("the page asks for all the blocks before any has come, and shows the wait", async (t) => {
    const ranges = new Set();
    let resolve, release;
    const allAsked = new Promise((go) => (resolve = go));
    const released = new Promise((go) => (release = go));
    const prepare = (page) =>
        page.route(`**${TABLE}`, async (route) => {
            ranges.add(route.request().headers().range);
            if (ranges.size === 1 + 60) resolve();
            if (ranges.size > 1) await released;
            await route.continue();
        });
    const { page } = await visit(t, `?position=${SCATTERED}`, { prepare });
    await allAsked;
    await page.getByText("Loading").waitFor();
    const dots = (cell) => getComputedStyle(cell, "::before").content;
    assert.equal(await page.locator(".cell:not(.placed)").first().evaluate(dots), '"…"');
    release();
    await assertHeatMap(page, SCATTERED);
});

test("heat maps load under the cache that Chromium has on Windows", async (t) => {
    const { context, profile } = await withWindowsCache(t);
    const { url } = await serve(t, { overrides: { [TABLE]: cacheable(siteFile(TABLE)) } });
    const page = await context.newPage();
    for (const position of mtb(["sample", "4x4", 4, 12, "--seed", 1], { tables: null })) {
        await page.goto(`${url}?position=${position}`);
        await assertHeatMap(page, position);
    }
    assert.ok(
        readdirSync(profile, { recursive: true }).some((name) =>
            name.endsWith("Cache_Data/data_1"),
        ),
    );
});

test("from a host that ignores ranges, the table comes once, and the page says that it is loading", async (t) => {
    let finish;
    const slowly = (_, response) => {
        response.writeHead(200, { "Cache-Control": "max-age=600", ETag: '"1"' });
        response.write(siteFile(TABLE).subarray(0, 1e6));
        finish = () => response.end(siteFile(TABLE).subarray(1e6));
    };
    const { page, server } = await visit(t, `?position=${SCATTERED}`, {
        ranges: false,
        overrides: { [TABLE]: slowly },
    });
    await page.getByText("with perfect play.").first().waitFor();
    await page.getByText("Loading").waitFor();
    finish();
    await assertHeatMap(page, SCATTERED);
    await settled(page);
    await page.getByText("Loading").waitFor({ state: "detached" });
    assert.equal(server.requests.filter(({ url }) => url === TABLE).length, 1);
});

// Chromium fails a request whose reply it cannot decode, so each of those is tried twice.
for (const [name, mostRequests] of [
    ["unzips the ranges of a gzipped copy", 2],
    ["honours only the first range", 40],
    ["gzips all but the first range", 2 + 2 * 60],
]) {
    test(`a heat map loads from a host that ${name}`, async (t) => {
        const overrides = { [TABLE]: HOSTS[name](siteFile(TABLE)) };
        const { page, server } = await visit(t, `?position=${SCATTERED}`, { overrides });
        await assertHeatMap(page, SCATTERED);
        const requests = server.requests.filter(({ url }) => url === TABLE);
        assert.ok(requests.length <= mostRequests, `${requests.length} requests`);
        assert.ok(requests.filter(({ range }) => !range).length <= 1);
    });
}
