// Writes tables whose checksums are right, to reach the checks that lie behind the checksums.

import { xxhash3 } from "hash-wasm";

async function sign(file, offset, bytes, seedHigh) {
    file.writeBigUInt64LE(BigInt(`0x${await xxhash3(bytes, 0, seedHigh)}`), offset);
    return file;
}

/** A copy of `file` with a byte of its header changed for each offset in `changes`. */
export function withHeader(file, changes) {
    const copy = Object.assign(Buffer.from(file), changes);
    return sign(copy, 56, copy.subarray(0, 56), 0);
}

/** A copy of a table of one block, with another block in its place. */
export async function withBlock(file, ...frames) {
    const copy = Buffer.concat([file.subarray(0, 80), ...frames]);
    for (const offset of [32, 64]) copy.writeBigUInt64LE(BigInt(copy.length), offset);
    const seedHigh = (copy[10] << 24) | (copy[12] << 20) | (copy[13] << 16) | (copy[14] << 8);
    return withHeader(await sign(copy, 72, copy.subarray(80), seedHigh), {});
}

/** A zstd frame: its header's bytes after the magic number, then `length` copies of one byte. */
export function frame(header, length, byte) {
    const lastRunLengthBlock = Buffer.alloc(3);
    lastRunLengthBlock.writeUIntLE((length << 3) | 0b011, 0, 3);
    return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...header, ...lastRunLengthBlock, byte]);
}
