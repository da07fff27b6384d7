// Tables from a static web server, read by ranges. If the reply to a range is not that range, the
// file is fetched whole, once, for all who wait for it.
//
// No request goes through the browser's cache. Chromium's lets one request for an address run at a
// time, and on Windows fails the others. If even the opening range were cached, a server that
// ignores ranges would seem to honour them, and would then send the whole file for each block.

import { MtbError, badInput, damaged, quote } from "./errors.js";
import { statedLength } from "./header.js";
import { type HttpOptions, MAX_WHOLE_FILE, type RemoteFile, type Reply } from "./request.js";
import { STALL_MS, download, request, wholeOf } from "./request.js";
import { type Folder, type Source } from "./source.js";

/** The opening request takes in the directory, unless that is larger than a few blocks. */
const OPENING_BYTES = { least: 1024, most: 65_536 };
const UNCACHED = { cache: "no-store" } as const;

/** setTimeout would take a longer one for no wait at all. */
const MAX_TIMEOUT = 2 ** 31 - 1;

/** A part of a file of `size` bytes. */
interface Piece {
    readonly bytes: Uint8Array;
    readonly size: number;
}

/**
 * `url` names the folder that holds `3x3/` and `stones.mtb`. In a page it may be relative.
 * Its query, such as a signature, goes along with each request.
 */
export function httpFolder(url: string | URL, options: HttpOptions = {}): Folder {
    const { document, location } = globalThis as Partial<typeof globalThis>;
    let folder: URL;
    try {
        folder = new URL(url, document?.baseURI ?? location?.href);
    } catch {
        throw badInput(
            `${quote(String(url))} is not a full URL, and there is no page to complete it.`,
        );
    }
    if (!folder.pathname.endsWith("/")) folder.pathname += "/";
    const { timeout = STALL_MS, maxWholeFile = MAX_WHOLE_FILE } = options;
    if (!(timeout > 0 && timeout <= MAX_TIMEOUT))
        throw badInput(`A timeout is 1 to ${MAX_TIMEOUT} milliseconds, not ${timeout}.`);
    if (!(maxWholeFile >= 0)) throw badInput(`maxWholeFile is 0 or more, not ${maxWholeFile}.`);
    const open: Folder = (name, directoryEnd) =>
        httpFile(new URL(name + folder.search, folder), name, directoryEnd, options);
    return Object.assign(open, { needsLastPly: true });
}

export async function httpFile(
    url: URL,
    name: string,
    directoryEnd = 0,
    options: HttpOptions = {},
): Promise<Source> {
    const file = { ...options, url, name };
    let pieces = new Pieces(file);
    const { least, most } = OPENING_BYTES;
    const opening = await pieces.get(
        0,
        directoryEnd > most ? least : Math.max(least, directoryEnd),
    );
    return {
        size: opening.size,
        async read(start, end) {
            if (end <= opening.bytes.length) return opening.bytes.subarray(start, end);
            if (pieces.hasFailed) pieces = new Pieces(file);
            const { bytes, size } = await pieces.get(start, end);
            if (size !== opening.size) throw damaged(name, "its length changed as it was read");
            return bytes;
        },
    };
}

class Pieces {
    /** The whole file was needed, and did not come. */
    hasFailed = false;
    #whole?: Promise<Uint8Array>;
    /** One for each range that is on its way. */
    readonly #ranges = new Set<AbortController>();

    constructor(private readonly file: RemoteFile) {}

    async get(start: number, end: number): Promise<Piece> {
        // A browser reports a reply that it cannot decode just as it does a dropped connection, so
        // only a second failure counts.
        let piece = await this.#getRange(start, end);
        if (piece instanceof MtbError) piece = await this.#getRange(start, end);
        if (piece && !(piece instanceof MtbError)) return piece;
        const drop = piece;
        const whole = await this.#getWhole(() =>
            download(this.file, UNCACHED).catch((error: unknown) => {
                throw drop ?? error;
            }),
        );
        return { bytes: whole.subarray(start, end), size: whole.length };
    }

    /** The error of a dropped connection; or undefined, if the whole file is what it takes. */
    async #getRange(start: number, end: number): Promise<Piece | MtbError | undefined> {
        if (this.#whole) return undefined;
        const control = new AbortController();
        const init = { ...UNCACHED, headers: { Range: `bytes=${start}-${end - 1}` } };
        const use = async (reply: Reply) => {
            if (reply.status !== 200) return rangeOf(this.file, reply, start, end);
            await this.#getWhole(() => fileIn(this.file, reply), control);
            return undefined;
        };
        this.#ranges.add(control);
        return request(this.file, init, use, control)
            .catch((error: unknown) => {
                if (this.#whole) return undefined;
                if (error instanceof MtbError && error.cause instanceof TypeError) return error;
                throw error;
            })
            .finally(() => this.#ranges.delete(control));
    }

    /** The first call starts `load`, and drops every range but the one whose reply that reads. */
    #getWhole(load: () => Promise<Uint8Array>, kept?: AbortController): Promise<Uint8Array> {
        if (!this.#whole) {
            for (const control of this.#ranges) if (control !== kept) control.abort();
            this.#whole = load();
            this.#whole.catch(() => (this.hasFailed = true));
        }
        return this.#whole;
    }
}

/** A reply of 200 is the file, unless its server sends ranges with that status. */
async function fileIn(file: RemoteFile, reply: Reply): Promise<Uint8Array> {
    const bytes = await wholeOf(file, reply);
    return statedLength(bytes) === bytes.length ? bytes : download(file, UNCACHED);
}

async function rangeOf(
    { maxWholeFile = MAX_WHOLE_FILE }: RemoteFile,
    reply: Reply,
    start: number,
    end: number,
): Promise<Piece | undefined> {
    const range = reply.headers.get("Content-Range") ?? "";
    const size = Number(range.split("/")[1]);
    const length = Math.min(end, size) - start;
    const isNamed =
        reply.status === 206 &&
        range === `bytes ${start}-${start + length - 1}/${size}` &&
        (reply.headers.get("Content-Encoding") ?? "identity") === "identity";
    const bytes = isNamed ? await reply.body(length) : undefined;
    if (bytes?.length !== length) return undefined;
    // A proxy may unzip what it cut from a gzipped copy, and still give the size of that copy.
    const isOfCopy = start === 0 && size <= maxWholeFile && statedLength(bytes) !== size;
    return isOfCopy ? undefined : { bytes, size };
}
