// Builds into the folder given: web/, the static page, and web-reader/, the reader as an npm package.

import { execFileSync } from "node:child_process";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const site = resolve(process.argv[2], "web");
const library = resolve(process.argv[2], "web-reader");
const manifest = JSON.parse(await readFile("package.json", "utf8"));
const common = { bundle: true, format: "esm", target: "es2023", legalComments: "none" };

/** The bundles hold copies of these packages, so their licences go along. */
async function writeLicenses(folder) {
    const texts = Object.keys(manifest.dependencies).map(
        async (name) =>
            `${name}\n\n${await readFile(join("node_modules", name, "LICENSE"), "utf8")}`,
    );
    await writeFile(join(folder, "licenses.txt"), (await Promise.all(texts)).join("\n\n"));
}

async function buildLibrary() {
    await build({
        ...common,
        entryPoints: ["reader/index.ts", "reader/disk.ts"],
        outdir: library,
        // One shared chunk, so that both entries throw the same MtbError.
        splitting: true,
        external: ["node:*"],
    });
    execFileSync("npx", ["tsc", "--project", "reader", "--outDir", library], { stdio: "inherit" });
    const { version, description, type, engines } = manifest;
    const exports = { ".": "./index.js", "./disk": "./disk.js" };
    const fields = { name: "mtb-reader", version, description, type, engines, exports };
    await writeFile(join(library, "package.json"), JSON.stringify(fields, null, 4));
    await writeLicenses(library);
}

async function buildSite() {
    await build({
        ...common,
        entryPoints: ["page/main.tsx", "page/main.css"],
        outdir: site,
        minify: true,
    });
    for (const name of ["3x3", "stones.mtb"])
        await cp(join("../../tables", name), join(site, "tables", name), { recursive: true });
    await writeLicenses(site);
    for (const name of ["icon.svg", "index.html"]) await cp(join("page", name), join(site, name));
    // For servers that send a ready-made .gz. Tables get none: their ranges count the stored bytes.
    for (const name of ["main.js", "main.css", "index.html"])
        await writeFile(
            join(site, `${name}.gz`),
            gzipSync(await readFile(join(site, name)), { level: 9 }),
        );
}

for (const folder of [site, library]) await rm(folder, { recursive: true, force: true });
await buildLibrary();
await buildSite();
