// A weaker opponent sees every margin too, but picks at random among the moves that are nearly best.

import { item } from "../../reader/lists.js";
import { bestMove } from "../../reader/matrix.js";
import { type Board, type Move, type Position, legalMoves, play } from "../../reader/position.js";
import { type State } from "../state.js";
import { tables } from "../tables.js";
import { scaled } from "./boards.js";

const SLACK_ON_3X3 = { perfect: 0, good: 20, careless: 100, human: 0 };

/** The most points that it gives away in one move. */
export function slackOf(opponent: State["opponent"], board: Board): number {
    return scaled(SLACK_ON_3X3[opponent], board);
}

export async function chooseMove(
    position: Position,
    slack: number,
    signal: AbortSignal,
): Promise<Move> {
    const best = slack === 0 ? await bestMove(tables, position, signal) : null;
    if (best) return best;
    // Drawing until a move is good enough is as fair as rating them all, and searches far less.
    const margin = await tables.margin(position, signal);
    const moves = legalMoves(position);
    while (moves.length > 0) {
        const move = item(moves.splice(Math.floor(Math.random() * moves.length), 1), 0);
        const after = await tables.margin(play(position, move), signal);
        if (Math.abs(after - margin) <= slack) return move;
    }
    throw new Error("The tables disagree about this position.");
}
