// "mtb-reader/search" in a browser. Its two files lie beside this script. Bundlers follow their URLs
// only if each is spelled out just so.

import { download } from "../request.js";
import { Search, type SearchOptions } from "./search.js";

function startOwnWorker(): Worker {
    return new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
}

export function createSearch({
    workers = navigator.hardwareConcurrency,
    startWorker = startOwnWorker,
}: SearchOptions = {}) {
    return new Search(workers, {
        remedy: "Serve mtb-reader's search.wasm and browser-worker.js beside its script, from the page's own origin.",
        load: () =>
            download({ url: new URL("./search.wasm", import.meta.url), name: "search.wasm" }),
        spawn(onMessage, onError) {
            const worker = startWorker();
            worker.onmessage = (event) => onMessage(event.data);
            worker.onerror = (event) => onError(event.message || "its worker did not start");
            return worker;
        },
    });
}
