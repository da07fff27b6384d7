// The packed package in small apps, as its users build them: with no configuration.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
    cpSync,
    mkdtempSync,
    readFileSync,
    readdirSync,
    rmSync,
    symlinkSync,
    writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { build as esbuild } from "esbuild";
import sirv from "sirv";
import * as vite from "vite";
import webpack from "webpack";
import { visit } from "./support/browser.js";
import { BUILD, ROOT } from "./support/build.js";
import { siteFile } from "./support/server.js";

const DOCS = readFileSync(join(ROOT, "docs/web.md"), "utf8");
const [POLICY] = /default-src[^"]*/.exec(siteFile("index.html"));
const ANSWERS = "-1034 387 40";
const PLY_5 = "8,9,0,0/5,0,0,0/1,0,2,0/0,0,0,0";
const MAIN = `
    import { MtbError, parsePosition } from "mtb-reader";
    import { shipped } from "mtb-reader/shipped";
    const show = (text) => (globalThis.document ? (document.title = text) : console.log(text));
    Promise.all(["${PLY_5}", "2x4", "3x3"].map((text) => shipped().margin(parsePosition(text)))).then(
        (margins) => show(margins.join(" ")),
        (error) => show(\`\${error instanceof MtbError && error.code}: \${error.message}\`),
    );`;

const home = mkdtempSync(join(tmpdir(), "mtb-apps-"));
after(() => rmSync(home, { recursive: true }));
const run = (cwd, program, ...args) =>
    execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
const packed = join(home, run(home, "npm", "pack", join(BUILD, "web-reader")));

function newApp() {
    const app = mkdtempSync(join(home, "app-"));
    writeFileSync(join(app, "package.json"), '{ "type": "module" }');
    writeFileSync(join(app, "main.js"), MAIN);
    writeFileSync(
        join(app, "index.html"),
        '<!doctype html><script type="module" src="/main.js"></script>',
    );
    run(app, "npm", "install", "--offline", "--no-audit", packed);
    return app;
}

/** As many hosts do, it answers a missing file with index.html. */
async function host(t, folder, headers = { "Content-Security-Policy": POLICY }) {
    const setHeaders = (response) => response.setHeaders(new Headers(headers));
    const server = createServer(
        sirv(folder, { single: true, ignores: false, dev: true, setHeaders }),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}/`;
}

/** What the app shows, and the tables that it asked for. */
async function open(t, url) {
    const tables = new Set();
    const prepare = (page) =>
        page.on(
            "request",
            (request) => request.url().includes(".mtb") && tables.add(request.url()),
        );
    const { page } = await visit(t, "", { url, prepare });
    await page.waitForFunction(() => document.title);
    return { shown: await page.title(), tables: tables.size };
}

function addPage(app) {
    cpSync(join(app, "index.html"), join(app, "dist/index.html"));
    return join(app, "dist");
}

test("in Node", () => {
    assert.equal(run(newApp(), process.execPath, "main.js"), ANSWERS);
});

test("the package's tables reach ply 5 of 4x4, with no search", () => {
    const app = newApp();
    const main = `
        import { Tables, parsePosition } from "mtb-reader";
        import { diskFolder } from "mtb-reader/disk";
        const tables = new Tables(diskFolder("node_modules/mtb-reader/tables"));
        console.log(await tables.margin(parsePosition("${PLY_5}")));`;
    writeFileSync(join(app, "main.js"), main);
    assert.equal(run(app, process.execPath, "main.js"), "-1034");
});

test("in Vite's dev server", async (t) => {
    const server = await vite.createServer({
        root: newApp(),
        logLevel: "error",
        server: { host: "127.0.0.1", port: 0 },
    });
    t.after(() => server.close());
    await server.listen();
    assert.deepEqual(await open(t, server.resolvedUrls.local[0]), { shown: ANSWERS, tables: 2 });
});

test("built by Vite, under the page's own policy", async (t) => {
    const app = newApp();
    await vite.build({ root: app, logLevel: "error" });
    assert.deepEqual(await open(t, await host(t, join(app, "dist"))), {
        shown: ANSWERS,
        tables: 2,
    });
});

test("the manual's small app plays 3x3 from a build of under 250 kB", async (t) => {
    const app = newApp();
    writeFileSync(join(app, "main.js"), /### A small app.*?```js\n(.*?)```/s.exec(DOCS)[1]);
    await vite.build({ root: app, logLevel: "error" });
    const files = readdirSync(join(app, "dist/assets")).map((name) =>
        join(app, "dist/assets", name),
    );
    const bytes = files.reduce((sum, file) => sum + readFileSync(file).length, 0);
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes < 250e3);
    assert.equal((await open(t, await host(t, join(app, "dist")))).shown, "r2c2=9");
    assert.match(readFileSync(join(app, "node_modules/mtb-reader/README.md"), "utf8"), /shipped/);
});

test("built by webpack", async (t) => {
    const app = newApp();
    const stats = await promisify(webpack)({
        context: app,
        entry: "./main.js",
        mode: "production",
        output: { path: join(app, "dist") },
    });
    assert.deepEqual(stats.toJson().errors, []);
    writeFileSync(join(app, "index.html"), '<!doctype html><script src="/main.js"></script>');
    assert.deepEqual(await open(t, await host(t, addPage(app))), { shown: ANSWERS, tables: 2 });
});

test("built by esbuild as the docs say, and with each file left behind", async (t) => {
    const app = newApp();
    symlinkSync(join(ROOT, "query/web/node_modules/.bin"), join(app, "node_modules/.bin"));
    run(app, "sh", "-ec", /```sh\n(npx esbuild.*?)```/s.exec(DOCS)[1]);
    const url = await host(t, addPage(app));
    assert.equal((await open(t, url)).shown, ANSWERS);
    for (const name of ["browser-worker.js", "search.wasm"]) {
        rmSync(join(app, "dist", name));
        assert.match(
            (await open(t, url)).shown,
            /^search_failed: .*Serve mtb-reader's search.wasm/,
        );
    }
});

test("an app that only reads positions gets a few kilobytes from each bundler", async () => {
    const app = newApp();
    writeFileSync(
        join(app, "main.js"),
        'import { parsePosition } from "mtb-reader"; console.log(parsePosition("1x2").cells);',
    );
    const { output } = await vite.build({
        root: app,
        logLevel: "error",
        build: { modulePreload: false },
    });
    await promisify(webpack)({
        context: app,
        entry: "./main.js",
        mode: "production",
        output: { path: app, filename: "webpack.js" },
    });
    await esbuild({
        absWorkingDir: app,
        entryPoints: ["main.js"],
        bundle: true,
        minify: true,
        outfile: "esbuild.js",
    });
    for (const name of [`dist/${output[0].fileName}`, "webpack.js", "esbuild.js"]) {
        assert.equal(run(app, process.execPath, name), "[ 0, 0 ]");
        assert.ok(readFileSync(join(app, name)).length < 6000, name);
    }
});

test("a host's index.html is a missing table", async (t) => {
    const app = newApp();
    writeFileSync(
        join(app, "main.js"),
        `
        import { Tables, httpFolder, parsePosition } from "mtb-reader";
        import { createSearch } from "mtb-reader/search";
        const tables = new Tables(httpFolder("/tables/"), {
            search: createSearch(),
            lastPly: () => 4,
        });
        document.title = await tables.margin(parsePosition("2x3")).catch((error) => error.code);`,
    );
    await vite.build({ root: app, logLevel: "error" });
    assert.equal((await open(t, await host(t, join(app, "dist")))).shown, "missing");
});

test("a search that cannot start names the remedy", async (t) => {
    const app = newApp();
    writeFileSync(join(app, "main.js"), MAIN.replace(`"${PLY_5}", "2x4", "3x3"`, '"2x4"'));
    const options = {
        absWorkingDir: app,
        entryPoints: ["main.js"],
        bundle: true,
        logLevel: "error",
    };
    for (const [format, outfile] of [
        ["esm", "node.mjs"],
        ["cjs", "node.cjs"],
    ]) {
        await esbuild({ ...options, platform: "node", format, outfile });
        assert.match(
            run(app, process.execPath, outfile),
            /^search_failed: .*marking it as external/,
        );
    }

    await esbuild({ ...options, format: "esm", outdir: "dist" });
    cpSync(join(app, "node_modules/mtb-reader/search"), join(app, "dist"), { recursive: true });
    const elsewhere = await host(t, join(app, "dist"), { "Access-Control-Allow-Origin": "*" });
    writeFileSync(
        join(app, "index.html"),
        `<script type="module" src="${elsewhere}main.js"></script>`,
    );
    const { page } = await visit(t, "", { url: await host(t, app, {}), otherHost: elsewhere });
    await page.waitForFunction(() => document.title);
    assert.match(await page.title(), /^search_failed: .*the page's own origin/);
});
