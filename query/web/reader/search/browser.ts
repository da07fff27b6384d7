// "mtb-reader/search" in a browser. Its two files lie beside the script that it is bundled into.

import { download } from "../http.js";
import { Search, type SearchOptions } from "./search.js";

export function createSearch({ workers = navigator.hardwareConcurrency }: SearchOptions = {}) {
    let spawned = 0;
    return new Search(workers, {
        load: () => download(new URL("search.wasm", import.meta.url), "search.wasm"),
        spawn(onMessage, onError) {
            // With one address for all, a request that hung would hold up every later one.
            const script = new URL(`browser-worker.js?${++spawned}`, import.meta.url);
            const worker = new Worker(script, { type: "module" });
            worker.onmessage = (event) => onMessage(event.data);
            worker.onerror = (event) => onError(event.message || "its worker did not start");
            return worker;
        },
    });
}
