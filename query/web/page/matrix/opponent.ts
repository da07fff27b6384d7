// The computer's side of a game.

import { chooseMove, slackOf } from "../../reader/opponent.js";
import { type Board, type Move } from "../../reader/position.js";
import { type Game } from "../state.js";
import { tables } from "../tables.js";
import { current, past } from "../timeline.js";
import { variedReply } from "./coach.js";
import { movesOf } from "./review.js";
import { grouped } from "./words.js";

export function describeOpponent(opponent: Game["opponent"], board: Board): string {
    if (opponent === "human") return "Two people take turns on this screen.";
    if (opponent === "random") return "It plays any move at all.";
    const slack = slackOf(opponent, board);
    return slack
        ? `It gives away up to ${grouped(slack)} ${slack === 1 ? "point" : "points"} a move.`
        : "It never gives away a point.";
}

/** On the computer's turn. */
export async function computerMove(game: Game, signal: AbortSignal): Promise<Move> {
    const position = current(game.matrix);
    const [opening, reply] = movesOf(past(game.matrix));
    if (game.isCoached && opening && !reply) return variedReply(position, opening);
    const move =
        game.opponent !== "human" && (await chooseMove(tables, position, game.opponent, signal));
    if (!move) throw new Error("It is not the computer's turn.");
    return move;
}
