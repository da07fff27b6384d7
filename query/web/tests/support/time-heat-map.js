// For `make bench`: the longest wait for a heat map of the positions that are given, and the most
// that one downloads, in Chromium behind HTTP/2 on a slow link. Each time runs from the start of the
// page's script, with nothing cached.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createSecureServer } from "node:http2";
import { connect, createServer } from "node:net";
import { chromium } from "playwright-core";
import sirv from "sirv";
import which from "which";
import { SITE } from "./build.js";

const ROUND_TRIP_MS = 50;
const BYTES_PER_MS = 20e6 / 8 / 1000;

async function listening(server) {
    await once(server.listen(0, "127.0.0.1"), "listening");
    return server.unref().address().port;
}

/** One direction of the link. It calls `count` with the size of what it delivers. */
function relay(from, to, count = () => {}) {
    let [freeAt, delivered] = [0, Promise.resolve()];
    from.setNoDelay().on("error", () => to.destroy());
    from.on("data", (bytes) => {
        freeAt = Math.max(freeAt, performance.now()) + bytes.length / BYTES_PER_MS;
        const due = new Promise((go) =>
            setTimeout(go, freeAt + ROUND_TRIP_MS / 2 - performance.now()),
        );
        delivered = Promise.all([delivered, due]).then(() =>
            to.write(bytes, () => count(bytes.length)),
        );
    });
}

/** Runs inside the page. */
function noteHeatMap() {
    globalThis.heatMap = new Promise((resolve) => {
        const look = () => {
            if (!document.querySelector(".cell.heat") || document.querySelector("[aria-busy=true]"))
                return;
            const script = performance.getEntriesByName(new URL("main.js", location).href)[0];
            resolve((performance.now() - script.responseEnd) / 1000);
        };
        new MutationObserver(look).observe(document, { subtree: true, childList: true });
    });
}

const pem = execFileSync(
    "openssl",
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout -".split(" "),
    { stdio: "pipe" },
);
const site = await listening(
    createSecureServer({ key: pem, cert: pem }, sirv(SITE, { gzip: true })),
);
let sent = 0;
const link = await listening(
    createServer((client) => {
        const server = connect(site, "127.0.0.1");
        relay(client, server);
        relay(server, client, (bytes) => (sent += bytes));
    }),
);
const browser = await chromium.launch({
    executablePath: which.sync(process.env.CHROMIUM || "chromium-headless-shell"),
});
const worst = { seconds: 0, bytes: 0 };
for (const position of process.argv.slice(2)) {
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    await page.addInitScript(noteHeatMap);
    sent = 0;
    await page.goto(`https://127.0.0.1:${link}/?position=${position}`, { waitUntil: "commit" });
    worst.seconds = Math.max(worst.seconds, await page.evaluate(() => globalThis.heatMap));
    worst.bytes = Math.max(worst.bytes, sent);
    await page.close();
}
await browser.close();
console.log(JSON.stringify(worst));
process.exit();
