// The two ways in which the format looks at bytes: as little-endian integers, and through XXH3.

import { createXXHash3, xxhash3 } from "hash-wasm";
import { Cache } from "./cache.js";
import { startWebAssembly } from "./webassembly.js";

const starts = new Cache<null, unknown>();

export function viewOf(bytes: Uint8Array): DataView {
    return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A count or an offset. One past 2^53 is rounded, but still fails the checks for being too large. */
export function readSize(view: DataView, offset: number): number {
    return Number(view.getBigUint64(offset, true));
}

export async function xxh3(bytes: Uint8Array, seed: bigint): Promise<bigint> {
    // If xxhash3 is the one to find that WebAssembly cannot start, its later calls hang.
    await starts.get(null, () => startWebAssembly(createXXHash3));
    const hex = await xxhash3(bytes, Number(seed & 0xffffffffn), Number(seed >> 32n));
    return BigInt(`0x${hex}`);
}
