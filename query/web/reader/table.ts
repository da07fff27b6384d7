// One table file. Opening it reads the header, and a probe reads one block, which is checked before
// any value leaves it (SPEC.md, "What a reader must reject").

import { readSize, viewOf, xxh3 } from "./bytes.js";
import { Cache } from "./cache.js";
import { badInput, damaged, readFailed } from "./errors.js";
import { ENTRY_BYTES, HEADER_BYTES, type Header, parseHeader } from "./header.js";
import { decodePlanes, valueAt } from "./planes.js";
import { type Source } from "./source.js";

/** It holds ply 5 of 4x4. */
const CACHED_BYTES = 16 * 2 ** 20;
const RUN_LENGTH = 1024;

export class Table {
    readonly #source: Source;
    readonly #blocks: Cache<number, Uint8Array[]>;

    private constructor(
        readonly name: string,
        readonly header: Header,
        source: Source,
    ) {
        this.#source = source;
        this.#blocks = new Cache(CACHED_BYTES / (header.blockLength * header.width));
    }

    /** `name` is what messages call the file. */
    static async open(name: string, source: Source): Promise<Table> {
        const length = Math.min(source.size, HEADER_BYTES);
        const bytes = length > 0 ? await readExactly(name, source, 0, length) : new Uint8Array();
        return new Table(name, await parseHeader(name, bytes, source.size), source);
    }

    async value(index: number): Promise<number> {
        const { count, blockLength } = this.header;
        if (!Number.isInteger(index) || index < 0 || index >= count)
            throw badInput(`${this.name} has values 0 to ${count - 1}, not ${index}.`);
        const block = Math.floor(index / blockLength);
        const planes = await this.#blocks.get(block, () => this.#readPlanes(block));
        return this.#checkedValue(planes, index % blockLength);
    }

    /** Reads the whole file, and checks every block, every value and the content hash. */
    async verify(): Promise<void> {
        const { blockCount, blockLength, contentHash } = this.header;
        let hash = 0n;
        for (let block = 0; block < blockCount; block++) {
            const planes = await this.#readPlanes(block);
            for (let j = 0; j < this.#lengthOf(block); j++) this.#checkedValue(planes, j);
            hash += await hashRuns(planes, (block * blockLength) / RUN_LENGTH);
        }
        if (BigInt.asUintN(64, hash) !== contentHash)
            throw damaged(this.name, "its values fail the content hash");
    }

    #lengthOf(block: number): number {
        const { count, blockLength } = this.header;
        return Math.min(blockLength, count - block * blockLength);
    }

    #checkedValue(planes: Uint8Array[], j: number): number {
        const value = valueAt(planes, j);
        if (value < this.header.lowest || value > this.header.highest)
            throw damaged(this.name, "a value is out of range");
        return value;
    }

    async #readPlanes(block: number): Promise<Uint8Array[]> {
        const { start, end, checksum } = await this.#locate(block);
        const bytes = await readExactly(this.name, this.#source, start, end);
        if ((await xxh3(bytes, seedOf(this.header, block))) !== checksum)
            throw damaged(this.name, `block ${block} fails its checksum`);
        const planes = await decodePlanes(bytes, this.header.width, this.#lengthOf(block));
        if (!planes) throw damaged(this.name, `block ${block} does not decode`);
        return planes;
    }

    /** A block starts where the one before it ends, so one read takes in both of their entries. */
    async #locate(block: number): Promise<{ start: number; end: number; checksum: bigint }> {
        const { blocksStart, blockCount, blockLength, width, fileLength } = this.header;
        const entry = HEADER_BYTES + ENTRY_BYTES * block;
        const view = viewOf(
            await readExactly(this.name, this.#source, entry - ENTRY_BYTES, entry + ENTRY_BYTES),
        );
        const start = block === 0 ? blocksStart : readSize(view, 0);
        const end = readSize(view, ENTRY_BYTES);
        const endsWell = block === blockCount - 1 ? end === fileLength : end < fileLength;
        if (
            start < blocksStart ||
            end <= start ||
            !endsWell ||
            end - start > 2 * blockLength * width
        )
            throw damaged(this.name, `the directory misplaces block ${block}`);
        return { start, end, checksum: view.getBigUint64(ENTRY_BYTES + 8, true) };
    }
}

async function readExactly(
    name: string,
    source: Source,
    start: number,
    end: number,
): Promise<Uint8Array> {
    const bytes = await source.read(start, end);
    if (bytes.length !== end - start)
        throw readFailed(name, `${bytes.length} of ${end - start} bytes arrived`);
    return bytes;
}

/** The seed ties a block to its place, so that a sound block from elsewhere fails too. */
function seedOf({ kind, rows, columns, ply }: Header, block: number): bigint {
    return (BigInt((kind << 16) | (rows << 12) | (columns << 8) | ply) << 40n) + BigInt(block);
}

/** One block's share of the content hash. */
async function hashRuns(planes: Uint8Array[], firstRun: number): Promise<bigint> {
    let hash = 0n;
    for (const [p, plane] of planes.entries()) {
        for (let start = 0; start < plane.length; start += RUN_LENGTH) {
            const run = firstRun + start / RUN_LENGTH;
            hash += await xxh3(plane.subarray(start, start + RUN_LENGTH), BigInt(4 * run + p));
        }
    }
    return hash;
}
