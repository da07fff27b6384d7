// A table's first 64 bytes, checked in SPEC.md's order, so that a foreign file, a damaged one and a
// newer one each get their own error.

import { readSize, viewOf, xxh3 } from "./bytes.js";
import { MtbError, damaged } from "./errors.js";
import { type Board, isBoard, scoresOf } from "./position.js";
import { range } from "./lists.js";
import { plyCount } from "./indexing.js";

export const HEADER_BYTES = 64;
export const ENTRY_BYTES = 16;
export const MARGINS = 1;
export const GRUNDY_VALUES = 2;

const MAGIC = [0x89, 0x4d, 0x54, 0x42, 0x0d, 0x0a, 0x1a, 0x0a];
const VERSION = 1;
const BYTE_PLANES = 1;
const MAX_GRUNDY_COUNT = 65536;
const BLOCK_LENGTHS = range(7).map((doublings) => 1024 << doublings);

/** What a table is of. The stone table has 0 for its board and ply. */
export interface Identity extends Board {
    readonly kind: number;
    readonly ply: number;
}

interface ValueRange {
    readonly lowest: number;
    readonly highest: number;
}

export interface Header extends Identity, ValueRange {
    readonly width: number;
    readonly count: number;
    readonly blockLength: number;
    readonly blockCount: number;
    readonly blocksStart: number;
    readonly fileLength: number;
    readonly contentHash: bigint;
}

/** Where the directory ends, if mtb-gen wrote the table. A large board's early plies have short blocks. */
export function usualDirectoryEnd({ rows, columns }: Board, count: number): number {
    return HEADER_BYTES + ENTRY_BYTES * Math.ceil(count / (rows * columns >= 12 ? 2048 : 8192));
}

/** The length that a table's first bytes give for its file, unchecked. NaN if they are too few. */
export function statedLength(bytes: Uint8Array): number {
    return bytes.length < HEADER_BYTES ? NaN : readSize(viewOf(bytes), 32);
}

/** `bytes` is the file's first 64, or all that it has. */
export async function parseHeader(file: string, bytes: Uint8Array, size: number): Promise<Header> {
    await checkFormat(file, bytes);
    const view = viewOf(bytes);
    const identity = {
        kind: view.getUint8(10),
        rows: view.getUint8(12),
        columns: view.getUint8(13),
        ply: view.getUint8(14),
    };
    const width = view.getUint8(15);
    const count = readSize(view, 16);
    const blockLength = view.getUint32(24, true);
    const values =
        identity.kind === MARGINS ? marginRange(identity, count) : grundyRange(identity, count);
    if (
        !values ||
        width !== (values.highest <= 32767 ? 2 : 4) ||
        !BLOCK_LENGTHS.includes(blockLength)
    )
        throw damaged(file, "its header describes no possible table");

    const blockCount = Math.ceil(count / blockLength);
    const blocksStart = HEADER_BYTES + ENTRY_BYTES * blockCount;
    const fileLength = statedLength(bytes);
    if (fileLength <= blocksStart) throw damaged(file, "its header leaves no room for its blocks");
    if (fileLength !== size) throw damaged(file, `it has ${size} bytes, not ${fileLength}`);

    const layout = { width, count, blockLength, blockCount, blocksStart, fileLength };
    return { ...identity, ...values, ...layout, contentHash: view.getBigUint64(40, true) };
}

async function checkFormat(file: string, bytes: Uint8Array): Promise<void> {
    if (bytes.length === 0 || bytes.subarray(0, MAGIC.length).some((byte, i) => byte !== MAGIC[i]))
        throw new MtbError("not_a_table", `${file} is not an mtb table.`);
    if (bytes.length < HEADER_BYTES) throw damaged(file, "it ends inside its header");
    const view = viewOf(bytes);
    if ((await xxh3(bytes.subarray(0, 56), 0n)) !== view.getBigUint64(56, true))
        throw damaged(file, "its header fails its checksum");

    const unsupported = (what: string) =>
        new MtbError("unsupported", `${file} needs a newer reader: it has ${what}.`);
    const [version, kind, encoding] = [
        view.getUint16(8, true),
        view.getUint8(10),
        view.getUint8(11),
    ];
    if (version > VERSION) throw unsupported(`version ${version}`);
    if (version === 0) throw damaged(file, "it has version 0");
    if (kind !== MARGINS && kind !== GRUNDY_VALUES) throw unsupported(`kind ${kind}`);
    if (encoding !== BYTE_PLANES) throw unsupported(`encoding ${encoding}`);
}

/** Null if no table of margins has this board, ply and count. */
function marginRange(identity: Identity, count: number): ValueRange | null {
    const { rows, columns, ply } = identity;
    if (!isBoard(identity) || ply > rows * columns || count !== plyCount(identity, ply))
        return null;
    // A player scores most when their lines hold the numbers in order.
    const cells = range(rows * columns).map((cell) => cell + 1);
    const highest = Math.max(
        scoresOf({ rows, columns, cells }).first,
        scoresOf({ rows: columns, columns: rows, cells }).first,
    );
    return { lowest: -highest, highest };
}

/** Null if no stone table has this board, ply and count. */
function grundyRange({ rows, columns, ply }: Identity, count: number): ValueRange | null {
    if (rows || columns || ply || count < 1 || count > MAX_GRUNDY_COUNT) return null;
    return { lowest: 0, highest: 2 * count - 1 };
}
