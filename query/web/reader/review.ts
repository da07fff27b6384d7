// The review of a game. A perfect move keeps the margin, so each change in it is a mover's loss.

import { type Game, formatGame, positionsOf } from "./game.js";
import { item, sum } from "./lists.js";
import { firstPerfectMove } from "./matrix.js";
import { type Move, type Player, type Position, type Winner } from "./position.js";
import { marginFor, plyOf, scoresOf, toMove, winnerOf } from "./position.js";
import { type Tables } from "./tables.js";

/** A move that was played, with the margin and the winner after it. */
export interface ReviewedMove extends Move {
    readonly side: Player;
    readonly margin: number;
    readonly winner: Winner;
    /** The points that it gave away. */
    readonly loss: number;
    /** A move that would have lost nothing, or null if this one lost nothing. */
    readonly best: Move | null;
    /** It changed the winner. */
    readonly blunder: boolean;
}

/** A winner counts the handicap. Margins and losses do not. */
export interface Review {
    /** After the last move: the result if the game is finished, and else that of perfect play. */
    readonly winner: Winner;
    readonly margin: number;
    readonly finished: boolean;
    readonly firstScore: number | null;
    readonly secondScore: number | null;
    readonly startPosition: Position;
    readonly startWinner: Winner;
    readonly startMargin: number;
    readonly finalPosition: Position;
    readonly moves: readonly ReviewedMove[];
    readonly firstLoss: number;
    readonly secondLoss: number;
    /** The points that were counted. */
    readonly handicap: number;
    /** The number of the last blunder, counted from the empty board. */
    readonly decidedAt: number | null;
    readonly record: string;
}

export async function review(tables: Tables, game: Game, signal?: AbortSignal): Promise<Review> {
    const positions = positionsOf(game);
    const margins = await Promise.all(positions.map((each) => tables.margin(each, signal)));
    const [startMargin, margin] = [item(margins, 0), item(margins, game.moves.length)];
    const handicap = game.handicap === "even" ? startMargin : game.handicap;
    const rate = async ({ row, col, number }: Move, i: number): Promise<ReviewedMove> => {
        const [position, before, after] = [
            item(positions, i),
            item(margins, i),
            item(margins, i + 1),
        ];
        const side = toMove(position) ?? "first";
        const loss = marginFor(side, before - after);
        const best = loss === 0 ? null : await firstPerfectMove(tables, position, signal);
        const winner = winnerOf(after - handicap);
        const blunder = winner !== winnerOf(before - handicap);
        return { row, col, number, side, margin: after, winner, loss, best, blunder };
    };
    const moves = await Promise.all(game.moves.map(rate));
    const lossOf = (side: Player) =>
        sum(moves.filter((move) => move.side === side).map((move) => move.loss));
    const finalPosition = item(positions, moves.length);
    const scores = toMove(finalPosition) ? undefined : scoresOf(finalPosition);
    const decisive = moves.findLastIndex((move) => move.blunder);
    return {
        winner: winnerOf(margin - handicap),
        margin,
        finished: !!scores,
        firstScore: scores?.first ?? null,
        secondScore: scores?.second ?? null,
        startPosition: game.start,
        startWinner: winnerOf(startMargin - handicap),
        startMargin,
        finalPosition,
        moves,
        firstLoss: lossOf("first"),
        secondLoss: lossOf("second"),
        handicap,
        decidedAt: decisive < 0 ? null : plyOf(game.start) + decisive + 1,
        record: formatGame({ ...game, handicap }),
    };
}
