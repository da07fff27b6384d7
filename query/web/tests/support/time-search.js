// For `make bench`: the time that one worker takes over a file of positions. It finds their margins
// from a cold start, or with "moves" the margins of their moves, once the first position has warmed it.

import { readFileSync } from "node:fs";
import { SHIPPED, createSearch, diskFolder, reader } from "./build.js";

const [file, question] = process.argv.slice(2);
const positions = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => reader.parsePosition(line));
const search = createSearch({ workers: 1 });
const tables = new reader.Tables(diskFolder(SHIPPED), { search });
const ask = (position) =>
    question === "moves" ? reader.ratedMoves(tables, position) : search.margin(position);
if (question === "moves") await ask(positions.shift());
const started = performance.now();
for (const position of positions) await ask(position);
console.log(JSON.stringify({ seconds: (performance.now() - started) / 1000 }));
