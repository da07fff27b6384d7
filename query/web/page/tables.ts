// The page's tables lie beside it, so the whole folder can be served from any path.

import { httpFolder } from "../reader/http.js";
import { formatBoard } from "../reader/notation.js";
import { type Board, type Position, plyOf } from "../reader/position.js";
import { createSearch } from "../reader/search/browser.js";
import { Tables } from "../reader/tables.js";
import LAST_PLIES from "./last-plies.json" with { type: "json" };

export const MOST_WORKERS = 4;

/** build.js copies the same plies. Past them, a search is quicker than a download. */
function lastPly(board: Board): number {
    return (LAST_PLIES as Partial<Record<string, number>>)[formatBoard(board)] ?? -1;
}

/** Whether a table holds the margin of every move. */
export function hasStoredMoves(position: Position): boolean {
    return plyOf(position) < lastPly(position);
}

/** A request that hangs holds up every later one for the same address, even after a reload. */
function startWorker(): Worker {
    const [token] = crypto.getRandomValues(new Uint32Array(1));
    return new Worker(new URL(`browser-worker.js?${String(token)}`, import.meta.url), {
        type: "module",
    });
}

export const tables = new Tables(httpFolder(new URL("tables/", document.baseURI)), {
    search: createSearch({
        workers: Math.min(navigator.hardwareConcurrency, MOST_WORKERS),
        startWorker,
    }),
    lastPly,
});
