// For `make bench`: the time that one new worker takes over a file of positions.

import { readFileSync } from "node:fs";
import { createSearch, reader } from "./build.js";

const lines = readFileSync(process.argv[2], "utf8").trim().split("\n");
const search = createSearch({ workers: 1 });
const started = performance.now();
for (const line of lines) await search.margin(reader.parsePosition(line));
console.log(JSON.stringify({ seconds: (performance.now() - started) / 1000 }));
