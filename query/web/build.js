// Builds into the folder given: web/, the static page, and web-reader/, the reader as an npm package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cp, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";

const site = resolve(process.argv[2], "web");
const library = resolve(process.argv[2], "web-reader");
const manifest = JSON.parse(await readFile("package.json", "utf8"));
const wasm = resolve(process.argv[2], "wasm/search.wasm");

/** zstddec would remember a failed start for good. Without this line, planes.ts decides that. */
const restartableZstd = {
    name: "restartable-zstd",
    setup(bundler) {
        bundler.onLoad({ filter: /zstddec\.mjs$/ }, async ({ path }) => {
            const parts = (await readFile(path, "utf8")).split("if (init) return init;");
            assert.equal(parts.length, 2, "zstddec no longer has the one line that is taken out");
            return { contents: parts.join("") };
        });
    },
};
const TABLES = "../../tables";
const tableNames = (await readdir(TABLES, { recursive: true }))
    .filter((name) => name.endsWith(".mtb"))
    .sort();

/** Writes shipped/files.js. "?no-inline" keeps Vite from putting the small tables into the script. */
const shippedFiles = {
    name: "shipped-files",
    setup(bundler) {
        const entries = tableNames.map(
            (name) => `"${name}": () => new URL("./tables/${name}?no-inline", import.meta.url)`,
        );
        bundler.onResolve({ filter: /^\.\/files\.js$/ }, ({ path }) => ({
            path,
            namespace: "made",
        }));
        bundler.onLoad({ filter: /./, namespace: "made" }, () => ({
            contents: `export const FILES = { ${entries} };`,
        }));
        // The search finds its files from its own place, so it must not move into a shared chunk.
        bundler.onResolve({ filter: /^\.\/search\/(browser|node)\.js$/ }, ({ path }) => ({
            path,
            external: true,
        }));
    },
};

/** The tables that page/tables.ts reads. */
async function pageTableNames() {
    const lastPlies = JSON.parse(await readFile("page/last-plies.json", "utf8"));
    const pliesOf = ([board, last]) =>
        Array.from({ length: last + 1 }, (_, ply) => `${board}/ply-0${ply}.mtb`);
    return ["stones.mtb", ...Object.entries(lastPlies).flatMap(pliesOf)];
}

async function addTables(folder, names) {
    for (const name of names) await cp(join(TABLES, name), join(folder, "tables", name));
}

const common = {
    bundle: true,
    format: "esm",
    target: "es2023",
    legalComments: "none",
    plugins: [restartableZstd],
};

/** The bundles hold copies of other people's code, so its licences go along. */
async function writeLicenses(folder) {
    const read = (...path) => readFile(join(...path), "utf8");
    const texts = Object.keys(manifest.dependencies).map(
        async (name) => `${name}\n\n${await read("node_modules", name, "LICENSE")}`,
    );
    const [xxHash] = (await read("node_modules/hash-wasm/src/xxhash3.c")).split("*/");
    texts.push(`xxHash, in hash-wasm\n${xxHash.replace(/^(\/| )\* ?/gm, "")}`);
    texts.push(read("reader/search/libc-license.txt"));
    await writeFile(join(folder, "licenses.txt"), (await Promise.all(texts)).join("\n\n"));
}

async function addWorkers(folder, platforms) {
    await build({
        ...common,
        entryPoints: platforms.map((platform) => `reader/search/${platform}-worker.ts`),
        outdir: folder,
        minify: true,
        external: ["node:*"],
    });
    await cp(wasm, join(folder, "search.wasm"));
}

async function buildLibrary() {
    await build({
        ...common,
        entryPoints: [
            "index",
            // Not exported. They get chunks of their own, which an app's bundler can leave out.
            "bytes",
            "planes",
            "disk",
            "search/browser",
            "search/node",
            "shipped-browser",
            "shipped-node",
        ].map((name) => `reader/${name}.ts`),
        outdir: library,
        plugins: [restartableZstd, shippedFiles],
        // Shared chunks, so that all entries throw the same MtbError.
        splitting: true,
        external: ["node:*"],
    });
    await addWorkers(join(library, "search"), ["browser", "node"]);
    execFileSync("npx", ["tsc", "--project", "reader", "--outDir", library], { stdio: "inherit" });
    const { version, description, type, engines } = manifest;
    const search = { node: "./search/node.js", default: "./search/browser.js" };
    const exports = {
        ".": "./index.js",
        "./disk": "./disk.js",
        "./search": search,
        "./shipped": { node: "./shipped-node.js", default: "./shipped-browser.js" },
        // For bundlers that follow no URLs.
        "./tables/*": "./tables/*",
        "./search.wasm": "./search/search.wasm",
        "./browser-worker.js": "./search/browser-worker.js",
    };
    const sideEffects = ["./search/*-worker.js"];
    const fields = {
        name: "mtb-reader",
        version,
        description,
        type,
        engines,
        sideEffects,
        exports,
    };
    await writeFile(join(library, "package.json"), JSON.stringify(fields, null, 4));
    await cp("reader/README.md", join(library, "README.md"));
    await addTables(library, tableNames);
    await writeLicenses(library);
}

/** The libraries hold their WebAssembly in base64. With a character for each byte, it gzips 7 kB smaller. */
async function withoutBase64(script) {
    const unpacked = script.replace(
        /"(AGFzbQ[\w+/=]+)"/g,
        (_, base64) => `btoa(${JSON.stringify(atob(base64))})`,
    );
    return (await transform(unpacked, { minify: true, charset: "utf8" })).code;
}

async function buildSite() {
    await build({
        ...common,
        entryPoints: ["page/main.tsx", "page/main.css"],
        outdir: site,
        minify: true,
        // The oldest browsers that docs/web.md names. The styles get the prefixes that they need.
        target: [common.target, "chrome113", "firefox121", "safari17"],
    });
    const script = join(site, "main.js");
    await writeFile(script, await withoutBase64(await readFile(script, "utf8")));
    await addWorkers(site, ["browser"]);
    await addTables(site, await pageTableNames());
    await writeLicenses(site);
    for (const name of ["icon.svg", "index.html"]) await cp(join("page", name), join(site, name));
    // For servers that send a ready-made .gz. Tables get none: their ranges count the stored bytes.
    // The lower memLevel makes shorter blocks, which suit these mixed files.
    for (const name of (await readdir(site)).filter((name) =>
        /(?<!worker)\.(js|css|html|wasm)$/.test(name),
    ))
        await writeFile(
            join(site, `${name}.gz`),
            gzipSync(await readFile(join(site, name)), { level: 9, memLevel: 7 }),
        );
}

for (const folder of [site, library]) await rm(folder, { recursive: true, force: true });
await buildLibrary();
await buildSite();
