// The C search, for plies that have no table. It remembers its latest findings.

import { unlessAborted } from "../abort.js";
import { MtbError, badInput, damaged } from "../errors.js";
import { indexOf } from "../indexing.js";
import { formatBoard, formatPosition } from "../notation.js";
import { type Move, type Position, type Scores, moveAt, plyOf } from "../position.js";
import { type Finding, type Question } from "./engine.js";
import { type Platform, Pool } from "./pool.js";

export interface SearchOptions {
    /** The most that run at once: by default, one for each core. Each takes up to 70 MB. */
    readonly workers?: number;
    /** In a browser: starts browser-worker.js, as a module, from some address of your own. */
    readonly startWorker?: () => Worker;
}

const KEPT_FINDINGS = 100_000;
const [MTB_OK, MTB_CORRUPT] = [0, 5];

export class Search {
    readonly #pool: Pool;
    readonly #found = new Map<string, Finding>();

    constructor(workers: number, platform: Platform) {
        if (!Number.isInteger(workers) || workers < 1 || workers > 1024)
            throw badInput(`A search has 1 to 1,024 workers, not ${workers}.`);
        this.#pool = new Pool(workers, platform);
    }

    /** `lastCell` is that of the move just made, if the other moves from there will be asked too. */
    async margin(position: Position, signal?: AbortSignal, lastCell?: number): Promise<number> {
        const key = `${formatBoard(position)} ${plyOf(position)} ${indexOf(position)}`;
        return (await this.#find(key, { kind: "margin", position, lastCell }, signal)).margin;
    }

    /** For a position that is not full, and has that margin. */
    async best(
        position: Position,
        margin: number,
        signal?: AbortSignal,
    ): Promise<{ move: Move; scores: Scores }> {
        const key = `${formatPosition(position)} ${margin}`;
        const found = await this.#find(key, { kind: "best", position, margin }, signal);
        return {
            move: moveAt(position, found.bestCell, found.bestNumber),
            scores: { first: found.firstScore, second: found.firstScore - margin },
        };
    }

    /** As `best`, but with no final scores, and so with no tie-break. */
    async firstPerfectMove(
        position: Position,
        margin: number,
        signal?: AbortSignal,
    ): Promise<Move> {
        const key = `${formatPosition(position)} ${margin} first`;
        const found = await this.#find(key, { kind: "perfect", position, margin }, signal);
        return moveAt(position, found.bestCell, found.bestNumber);
    }

    async #find(key: string, question: Question, signal?: AbortSignal): Promise<Finding> {
        const known = () => this.#found.get(key);
        const found =
            known() ?? (await unlessAborted(signal, () => this.#pool.ask(question, known, signal)));
        if (found.status === MTB_CORRUPT)
            throw damaged(
                `${formatBoard(question.position)}/`,
                `no game bears out the margin of ${formatPosition(question.position)}`,
            );
        if (found.status !== MTB_OK)
            throw new MtbError("search_failed", "The search ran out of memory.");
        if (this.#found.size >= KEPT_FINDINGS) this.#found.clear();
        this.#found.set(key, found);
        return found;
    }
}
