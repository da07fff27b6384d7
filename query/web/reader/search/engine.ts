// The JavaScript side of engine.c. It runs in a worker, since a search does not yield.

import { item } from "../lists.js";
import { type Position } from "../position.js";

/** A position's margin; or, given that, its best move or its first perfect one. */
export interface Question {
    readonly kind: "margin" | "best" | "perfect";
    readonly position: Position;
    readonly margin?: number;
    readonly lastCell?: number;
}

export interface Finding {
    /** An mtb_status. */
    readonly status: number;
    readonly margin: number;
    readonly firstScore: number;
    readonly bestCell: number;
    readonly bestNumber: number;
}

interface Exports {
    memory: WebAssembly.Memory;
    start(): number;
    margin(): number;
    best(): number;
    perfect(): number;
}

/** Where things are in engine.c's exchange. */
const [CELLS, MARGIN, FIRST_SCORE, BEST_CELL, BEST_NUMBER, LAST_CELL] = [2, 18, 19, 20, 21, 22];

function startEngine(module: WebAssembly.Module): (question: Question) => Finding {
    const engine = new WebAssembly.Instance(module).exports as unknown as Exports;
    const address = engine.start();
    // A view lapses whenever the memory grows.
    const exchange = () => new Int32Array(engine.memory.buffer, address);

    return ({ kind, position, margin, lastCell }) => {
        exchange()
            .fill(0, CELLS, MARGIN)
            .set([position.rows, position.columns, ...position.cells]);
        exchange()[MARGIN] = margin ?? 0;
        exchange()[LAST_CELL] = lastCell ?? -1;
        return {
            status: engine[kind](),
            margin: item(exchange(), MARGIN),
            firstScore: item(exchange(), FIRST_SCORE),
            bestCell: item(exchange(), BEST_CELL),
            bestNumber: item(exchange(), BEST_NUMBER),
        };
    };
}

/** A worker's listener. Its first message is the module, and each later one a question. */
export function serveQuestions(reply: (finding: Finding | null) => void) {
    let answer: ((question: Question) => Finding) | undefined;
    return (message: unknown) => {
        const finding = answer?.(message as Question) ?? null;
        answer ??= startEngine(message as WebAssembly.Module);
        reply(finding);
    };
}
