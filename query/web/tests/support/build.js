// What `make test-web` built: the reader as its users import it, and the C programs to hold it to.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

export const ROOT = resolve(import.meta.dirname, "../../../..");
export const BUILD = process.env.MTB_BUILD ?? join(ROOT, "build");
export const SITE = join(BUILD, "web");
export const SHIPPED = join(ROOT, "tables");

export const reader = await import(pathToFileURL(join(BUILD, "web-reader/index.js")));
export const { diskFolder } = await import(pathToFileURL(join(BUILD, "web-reader/disk.js")));
export const { createSearch } = await import(
    pathToFileURL(join(BUILD, "web-reader/search/node.js"))
);
export const shipped = new reader.Tables(diskFolder(SHIPPED));

function run(program, args, input) {
    const options = { input, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 };
    return execFileSync(join(BUILD, program), args.map(String), options);
}

/** The lines that `mtb` prints. */
export function mtb([command, ...args], { tables = SHIPPED, input } = {}) {
    return run("mtb", [command, ...(tables ? ["--tables", tables] : []), ...args], input)
        .trimEnd()
        .split("\n");
}

/** The answers of `mtb COMMAND --json -` for a list of positions. */
export function askMtb(command, positions, tables) {
    const lines = mtb([command, "--json", "-"], { tables, input: positions.join("\n") });
    return lines.map((line) => JSON.parse(line));
}

/** Runs `mtb-gen` into a folder that lasts as long as the test. */
export function generate(t, ...args) {
    const folder = mkdtempSync(join(tmpdir(), "mtb-web-"));
    t.after(() => rmSync(folder, { recursive: true }));
    run("mtb-gen", [...args, "-o", folder]);
    return folder;
}

/** One of the page's modules, outside a browser. */
export async function pageModule(path) {
    const entryPoints = [join(ROOT, "query/web/page", path)];
    const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
    return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
