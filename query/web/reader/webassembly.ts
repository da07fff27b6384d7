// The checksums, the decoder and the search are all WebAssembly, which a browser may refuse to run.

import { MtbError, reasonOf } from "./errors.js";

const NEEDS =
    "The reader needs it switched on, with SIMD for the search. A Content-Security-Policy must allow 'wasm-unsafe-eval', and connections to data:.";

export async function startWebAssembly<T>(start: () => Promise<T>): Promise<T> {
    try {
        return await start();
    } catch (cause) {
        const message = `WebAssembly could not start: ${reasonOf(cause)}. ${NEEDS}`;
        throw new MtbError("no_webassembly", message, { cause });
    }
}
