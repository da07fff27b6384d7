// "mtb-reader/search" in Node. An idle worker does not keep the process alive.

import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { Search, type SearchOptions } from "./search.js";

export function createSearch({ workers = availableParallelism() }: SearchOptions = {}) {
    return new Search(workers, {
        remedy: "Leave mtb-reader out of a bundle for Node, by marking it as external.",
        load: () => readFile(new URL("search.wasm", import.meta.url)),
        spawn(onMessage, onError) {
            // A flag such as --input-type, meant for the main script, would stop a worker.
            const worker = new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [] });
            worker.on("error", onError).on("message", (message) => {
                worker.unref();
                onMessage(message);
            });
            return {
                postMessage(message) {
                    worker.ref();
                    worker.postMessage(message);
                },
                terminate: () => void worker.terminate(),
            };
        },
    });
}
