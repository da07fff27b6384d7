// Each line of SPEC.md's "What a reader must reject", from a real table spoiled in that one way.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SHIPPED, reader } from "./support/build.js";
import { frame, withBlock, withHeader } from "./support/forge.js";
import { siteFile } from "./support/server.js";

const ply = (k) => siteFile(`3x3/ply-0${k}.mtb`, SHIPPED);
const open = (bytes) => reader.Table.open("table", reader.bytesSource(bytes));
const probe = async (bytes, index = 0) => (await open(await bytes)).value(index);
const isDamaged = (message) => ({ code: "damaged", message });
/** A frame of ply 1's nine bytes, with a one-byte content size. */
const plane = (byte) => frame([0x20, 9], 9, byte);

test("no flipped bit, and no cut, gets past a probe", async () => {
    const sound = ply(2);
    for (let offset = 0; offset < sound.length; offset++) {
        const code = offset < 8 ? "not_a_table" : "damaged";
        for (let bit = 0; bit < 8; bit++)
            await assert.rejects(probe(sound.with(offset, sound[offset] ^ (1 << bit))), { code });
        await assert.rejects(probe(sound.subarray(0, offset)), {
            code: offset ? "damaged" : "not_a_table",
        });
    }
    await assert.rejects(probe(Buffer.concat([sound, Buffer.alloc(1)])), { code: "damaged" });
});

test("a header with a sound checksum is still checked", async () => {
    for (const changes of [{ 8: 2 }, { 10: 3 }, { 11: 2 }])
        await assert.rejects(probe(withHeader(ply(1), changes)), { code: "unsupported" });
    await assert.rejects(probe(withHeader(ply(1), { 8: 0 })), isDamaged(/version 0/));
    for (const changes of [
        { 10: 2 },
        { 12: 9 },
        { 14: 10 },
        { 15: 4 },
        { 16: 8 },
        { 23: 1 },
        { 24: 1 },
        { 25: 2 },
    ])
        await assert.rejects(probe(withHeader(ply(1), changes)), isDamaged(/no possible table/));
    await assert.rejects(probe(withBlock(ply(1))), isDamaged(/no room/));
    assert.equal(await probe(withHeader(ply(1), { 28: 0, 48: 1 })), await probe(ply(1)));
});

test("a sound table under another's name is the wrong table", async () => {
    const tables = new reader.Tables(async () => reader.bytesSource(ply(1)));
    await assert.rejects(tables.margin(reader.parsePosition("3x3")), { code: "wrong_table" });
    await assert.rejects(tables.grundyValues(1), { code: "wrong_table" });
});

test("the directory must keep a block in its place", async () => {
    for (const [end, index] of [
        [0, 0],
        [0, 8192],
        [ply(5).length, 0],
        [2 ** 60, 0],
        [40_000, 0],
    ]) {
        const file = ply(5);
        file.writeBigUInt64LE(BigInt(end), 64);
        await assert.rejects(probe(file, index), isDamaged(/misplaces/));
    }
});

test("a block must be exactly its frames", async () => {
    const withWindowAndLongSize = frame([0x80, 0, 9, 0, 0, 0], 9, 0xff);
    assert.equal(await probe(withBlock(ply(1), plane(0xfe), withWindowAndLongSize)), -2);
    const wrongEndings = {
        "too few frames": [],
        "too many frames": [plane(0), plane(0)],
        "a stray byte": [plane(0), Buffer.alloc(1)],
        "a cut frame": [plane(0).subarray(0, -1)],
        "no stated size": [frame([0, 0], 9, 0)],
        "a huge stated size": [frame([0xa0, 255, 255, 255, 255], 9, 0)],
        "less than stated": [frame([0x20, 9], 8, 0)],
        "more than stated": [frame([0x20, 9], 10, 0)],
        "a dictionary": [frame([0x21, 7, 9], 9, 0)],
        "a wrong zstd checksum": [frame([0x24, 9], 9, 0), Buffer.alloc(4)],
        "a skippable frame": [Buffer.from("502a4d1800000000", "hex"), plane(0)],
    };
    for (const [fault, frames] of Object.entries(wrongEndings))
        await assert.rejects(
            probe(withBlock(ply(1), plane(0), ...frames)),
            isDamaged(/does not decode/),
            fault,
        );
});

test("forged values fail the range, the content hash, or the next ply", async () => {
    const allOf = (value) => withBlock(ply(1), plane(value & 255), plane((value >> 8) & 255));
    for (const value of [630, -630]) assert.equal(await probe(allOf(value)), value);
    for (const value of [631, -631])
        await assert.rejects(probe(allOf(value)), isDamaged(/out of range/));

    const forged = await allOf(7);
    await assert.rejects((await open(forged)).verify(), isDamaged(/content hash/));
    const tables = new reader.Tables(async (name) =>
        reader.bytesSource(name.includes("01") ? forged : ply(0)),
    );
    await assert.rejects(
        reader.bestMove(tables, reader.parsePosition("3x3")),
        isDamaged(/disagree/),
    );
});
