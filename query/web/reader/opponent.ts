// An opponent of a chosen strength. A weaker one draws among the moves that are nearly best.

import { badInput, damaged } from "./errors.js";
import { indexOf } from "./indexing.js";
import { item, product, range } from "./lists.js";
import { bestMove, ratedMoves } from "./matrix.js";
import { formatBoard, formatPosition } from "./notation.js";
import { type Board, type Move, type Position } from "./position.js";
import { checkPosition, legalMoves, play, plyOf, toMove } from "./position.js";
import { type Tables } from "./tables.js";

const SLACK_ON_3X3 = { perfect: 0, good: 20, careless: 100, random: Infinity };

export type Level = keyof typeof SLACK_ON_3X3;

/** The geometric mean of the longer lines' products, rounded down. */
function typicalProduct({ rows, columns }: Board): number {
    const all = product(range(rows * columns).map((i) => i + 1));
    return Math.floor(all ** (1 / Math.min(rows, columns)));
}

/** As many points on this board as matter like `points` on 3x3. */
export function scaled(points: number, board: Board): number {
    return Math.floor((points * typicalProduct(board)) / typicalProduct({ rows: 3, columns: 3 }));
}

/** The most points that one move may lose. */
export function slackOf(level: Level, board: Board): number {
    return scaled(SLACK_ON_3X3[level], board);
}

/** Of the moves that differ only by a swap of empty lines, just the first. */
function distinctMoves(position: Position): Move[] {
    const moves = legalMoves(position);
    const indexes = moves.map((move) => indexOf(play(position, move)));
    return moves.filter((_, i) => indexes.indexOf(item(indexes, i)) === i);
}

/** Each move that the level allows is equally likely, with twins as one. Null on a full board. */
export async function chooseMove(
    tables: Tables,
    position: Position,
    level: Level,
    signal?: AbortSignal,
): Promise<Move | null> {
    checkPosition(position);
    if (!Object.hasOwn(SLACK_ON_3X3, level))
        throw badInput("The level is perfect, good, careless or random.");
    if (level === "perfect" || !toMove(position)) return bestMove(tables, position, signal);
    const moves = distinctMoves(position);
    const draw = () => item(moves.splice(Math.floor(Math.random() * moves.length), 1), 0);
    if (level === "random") return draw();
    // Drawing until a move is good enough is as fair as rating them all, and searches far less. But
    // a table's blocks are fetched together first, or each draw would wait for its own.
    const isStored = !(await tables.searchFor(position, plyOf(position) + 1, signal));
    const [margin] = await Promise.all([
        tables.margin(position, signal),
        isStored && ratedMoves(tables, position, signal),
    ]);
    while (moves.length > 0) {
        const move = draw();
        if (
            Math.abs((await tables.marginAfter(position, move, signal)) - margin) <=
            slackOf(level, position)
        )
            return move;
    }
    throw damaged(
        `${formatBoard(position)}/`,
        `its plies disagree about ${formatPosition(position)}`,
    );
}
