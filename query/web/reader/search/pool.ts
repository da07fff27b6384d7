// Workers that answer questions in the order asked. Each starts when it is first needed.

import { Cache } from "../cache.js";
import { MtbError, reasonOf } from "../errors.js";
import { STALL_MS } from "../request.js";
import { startWebAssembly } from "../webassembly.js";
import { type Finding, type Question } from "./engine.js";

/** What a browser and Node each do in their own way. */
export interface Platform {
    /** What to do if the search cannot start. */
    readonly remedy: string;
    load(): Promise<Uint8Array>;
    spawn(
        onMessage: (message: unknown) => void,
        onError: (error: unknown) => void,
    ): { postMessage(message: unknown): void; terminate(): void };
}

/** A search that is no longer wanted may run this long, since its worker remembers a lot. */
const GRACE_MS = 200;

function failure(cause: unknown, remedy = ""): MtbError {
    const message = `The search failed: ${reasonOf(cause)}. ${remedy}`.trim();
    return new MtbError("search_failed", message, { cause });
}

async function compile(platform: Platform): Promise<WebAssembly.Module> {
    let bytes: Uint8Array;
    try {
        bytes = await platform.load();
    } catch (cause) {
        throw failure(cause, platform.remedy);
    }
    return startWebAssembly(() => WebAssembly.compile(bytes as Uint8Array<ArrayBuffer>));
}

export class Pool {
    readonly #module = new Cache<null, WebAssembly.Module>();
    readonly #idle: PooledWorker[];
    readonly #waiting: ((worker: PooledWorker) => void)[] = [];

    constructor(
        size: number,
        private readonly platform: Platform,
    ) {
        this.#idle = Array.from({ length: size }, () => new PooledWorker(platform));
    }

    /** `known` is asked when the turn comes, as an earlier question may have had the same answer. */
    async ask(question: Question, known: () => Finding | undefined, signal?: AbortSignal) {
        const module = await this.#module.get(null, () => compile(this.platform));
        const worker =
            this.#idle.pop() ?? (await new Promise<PooledWorker>((go) => this.#waiting.push(go)));
        try {
            signal?.throwIfAborted();
            return known() ?? (await worker.ask(module, question, signal));
        } finally {
            const next = this.#waiting.shift();
            if (next) next(worker);
            else this.#idle.push(worker);
        }
    }
}

/** One worker, which is replaced after a failure or a search that had to be cut short. */
class PooledWorker {
    #worker?: ReturnType<Platform["spawn"]>;
    #pending?: { resolve: (reply: unknown) => void; reject: (error: unknown) => void };

    constructor(private readonly platform: Platform) {}

    async ask(module: WebAssembly.Module, question: Question, signal?: AbortSignal) {
        let timer: ReturnType<typeof setTimeout> | undefined;
        const giveUp = () => (timer = setTimeout(() => this.#stop(signal?.reason), GRACE_MS));
        try {
            if (!this.#worker) {
                await this.#start(module);
                signal?.throwIfAborted();
            }
            signal?.addEventListener("abort", giveUp);
            return (await this.#send(question)) as Finding;
        } finally {
            clearTimeout(timer);
            signal?.removeEventListener("abort", giveUp);
        }
    }

    async #start(module: WebAssembly.Module): Promise<void> {
        let remedy = this.platform.remedy;
        const timer = setTimeout(
            () => this.#stop(failure("its worker did not start in time")),
            STALL_MS,
        );
        try {
            this.#worker = this.platform.spawn(
                (reply) => this.#pending?.resolve(reply),
                (error) => this.#stop(failure(error, remedy)),
            );
            await this.#send(module);
            remedy = ""; // The error handler lives on, and a later failure needs no such advice.
        } catch (error) {
            throw error instanceof MtbError ? error : failure(error, remedy);
        } finally {
            clearTimeout(timer);
        }
    }

    #send(message: unknown): Promise<unknown> {
        return new Promise((resolve, reject) => {
            this.#pending = { resolve, reject };
            this.#worker?.postMessage(message);
        });
    }

    #stop(reason: unknown): void {
        this.#worker?.terminate();
        this.#worker = undefined;
        this.#pending?.reject(reason);
    }
}
