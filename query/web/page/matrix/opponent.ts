// A weaker opponent sees every margin too, but picks at random among the moves that are nearly best.

import { item } from "../../reader/lists.js";
import { bestMove, ratedMoves } from "../../reader/matrix.js";
import { type Move, type Position } from "../../reader/position.js";
import { type Tables } from "../../reader/tables.js";

/** The most points that each gives away in one move. */
export const SLACK = { perfect: 0, good: 20, careless: 100 };

export async function chooseMove(tables: Tables, position: Position, slack: number): Promise<Move> {
    const best = slack === 0 ? await bestMove(tables, position) : null;
    if (best) return best;
    const moves = await ratedMoves(tables, position);
    const near = moves.filter(({ margin }) => Math.abs(margin - item(moves, 0).margin) <= slack);
    return item(near, Math.floor(Math.random() * near.length));
}
