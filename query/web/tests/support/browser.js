// Real Chromium, and the page as a visitor meets it: by roles and names.

import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";
import which from "which";
import { serve } from "./server.js";

const executablePath = which.sync(process.env.CHROMIUM || "chromium");
const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** Opens a link with an empty cache. The test fails if the page throws or asks another host. */
export async function visit(t, link, { device, ...serverOptions } = {}) {
    const server = await serve(t, serverOptions);
    const page = await browser.newPage(device);
    const faults = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
        "request",
        (request) => request.url().startsWith(server.url) || faults.push(request.url()),
    );
    t.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    await page.goto(server.url + link);
    return { page, server };
}

export function button(page, name) {
    return page.getByRole("button", { name });
}

export function region(page, name) {
    return page.getByRole("region", { name, exact: true });
}

export function status(page, text) {
    return page.getByRole("status").filter({ hasText: text }).waitFor();
}

export function linkField(page, name) {
    return new URL(page.url()).searchParams.get(name);
}

export async function playMove(page, { row, col, number }) {
    await button(page.getByRole("group", { name: "Numbers" }), new RegExp(`^${number}\\b`)).click();
    await button(page, `Row ${row}, column ${col}: empty`).click();
}

/** A margin as the page prints it. */
export function signed(margin) {
    return margin
        .toLocaleString("en", { signDisplay: "exceptZero", useGrouping: false })
        .replace("-", "−");
}
