// A perfect move keeps the margin, so every change in it is a mistake by the player who moved.

import { highest, item } from "../../reader/lists.js";
import { type Move, type Player, type Position } from "../../reader/position.js";
import { marginFor, moveAt, toMove } from "../../reader/position.js";
import { NAMES, describeMove, grouped, groupedMargin, leader } from "./words.js";

export interface PlayedMove extends Move {
    readonly player: Player;
}

export interface Step extends PlayedMove {
    readonly before: number;
    readonly after: number;
    /** The points that the move gave away. */
    readonly cost: number;
}

export function movesOf(positions: readonly Position[]): PlayedMove[] {
    return positions.slice(1).map(({ cells }, step) => {
        const before = item(positions, step);
        const cell = cells.findIndex((number, i) => number !== before.cells[i]);
        return { ...moveAt(before, cell, item(cells, cell)), player: toMove(before) ?? "first" };
    });
}

export function stepsOf(positions: readonly Position[], margins: readonly number[]): Step[] {
    return movesOf(positions).map((move, step) => {
        const [before, after] = [item(margins, step), item(margins, step + 1)];
        return { ...move, before, after, cost: marginFor(move.player, before - after) };
    });
}

/** The last move that changed the outcome, if any did. */
export function turningPoint(steps: readonly Step[]): Step | undefined {
    return steps.findLast(({ before, after }) => leader(before) !== leader(after));
}

/** The turning point, unless it led only to a draw. */
export function losingMove(steps: readonly Step[]): Step | undefined {
    const turn = turningPoint(steps);
    return turn?.after === 0 ? undefined : turn;
}

export function verdict(steps: readonly Step[], isOver: boolean): string {
    const turn = turningPoint(steps);
    if (turn) {
        const what =
            turn.after === 0 ? "let the win slip" : isOver ? "lost the game" : "fell behind";
        return `${NAMES[turn.player]} ${what} with ${describeMove(turn)}: from ${groupedMargin(turn.before)} to ${groupedMargin(turn.after)}.`;
    }
    const worst = highest(steps, (step) => step.cost);
    const start = item(steps, 0).before;
    const fate =
        start === 0
            ? ""
            : `${NAMES[start > 0 ? "second" : "first"]} was lost from the start, by ${grouped(Math.abs(start))}. `;
    if (worst.cost === 0) return `${fate}Every move was perfect.`;
    return `${fate}No move changed the outcome. The costliest was ${describeMove(worst)}, where ${NAMES[worst.player]} gave away ${grouped(worst.cost)}.`;
}
