// A signal stops a call at once, whatever the call is waiting for.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { SHIPPED, createSearch, diskFolder, reader } from "./support/build.js";

const POSITION = reader.parsePosition("000/000/005");
const CALLS = {
    margin: (tables, signal) => tables.margin(POSITION, signal),
    ratedMoves: (tables, signal) => reader.ratedMoves(tables, POSITION, signal),
    bestMove: (tables, signal) => reader.bestMove(tables, POSITION, signal),
    finalScores: (tables, signal) => reader.finalScores(tables, POSITION, signal),
    bestLine: (tables, signal) => reader.bestLine(tables, POSITION, signal),
    chooseMove: (tables, signal) => reader.chooseMove(tables, POSITION, "good", signal),
    review: (tables, signal) => reader.review(tables, reader.parseGame("3x3 r1c1=1"), signal),
    solveStones: (tables, signal) => reader.solveStones(tables, [1, 0, 1], signal),
};

/** Fails unless the call has rejected by the next turn of the event loop. */
async function assertStopsAtOnce(call, message) {
    const control = new AbortController();
    const stopped = call(control.signal).catch((reason) => reason);
    await setImmediate();
    control.abort("enough");
    assert.equal(await Promise.race([stopped, setImmediate("still waiting")]), "enough", message);
}

test("every call stops while a table opens, or is looked for", async () => {
    const never = () => new Promise(() => {});
    for (const options of [{}, { search: createSearch() }])
        for (const [name, call] of Object.entries(CALLS))
            await assertStopsAtOnce(
                (signal) => call(new reader.Tables(never, options), signal),
                name,
            );
});

test("a call stops while the search starts", async () => {
    const options = { search: createSearch(), lastPly: () => -1 };
    const tables = new reader.Tables(diskFolder(SHIPPED), options);
    await assertStopsAtOnce((signal) => tables.margin(POSITION, signal));
});

test("a call that is stopped spoils no other that waits for the same table, and Node prints nothing", async (t) => {
    const warn = t.mock.method(process, "emitWarning");
    let open;
    const opened = new Promise((resolve) => (open = resolve));
    const tables = new reader.Tables((name) => opened.then(() => diskFolder(SHIPPED)(name)));
    const other = reader.ratedMoves(tables, POSITION, new AbortController().signal);
    await assertStopsAtOnce((signal) => reader.ratedMoves(tables, POSITION, signal));
    open();
    assert.equal((await other)[0].margin, 40);
    assert.equal(warn.mock.callCount(), 0);
});
