// A block is one zstd frame for each byte of its values. No frame's length is stored, so each is
// found by walking its headers (RFC 8878, section 3.1.1); zstd itself does the decoding.

import { ZSTDDecoder } from "zstddec";
import { Cache } from "./cache.js";
import { item } from "./lists.js";
import { startWebAssembly } from "./webassembly.js";

const FRAME_MAGIC = 0xfd2fb528;
const RLE_BLOCK = 1;

const zstd = new ZSTDDecoder();
const starts = new Cache<null, unknown>();

/** Null unless `block` is exactly `width` frames that each state, and decode to, `length` bytes. */
export async function decodePlanes(
    block: Uint8Array,
    width: number,
    length: number,
): Promise<Uint8Array[] | null> {
    await starts.get(null, () => startWebAssembly(() => zstd.init()));
    const planes: Uint8Array[] = [];
    let rest = block;
    while (planes.length < width) {
        const frame = measureFrame(rest);
        if (frame?.contentSize !== length) return null;
        // The buffer has the size that we expect, so a forged frame cannot claim memory.
        const plane = zstd.decode(rest.subarray(0, frame.end), length);
        if (plane.length !== length) return null;
        planes.push(plane);
        rest = rest.subarray(frame.end);
    }
    return rest.length === 0 ? planes : null;
}

/** Value j of a block. Only the top byte has a sign. */
export function valueAt(planes: readonly Uint8Array[], j: number): number {
    const unsigned = planes.reduceRight((value, plane) => (value << 8) | item(plane, j), 0);
    const spareBits = 32 - 8 * planes.length;
    return (unsigned << spareBits) >> spareBits;
}

/** Null unless the bytes begin with a whole frame that states its content size. */
function measureFrame(bytes: Uint8Array): { contentSize: number; end: number } | null {
    let offset = 0;
    // Bytes past the end read as 0, and the walk is refused afterwards for having gone there.
    const take = (size: number) => {
        const field = bytes.subarray(offset, (offset += size));
        return field.reduceRight((value, byte) => value * 256 + byte, 0);
    };

    if (take(4) !== FRAME_MAGIC) return null;
    const descriptor = take(1);
    const isSingleSegment = (descriptor & 0x20) !== 0;
    const hasChecksum = (descriptor & 0x04) !== 0;
    const windowBytes = isSingleSegment ? 0 : 1;
    const dictionaryBytes = item([0, 1, 2, 4], descriptor & 3);
    const sizeBytes = item([isSingleSegment ? 1 : 0, 2, 4, 8], descriptor >> 6);
    if (sizeBytes === 0) return null;
    offset += windowBytes + dictionaryBytes;
    const contentSize = take(sizeBytes) + (sizeBytes === 2 ? 256 : 0);

    let isLast = false;
    while (!isLast && offset <= bytes.length) {
        const header = take(3);
        isLast = (header & 1) !== 0;
        offset += ((header >> 1) & 3) === RLE_BLOCK ? 1 : header >> 3;
    }
    const end = offset + (hasChecksum ? 4 : 0);
    return end <= bytes.length ? { contentSize, end } : null;
}
