// What the reader asks of a web server, and what it makes of a bad one.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { BUILD, askMtb, reader } from "./support/build.js";
import { answerWith, serve, siteFile } from "./support/server.js";

const FILE = "/tables/3x3/ply-07.mtb";
const PACKAGE = join(BUILD, "web-reader");
const BYTES = siteFile(FILE, PACKAGE);
const ANSWERS = askMtb("score", ["123/456/700", "918/072/630"]);
const [NEAR, FAR] = ANSWERS.map(({ position }) => reader.parsePosition(position));

async function connect(t, serverOptions, readerOptions) {
    const server = await serve(t, { folder: PACKAGE, ...serverOptions });
    return {
        server,
        tables: new reader.Tables(reader.httpFolder(`${server.url}tables`, readerOptions)),
    };
}

test("with ranges, probes fetch the opening and their own block, once", async (t) => {
    const { server, tables } = await connect(t);
    const margins = await Promise.all([tables.margin(FAR), tables.margin(FAR)]);
    assert.deepEqual(margins, [ANSWERS[1].margin, ANSWERS[1].margin]);
    assert.equal(server.requests.length, 2);
    assert.ok(server.bytesSent() < BYTES.length / 10);
    assert.equal(await tables.margin(NEAR), ANSWERS[0].margin);
    assert.equal(server.requests.length, 3);
});

test("the opening request holds the directory, so each block takes one more", async (t) => {
    const { server, tables } = await connect(t);
    const position = reader.parsePosition("0,0,0,8/0,10,0,0/0,7,0,0/9,0,0,0");
    const indexes = reader
        .legalMoves(position)
        .map((move) => reader.indexOf(reader.play(position, move)));
    await reader.ratedMoves(tables, position);
    const { blockLength } = (await tables.plyTable(position, 5)).header;
    const blocks = new Set(indexes.map((index) => Math.floor(index / blockLength)));
    assert.equal(server.requests.length, 1 + blocks.size);
});

test("a request does not time out while an earlier one, which it may be queued behind, gets data", async (t) => {
    t.mock.timers.enable({ apis: ["setTimeout"] });
    const streams = [];
    t.mock.method(globalThis, "fetch", async (_, { signal }) => {
        const start = (stream) => {
            streams.push(stream);
            signal.onabort = () => stream.error(signal.reason);
        };
        return new Response(new ReadableStream({ start }));
    });
    const folder = reader.httpFolder("http://127.0.0.1/", { timeout: 100 });
    const [early, late] = [folder("early").catch(String), folder("late")];
    const drip = async (stream) => {
        stream.enqueue(new Uint8Array(1));
        await setImmediate();
        t.mock.timers.tick(60);
    };
    for (const stream of [0, 0, 0, 1, 1]) await drip(streams[stream]);
    streams[1].close();
    assert.match(await early, /timed out/);
    assert.equal((await late).size, 2);
});

test("without ranges, the file comes once", async (t) => {
    const { server, tables } = await connect(t, { ranges: false });
    assert.deepEqual(
        [await tables.margin(NEAR), await tables.margin(FAR)],
        ANSWERS.map((answer) => answer.margin),
    );
    assert.equal(server.requests.length, 1);
});

test("without ranges, a file past the limit is refused", async (t) => {
    const { tables } = await connect(t, { ranges: false }, { maxWholeFile: BYTES.length - 1 });
    await assert.rejects(tables.margin(NEAR), { code: "too_large" });
});

test("each fault of a server has its code, and is forgotten once mended", async (t) => {
    const opening = BYTES.subarray(0, 1024);
    const faults = [
        ["missing", answerWith(404)],
        ["read_failed", answerWith(500)],
        ["read_failed", (request) => request.socket.destroy()],
        ["read_failed", answerWith(206, opening)],
        [
            "read_failed",
            answerWith(206, opening, { "Content-Range": `bytes 0-1023/${BYTES.length}` }),
        ],
        ["missing", answerWith(200, "\n<!doctype html>")],
        ["not_a_table", answerWith(200, "some text")],
        ["not_a_table", answerWith(416)],
        ["damaged", answerWith(200, opening)],
    ];
    for (const [code, handler] of faults) {
        const overrides = { [FILE]: handler };
        const { tables } = await connect(t, { overrides });
        await assert.rejects(tables.margin(FAR), { code });
        delete overrides[FILE];
        assert.equal(await tables.margin(FAR), ANSWERS[1].margin);
    }
});

test("a file that was damaged on its way is fetched afresh", async (t) => {
    const overrides = { [FILE]: answerWith(200, Buffer.from(BYTES).fill(0, 1024)) };
    const { tables } = await connect(t, { overrides });
    await assert.rejects(tables.margin(FAR), { code: "damaged" });
    delete overrides[FILE];
    assert.equal(await tables.margin(FAR), ANSWERS[1].margin);
});

test("a request that stalls times out, before its answer or within it", async (t) => {
    const halfAnswer = (_, response) => response.writeHead(200).write("mtb");
    for (const handler of [() => {}, halfAnswer]) {
        const { tables } = await connect(t, { overrides: { [FILE]: handler } }, { timeout: 50 });
        await assert.rejects(tables.margin(FAR), { code: "read_failed", message: /timed out/ });
    }
});

test("from a host that cuts ranges from the gzipped file, the file comes whole", async (t) => {
    const zipped = gzipSync(BYTES);
    const gzipHost = (request, response) => {
        const [, start, end] = /(\d+)-(\d+)/.exec(request.headers.range) ?? [];
        response.setHeader("Content-Encoding", "gzip");
        if (!end) return response.end(zipped);
        response.writeHead(206, { "Content-Range": `bytes ${start}-${end}/${zipped.length}` });
        response.end(zipped.subarray(Number(start), Number(end) + 1));
    };
    const { tables, server } = await connect(t, { overrides: { [FILE]: gzipHost } });
    assert.deepEqual(
        [await tables.margin(NEAR), await tables.margin(FAR)],
        ANSWERS.map(({ margin }) => margin),
    );
    assert.equal(server.requests.length, 3);
});

test("one dropped connection does not make the reader fetch the whole file", async (t) => {
    const overrides = {};
    const dropOnce = (request) => {
        delete overrides[FILE];
        request.socket.destroy();
    };
    const { tables, server } = await connect(t, { overrides });
    overrides[FILE] = dropOnce;
    assert.equal(await tables.margin(NEAR), ANSWERS[0].margin);
    overrides[FILE] = dropOnce;
    await assert.rejects(tables.margin(FAR), { code: "read_failed" });
    assert.equal(await tables.margin(FAR), ANSWERS[1].margin);
    assert.ok(server.requests.every(({ range }) => range));
});

test("the folder's query goes along with each request", async (t) => {
    const server = await serve(t, { folder: PACKAGE });
    const tables = new reader.Tables(reader.httpFolder(`${server.url}tables?key=a%2Fb`));
    assert.equal(await tables.margin(FAR), ANSWERS[1].margin);
    assert.deepEqual(
        server.requests.map(({ url }) => url),
        [`${FILE}?key=a%2Fb`, `${FILE}?key=a%2Fb`],
    );
});

test("outside a page, a relative URL is refused", () => {
    assert.throws(() => reader.httpFolder("/tables/"), { code: "bad_input" });
});
