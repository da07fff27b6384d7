// Tables from a static web server. Every request asks for a range. A server that ignores ranges
// answers with the whole file, which is then kept, so it is asked only once.
//
// No request goes through the browser's cache. Chromium's lets one request for an address run at a
// time, and on Windows fails the others. If even the opening range were cached, a server that
// ignores ranges would seem to honour them, and would then send the whole file for each block.

import { MtbError, badInput, damaged, missing, quote, readFailed } from "./errors.js";
import { type Folder, type Source } from "./source.js";

/** The opening request takes in the directory, unless that is larger than a few blocks. */
const OPENING_BYTES = { least: 1024, most: 65_536 };
const MAX_WHOLE_FILE = 64 * 2 ** 20;
/** How long a request may go with nothing arriving. */
export const STALL_MS = 15_000;

/** setTimeout would take a longer one for no wait at all. */
const MAX_TIMEOUT = 2 ** 31 - 1;

export interface HttpOptions {
    /** The most bytes to accept for one file from a server that ignores ranges. */
    readonly maxWholeFile?: number;
    /** The milliseconds that a request may go with nothing arriving. */
    readonly timeout?: number;
}

/** What a server sent of a file of `size` bytes. */
interface Piece {
    readonly start: number;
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
) {
    const get = (headers = {}) => request(url, name, options, { cache: "no-store", headers });
    const range = (start: number, end: number) => get({ Range: `bytes=${start}-${end - 1}` });
    const { least, most } = OPENING_BYTES;
    const open = () => range(0, directoryEnd > most ? least : Math.max(least, directoryEnd));
    // Some hosts cut a range from the gzipped file, and fetch cannot decode the piece. A browser
    // reports that just as it does a dropped connection, so only a second failure counts.
    const opening = await open().catch(ifFetchFailed(open)).catch(ifFetchFailed(get));
    return sourceOf(name, opening, range);
}

function ifFetchFailed(instead: () => Promise<Piece>) {
    return (error: unknown) => {
        if (error instanceof MtbError && error.cause instanceof TypeError) return instead();
        throw error;
    };
}

/** A whole file. */
export async function download(url: URL, name: string): Promise<Uint8Array> {
    return (await request(url, name, {}, {})).bytes;
}

/** For each request under way, oldest first: what starts its timer again. */
const underWay: (() => void)[] = [];

async function request(
    url: URL,
    name: string,
    { maxWholeFile = MAX_WHOLE_FILE, timeout = STALL_MS }: HttpOptions,
    init: RequestInit,
): Promise<Piece> {
    const control = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const wait = () => {
        clearTimeout(timer);
        timer = setTimeout(() => control.abort(), timeout);
    };
    // A browser has few connections to a host, so later requests may be queued behind this one.
    const onData = () => underWay.slice(underWay.indexOf(wait)).forEach((restart) => restart());
    underWay.push(wait);
    try {
        wait();
        const response = await fetch(url, { ...init, signal: control.signal });
        const piece = await pieceOf(response, name, maxWholeFile, onData);
        if (isWebPage(piece)) throw missing(name);
        return piece;
    } catch (error) {
        if (error instanceof MtbError) throw error;
        throw readFailed(name, control.signal.aborted ? "the request timed out" : error);
    } finally {
        clearTimeout(timer);
        underWay.splice(underWay.indexOf(wait), 1);
    }
}

/** Many hosts answer a missing file with index.html. No table or WebAssembly starts as that does. */
function isWebPage({ start, bytes }: Piece): boolean {
    return start === 0 && /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)));
}

function sourceOf(
    name: string,
    opening: Piece,
    request: (start: number, end: number) => Promise<Piece>,
): Source {
    let kept = opening;
    return {
        size: kept.size,
        async read(start, end) {
            const isKept = start >= kept.start && end <= kept.start + kept.bytes.length;
            const piece = isKept ? kept : await request(start, end);
            if (piece.size !== kept.size) throw damaged(name, "its length changed as it was read");
            if (piece.bytes.length === piece.size) kept = piece;
            // A piece that starts too late gives nothing, and the table refuses a short read.
            if (start < piece.start) return new Uint8Array();
            return piece.bytes.subarray(start - piece.start, end - piece.start);
        },
    };
}

async function pieceOf(
    response: Response,
    name: string,
    limit: number,
    onData: () => void,
): Promise<Piece> {
    const { status, headers } = response;
    if (status === 200) {
        const bytes = await readBody(response, name, limit, onData);
        return { start: 0, bytes, size: bytes.length };
    }
    const range = /^bytes (\d+)-\d+\/(\d+)$/.exec(headers.get("Content-Range") ?? "");
    if (status === 206 && (headers.get("Content-Encoding") ?? "identity") !== "identity") {
        await response.body?.cancel();
        throw new TypeError("the range was compressed");
    }
    if (status === 206 && range) {
        const bytes = await readBody(response, name, MAX_WHOLE_FILE, onData);
        return { start: Number(range[1]), bytes, size: Number(range[2]) };
    }
    await response.body?.cancel();
    // No range of an empty file can be satisfied.
    if (status === 416) return { start: 0, bytes: new Uint8Array(), size: 0 };
    if (status === 404 || status === 410) throw missing(name);
    throw readFailed(
        name,
        status === 206
            ? "the server gave no usable Content-Range"
            : `the server answered ${status}`,
    );
}

/** Counts the bytes as they come, since Content-Length may be absent, or that of a compressed body. */
async function readBody(
    response: Response,
    name: string,
    limit: number,
    onData: () => void,
): Promise<Uint8Array> {
    let length = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, stream) {
            onData();
            length += chunk.length;
            stream.enqueue(chunk);
            if (length > limit) stream.terminate();
        },
    });
    const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    if (length > limit)
        throw new MtbError(
            "too_large",
            `${name} is over ${limit} bytes, so it needs a server that honours ranges.`,
        );
    return new Uint8Array(bytes);
}
