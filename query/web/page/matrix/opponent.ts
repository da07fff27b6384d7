// A weaker opponent sees every margin too, but picks at random among the moves that are nearly best.

import { indexOf } from "../../reader/indexing.js";
import { item } from "../../reader/lists.js";
import { bestMove, ratedMoves } from "../../reader/matrix.js";
import { type Board, type Move, type Position, legalMoves, play } from "../../reader/position.js";
import { type Game } from "../state.js";
import { hasStoredMoves, tables } from "../tables.js";
import { current, past } from "../timeline.js";
import { scaled } from "./boards.js";
import { variedReply } from "./coach.js";
import { movesOf } from "./review.js";
import { grouped } from "./words.js";

const SLACK_ON_3X3 = { perfect: 0, good: 20, careless: 100, human: 0 };

/** The most points that it gives away in one move. */
function slackOf(opponent: Game["opponent"], board: Board): number {
    return scaled(SLACK_ON_3X3[opponent], board);
}

export function describeOpponent(opponent: Game["opponent"], board: Board): string {
    const slack = slackOf(opponent, board);
    if (opponent === "human") return "Two people take turns on this screen.";
    return slack
        ? `It gives away up to ${grouped(slack)} ${slack === 1 ? "point" : "points"} a move.`
        : "It never gives away a point.";
}

/** Of the moves that differ only by a swap of empty lines, just the first, as in `mtb play`. */
function distinctMoves(position: Position): Move[] {
    const moves = legalMoves(position);
    const indexes = moves.map((move) => indexOf(play(position, move)));
    return moves.filter((_, i) => indexes.indexOf(item(indexes, i)) === i);
}

export async function chooseMove(game: Game, signal: AbortSignal): Promise<Move> {
    const position = current(game.matrix);
    const [opening, reply] = movesOf(past(game.matrix));
    if (game.isCoached && opening && !reply) return variedReply(position, opening);
    const slack = slackOf(game.opponent, position);
    const best = slack === 0 ? await bestMove(tables, position, signal) : null;
    if (best) return best;
    // Drawing until a move is good enough is as fair as rating them all, and searches far less. But
    // a table's blocks are fetched together first, or each draw would wait for its own.
    const [margin] = await Promise.all([
        tables.margin(position, signal),
        hasStoredMoves(position) && ratedMoves(tables, position, signal),
    ]);
    const moves = distinctMoves(position);
    while (moves.length > 0) {
        const move = item(moves.splice(Math.floor(Math.random() * moves.length), 1), 0);
        const after = await tables.margin(play(position, move), signal);
        if (Math.abs(after - margin) <= slack) return move;
    }
    throw new Error("The tables disagree about this position.");
}
