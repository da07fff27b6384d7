// The search in WebAssembly, against the command line's answers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
    BUILD,
    ROOT,
    SHIPPED,
    askMtb,
    createSearch,
    diskFolder,
    generate,
    mtb,
    reader,
} from "./support/build.js";
import { BOARDS, samplePositions } from "./support/sample.js";

const search = createSearch({ workers: 2 });
const tables = new reader.Tables(diskFolder(SHIPPED), { search });

test("a folder that is not there is an error, and never a search", async (t) => {
    for (const folder of ["nope", join(SHIPPED, "3x3"), join(SHIPPED, "stones.mtb")])
        assert.throws(() => diskFolder(folder), { code: "missing" });
    const web = reader.httpFolder("http://127.0.0.1/nope/");
    assert.throws(() => new reader.Tables(web, { search }), /Give lastPly/);
    assert.throws(() => reader.httpFolder("http://127.0.0.1/", { timeout: 2 ** 31 }), /2147483647/);

    const parent = generate(t, "matrix", "1x1");
    cpSync(join(SHIPPED, "3x3"), join(parent, "mine/3x3"), { recursive: true });
    const before = process.cwd();
    process.chdir(parent);
    const mine = new reader.Tables(diskFolder("mine"), { search });
    process.chdir(before);
    assert.equal((await mine.plyTable(reader.parseBoard("3x3"), 1)).header.count, 9);
    rmSync(join(parent, "mine"), { recursive: true });
    await assert.rejects(mine.margin(reader.parsePosition("3x3")), { code: "read_failed" });
});

for (const board of BOARDS) {
    test(`on ${board}, every ply's answers equal mtb's`, async () => {
        const plies = reader.parsePosition(board).cells.length + 1;
        const answers = askMtb("best", samplePositions(board, 2 * plies, 7));
        assert.equal(answers.length, 2 * plies);
        for (const { position: text, margin, move, first_score, second_score } of answers) {
            const position = reader.parsePosition(text);
            assert.equal(await tables.margin(position), margin, text);
            assert.deepEqual(await reader.bestMove(tables, position), move, text);
            const scores = { first: first_score, second: second_score };
            assert.deepEqual(await reader.finalScores(tables, position), scores, text);
        }
    });
}

test("lines and rated moves cross from the tables to the search", async () => {
    for (const text of ["3x5", "8x2", "8,9,0,0/5,0,0,0/1,0,2,0/3,0,0,4"]) {
        const position = reader.parsePosition(text);
        const { line } = JSON.parse(mtb(["line", "--json", text]));
        assert.deepEqual((await reader.bestLine(tables, position)).moves, line, text);
        const { moves } = JSON.parse(mtb(["moves", "--json", "--margin-only", text]));
        assert.deepEqual(
            await reader.ratedMoves(tables, position),
            moves.map(({ row, col, number, margin }) => ({ row, col, number, margin })),
        );
    }
});

test("a signal stops a search of minutes and those that wait, and the next one runs", async () => {
    const bare = new reader.Tables(diskFolder(SHIPPED), { search, lastPly: () => -1 });
    const stopped = reader.ratedMoves(bare, reader.parsePosition("4x4"), AbortSignal.timeout(100));
    await assert.rejects(stopped, { name: "TimeoutError" });
    assert.equal(await bare.margin(reader.parsePosition("3x3")), 40);
});

test("the late plies of a large board are searched, even where they have tables", async (t) => {
    const folder = diskFolder(generate(t, "matrix", "2x6", "--max-ply", 7, "--level", 1));
    const opened = [];
    const noting = (name) => opened.push(name) && folder(name);
    const position = reader.parsePosition("123400/000000");
    const { line } = JSON.parse(mtb(["line", "--json", "123400/000000"]));
    const found = await reader.bestLine(new reader.Tables(noting, { search }), position);
    assert.deepEqual(found.moves, line);
    assert.deepEqual(opened.sort(), ["2x6/ply-04.mtb", "2x6/ply-05.mtb"]);
});

test("a table up to lastPly must be there, and a wrong margin is damage", async (t) => {
    const folder = diskFolder(generate(t, "matrix", "2x3", "--max-ply", "1"));
    const strict = new reader.Tables(folder, { search, lastPly: () => 2 });
    await assert.rejects(strict.margin(reader.parsePosition("120/000")), { code: "missing" });
    await assert.rejects(search.best(reader.parsePosition("2x3"), 20), { code: "damaged" });
    assert.throws(() => createSearch({ workers: 0 }), { code: "bad_input" });
});

test("the docs' example runs as written, and its process ends", (t) => {
    const folder = generate(t, "matrix", "1x1");
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(join(BUILD, "web-reader"), join(folder, "node_modules/mtb-reader"));
    const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/web.md"), "utf8"));
    const options = { cwd: folder, input: example, encoding: "utf8" };
    assert.deepEqual(
        execFileSync(process.execPath, ["--input-type=module"], options).trim().split("\n"),
        Array.from(example.matchAll(/console\.log.* \/\/ (.*)/g), ([, printed]) => printed),
    );
});

test("without WebAssembly, a table and the search each give an MtbError", () => {
    const input = `
        import { parsePosition } from "./index.js";
        import { shipped } from "./shipped-node.js";
        delete globalThis.WebAssembly;
        for (const text of ["3x3", "1,2,3,4/5,6,7,8/9,0,0,0/0,0,0,0"])
            await shipped().margin(parsePosition(text)).catch(({ name, code }) => console.log(name, code));`;
    const options = { cwd: join(BUILD, "web-reader"), input, encoding: "utf8" };
    assert.equal(
        execFileSync(process.execPath, ["--input-type=module"], options),
        "MtbError no_webassembly\n".repeat(2),
    );
});
