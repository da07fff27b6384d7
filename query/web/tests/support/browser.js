// Real Chromium, and the page as a visitor meets it: by roles and names.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import which from "which";
import { serve } from "./server.js";

const executablePath = which.sync(process.env.CHROMIUM || "chromium-headless-shell");
const options = {
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
    // That would lift the limit on writes to the history, which visitors have.
    ignoreDefaultArgs: ["--disable-ipc-flooding-protection"],
};
const browser = await chromium.launch(options);
after(() => browser.close());

/** A browser with the cache that Chromium has on Windows, which needs a profile on disk. */
export async function withWindowsCache(t) {
    const profile = mkdtempSync(join(tmpdir(), "mtb-web-"));
    const args = [
        ...options.args,
        "--enable-features=DiskCacheBackendExperiment:backend/blockfile",
    ];
    const context = await chromium.launchPersistentContext(profile, { ...options, args });
    t.after(async () => {
        await context.close();
        rmSync(profile, { recursive: true, maxRetries: 5 });
    });
    return { context, profile };
}

/** Opens a link with an empty cache. The test fails if the page throws or asks another host. */
export async function visit(t, link, { device, prepare, url, otherHost, ...serverOptions } = {}) {
    const server = url ? { url } : await serve(t, serverOptions);
    const page = await browser.newPage(device);
    const [faults, logged] = [[], []];
    page.on("console", (message) => logged.push(message.text()));
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    const allowed = [server.url, `blob:${server.url}`, otherHost ?? "data:"];
    page.on("request", (request) => {
        if (!allowed.some((start) => request.url().startsWith(start))) faults.push(request.url());
    });
    t.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    await prepare?.(page);
    await page.goto(server.url + link);
    return { page, server, logged };
}

/** For `prepare`. Taps and keys all come at one instant, however slow the machine, until `later`. */
export function withOwnClock(page) {
    return page.addInitScript(() => {
        window.now = 0;
        Object.defineProperty(Event.prototype, "timeStamp", {
            get() {
                return (this.stamp ??= window.now);
            },
        });
    });
}

export function later(page, ms = 5000) {
    return page.evaluate((step) => (window.now += step), ms);
}

/** For `prepare`. The computer does not pause, and its dice are fixed. */
export function withQuickComputer(page) {
    return page.addInitScript(() => {
        const wait = setTimeout;
        window.setTimeout = (act, ms) => wait(act, ms === 350 ? 0 : ms);
        Math.random = () => 0.5;
    });
}

/** For `prepare`. The computer's pause lasts until `endPause`. */
export function withHeldPause(page) {
    return page.addInitScript(() => {
        const wait = setTimeout;
        window.pauses = [];
        window.setTimeout = (act, ms) => (ms === 350 ? window.pauses.push(act) : wait(act, ms));
    });
}

export async function endPause(page) {
    await page.waitForFunction(() => window.pauses.length > 0);
    await page.evaluate(() => window.pauses.splice(0).forEach((act) => act()));
}

export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

/** Waits until nothing on the page is still being worked out. */
export function settled(page) {
    return page.waitForFunction(() => {
        const main = document.querySelector("main");
        return (
            main &&
            !document.querySelector("[aria-busy=true]") &&
            !/Working it out|is choosing|The computer to move/.test(main.textContent)
        );
    });
}

export async function assertAlert(page, expected) {
    const found = page.getByRole("alert").first();
    const text = await found.textContent();
    assert.ok(text.includes(expected), `"${text}" lacks "${expected}"`);
    assert.equal(await found.locator(":not(span)").count(), 0);
}

export async function assertInView(locator) {
    const { y, height } = await locator.boundingBox();
    assert.ok(
        y >= -1 && y + height <= locator.page().viewportSize().height + 1,
        `${locator} is at ${y}`,
    );
}

export function button(page, name) {
    return page.getByRole("button", { name });
}

export function region(page, name) {
    return page.getByRole("region", { name, exact: true });
}

/** The entries of the view's list of earlier games. */
export function earlier(page) {
    return region(page, "Earlier games").getByRole("button");
}

export function status(page, text) {
    return page.getByRole("status").filter({ hasText: text }).waitFor();
}

export function linkField(page, name) {
    return new URL(page.url()).searchParams.get(name);
}

export function numberButton(page, number) {
    return button(page.getByRole("group", { name: "Numbers" }), new RegExp(`^${number}\\b`));
}

export async function playMove(page, { row, col, number }) {
    await numberButton(page, number).click();
    await button(page, `Row ${row}, column ${col}: empty`).click();
}

/** Opens a dialog, has `fill` fill it in, and submits it. */
export async function inDialog(page, opener, fill) {
    await button(page, opener).click();
    const dialog = page.getByRole("dialog");
    await dialog.waitFor();
    await fill?.(dialog);
    await dialog.locator(".go[aria-disabled=false]").press("Enter");
    await dialog.waitFor({ state: "detached" });
}

/** Opens Set up, has `fill` edit the board, and leaves by Done. */
export async function setUp(page, fill) {
    await button(page, "Set up").click();
    await page.locator(".set-up .cell:focus").waitFor();
    await fill?.();
    await button(page, "Done").press("Enter");
    await button(page, "Set up").waitFor();
}

export async function pressKeys(page, keys) {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** A number as the page's sentences print it. */
export function grouped(number) {
    return number.toLocaleString("en").replace("-", "−");
}

/** A margin as the page prints it. */
export function signed(margin) {
    return margin
        .toLocaleString("en", { signDisplay: "exceptZero", useGrouping: false })
        .replace("-", "−");
}
