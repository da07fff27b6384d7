// A line of play as a game, and its review in the page's words.

import { type Game, positionsOf } from "../../reader/game.js";
import { highest, item } from "../../reader/lists.js";
import { type Move, type Player, type Position, moveAt, toMove } from "../../reader/position.js";
import { type Review, type ReviewedMove } from "../../reader/review.js";
import { type Line } from "../state.js";
import { toEnd } from "../timeline.js";
import { NAMES, describeMove, grouped, groupedMargin } from "./words.js";

export interface PlayedMove extends Move {
    readonly player: Player;
}

/** A move, with the margins on either side of it. Like all that the page shows, they count the handicap. */
export interface Step extends ReviewedMove {
    readonly before: number;
    readonly after: number;
}

export function movesOf(positions: readonly Position[]): PlayedMove[] {
    return positions.slice(1).map(({ cells }, step) => {
        const before = item(positions, step);
        const cell = cells.findIndex((number, i) => number !== before.cells[i]);
        return { ...moveAt(before, cell, item(cells, cell)), player: toMove(before) ?? "first" };
    });
}

export function gameOf(positions: readonly Position[], handicap: number): Game {
    return { start: item(positions, 0), handicap, moves: movesOf(positions) };
}

/** After its last move. `handicap` is the number that the game's own stands for. */
export function lineOf(game: Game, handicap: number): Line {
    return { matrix: toEnd({ positions: positionsOf(game), at: 0 }), handicap };
}

export function stepsOf({ startMargin, moves, handicap }: Review): Step[] {
    return moves.map((move, i) => ({
        ...move,
        before: (moves[i - 1]?.margin ?? startMargin) - handicap,
        after: move.margin - handicap,
    }));
}

/** The last move that changed the outcome, if any did. */
export function turningPoint(steps: readonly Step[]): Step | undefined {
    return steps.findLast((step) => step.blunder);
}

/** The turning point, unless it led only to a draw. */
export function losingMove(steps: readonly Step[]): Step | undefined {
    const turn = turningPoint(steps);
    return turn?.winner === "draw" ? undefined : turn;
}

export function verdict(steps: readonly Step[], isOver: boolean): string {
    const turn = turningPoint(steps);
    if (turn) {
        const what =
            turn.after === 0 ? "let the win slip" : isOver ? "lost the game" : "fell behind";
        return `${NAMES[turn.side]} ${what} with ${describeMove(turn)}: from ${groupedMargin(turn.before)} to ${groupedMargin(turn.after)}.`;
    }
    const worst = highest(steps, (step) => step.loss);
    const start = item(steps, 0).before;
    const fate =
        start === 0
            ? ""
            : `${NAMES[start > 0 ? "second" : "first"]} was lost from the start, by ${grouped(Math.abs(start))}. `;
    if (worst.loss === 0) return `${fate}Every move was perfect.`;
    return `${fate}No move changed the outcome. The costliest was ${describeMove(worst)}, where ${NAMES[worst.side]} gave away ${grouped(worst.loss)}.`;
}
