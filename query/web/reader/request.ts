// One HTTP request, which fails if nothing arrives for too long.

import { MtbError, missing, readFailed } from "./errors.js";

export const MAX_WHOLE_FILE = 64 * 2 ** 20;
/** How long a request may go with nothing arriving. */
export const STALL_MS = 15_000;

export interface HttpOptions {
    /** The most bytes to accept for one file from a server that does not honour ranges. */
    readonly maxWholeFile?: number;
    /** The milliseconds that a request may go with nothing arriving. */
    readonly timeout?: number;
}

export interface RemoteFile extends HttpOptions {
    readonly url: URL;
    /** What messages call it. */
    readonly name: string;
}

export interface Reply {
    readonly status: number;
    readonly headers: Headers;
    /** Undefined if it has more bytes than that. */
    body(limit: number): Promise<Uint8Array | undefined>;
}

/** For each request under way, oldest first: what starts its timer again. */
const underWay: (() => void)[] = [];

/** What `use` leaves unread of the reply is dropped. */
export async function request<T>(
    { url, name, timeout = STALL_MS }: RemoteFile,
    init: RequestInit,
    use: (reply: Reply) => Promise<T>,
    control = new AbortController(),
): Promise<T> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const wait = () => {
        clearTimeout(timer);
        timer = setTimeout(() => control.abort("the request timed out"), timeout);
    };
    // A browser has few connections to a host, so later requests may be queued behind this one.
    const onData = () => underWay.slice(underWay.indexOf(wait)).forEach((restart) => restart());
    const fail = (error: unknown): never => {
        throw error instanceof MtbError ? error : readFailed(name, control.signal.reason ?? error);
    };
    underWay.push(wait);
    try {
        wait();
        const { status, headers, body } = await fetch(url, { ...init, signal: control.signal });
        if (status === 404 || status === 410) throw missing(name);
        const isBusy = status === 408 || status === 429 || status >= 500;
        if (isBusy) throw readFailed(name, `the server answered ${status}`);
        return await use({
            status,
            headers,
            body: (limit) => readBody(body, limit, onData).catch(fail),
        });
    } catch (error) {
        return fail(error);
    } finally {
        clearTimeout(timer);
        underWay.splice(underWay.indexOf(wait), 1);
        control.abort();
    }
}

/** Counts the bytes as they come, since Content-Length may be absent, or that of a compressed body. */
async function readBody(body: Response["body"], limit: number, onData: () => void) {
    let length = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, stream) {
            onData();
            length += chunk.length;
            stream.enqueue(chunk);
            if (length > limit) stream.terminate();
        },
    });
    const bytes = await new Response(body?.pipeThrough(counter)).arrayBuffer();
    return length > limit ? undefined : new Uint8Array(bytes);
}

/** A whole file. */
export function download(file: RemoteFile, init: RequestInit = {}): Promise<Uint8Array> {
    return request(file, init, (reply) => wholeOf(file, reply));
}

export async function wholeOf(
    { name, maxWholeFile = MAX_WHOLE_FILE }: RemoteFile,
    reply: Reply,
): Promise<Uint8Array> {
    if (reply.status !== 200) throw readFailed(name, `the server answered ${reply.status}`);
    const bytes = await reply.body(maxWholeFile);
    if (!bytes)
        throw new MtbError(
            "too_large",
            `${name} is over ${maxWholeFile} bytes, so it needs a server that honours ranges.`,
        );
    // Many hosts answer a missing file with index.html. No table or WebAssembly starts as that does.
    if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)))) throw missing(name);
    return bytes;
}
