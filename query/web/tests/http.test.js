// What the reader asks of a web server, and what it makes of a bad one.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { BUILD, askMtb, reader } from "./support/build.js";
import { HOSTS, refusesPastTheEnd } from "./support/hosts.js";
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

// This comes first: a real connection that closed under mocked timers could not clear its own.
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
    const bytes = siteFile("/tables/3x3/ply-01.mtb");
    const drip = async (stream, part) => {
        stream.enqueue(part);
        await setImmediate();
        t.mock.timers.tick(60);
    };
    for (let part = 0; part < 3; part++) await drip(streams[0], new Uint8Array(1));
    for (const part of [bytes.subarray(0, 9), bytes.subarray(9)]) await drip(streams[1], part);
    streams[1].close();
    assert.match(await early, /timed out/);
    assert.equal((await late).size, bytes.length);
});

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
        ["read_failed", answerWith(416)],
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

for (const [name, host] of Object.entries(HOSTS)) {
    test(`from a host that ${name}, the file comes whole, once for all who wait`, async (t) => {
        const { tables, server } = await connect(t, { overrides: { [FILE]: host(BYTES) } });
        assert.deepEqual(
            await Promise.all([tables.margin(NEAR), tables.margin(FAR)]),
            ANSWERS.map(({ margin }) => margin),
        );
        assert.ok(server.requests.filter(({ range }) => !range).length <= 1);
        const count = server.requests.length;
        await (await tables.plyTable(FAR, 7)).verify();
        assert.equal(server.requests.length, count);
    });
}

test("of many replies that each have the whole file, one is read, and all share its fate", async (t) => {
    for (const [finish, outcome] of [
        [(response) => response.end(BYTES.subarray(2000)), "fulfilled"],
        [(response) => response.destroy(), "read_failed"],
    ]) {
        const overrides = {};
        const { tables, server } = await connect(t, { overrides });
        const table = await tables.plyTable(FAR, 7);
        const { blockCount, blockLength } = table.header;
        const [open, events] = [new Set(), new EventEmitter()];
        overrides[FILE] = (_, response) => {
            open.add(response.writeHead(200));
            response.on("close", () => open.delete(response) && events.emit("closed"));
            if (open.size < blockCount - 1) return;
            for (const each of open) each.write(BYTES.subarray(0, 2000));
        };
        const reads = Array.from({ length: blockCount - 1 }, (_, block) =>
            table.value((block + 1) * blockLength).then(
                () => "fulfilled",
                (error) => error.code,
            ),
        );
        do await once(events, "closed", { signal: AbortSignal.timeout(20_000) });
        while (open.size > 1);
        open.forEach(finish);
        assert.deepEqual(new Set(await Promise.all(reads)), new Set([outcome]));
        assert.equal(server.requests.length, blockCount);
    }
});

test("dropped connections are not blamed on a file's size", async (t) => {
    const dropsRanges = (request, response) =>
        request.headers.range ? request.socket.destroy() : response.end(BYTES);
    const overrides = { [FILE]: dropsRanges };
    const { tables } = await connect(t, { overrides }, { maxWholeFile: 4000 });
    await assert.rejects(tables.margin(FAR), { code: "read_failed" });
});

test("a table that is shorter than the opening read comes from any host", async (t) => {
    const path = "/tables/3x3/ply-01.mtb";
    for (const host of [refusesPastTheEnd, ...Object.values(HOSTS)]) {
        const { tables } = await connect(t, { overrides: { [path]: host(siteFile(path)) } });
        assert.equal(await tables.margin(reader.parsePosition("000/000/005")), 40);
    }
});

test("a table that is cut short or empty is blamed, and not its server", async (t) => {
    for (const [length, code, options] of [
        [0, "not_a_table"],
        [5000, "damaged"],
        [5000, "damaged", { maxWholeFile: 4000 }],
    ]) {
        const overrides = { [FILE]: refusesPastTheEnd(BYTES.subarray(0, length)) };
        const { tables } = await connect(t, { overrides }, options);
        await assert.rejects(tables.margin(FAR), { code });
    }
});

test("one dropped connection or server error does not make the reader fetch the whole file", async (t) => {
    const overrides = {};
    const failOnce = (fail) => {
        overrides[FILE] = (...exchange) => delete overrides[FILE] && fail(...exchange);
    };
    const { tables, server } = await connect(t, { overrides });
    failOnce((request) => request.socket.destroy());
    assert.equal(await tables.margin(NEAR), ANSWERS[0].margin);
    for (const status of [408, 429, 503]) {
        failOnce(answerWith(status));
        await assert.rejects(tables.margin(FAR), { code: "read_failed" });
    }
    assert.equal(await tables.margin(FAR), ANSWERS[1].margin);
    assert.ok(server.requests.every(({ range }) => range));
});

test("a table that is kept open reads by ranges again after the network was down", async (t) => {
    const overrides = {};
    const { tables, server } = await connect(t, { overrides });
    const table = await tables.plyTable(FAR, 7);
    overrides[FILE] = (request) => request.socket.destroy();
    await assert.rejects(table.value(reader.indexOf(FAR)), { code: "read_failed" });
    delete overrides[FILE];
    assert.equal(await table.value(reader.indexOf(FAR)), ANSWERS[1].margin);
    assert.ok(server.requests.at(-1).range);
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
