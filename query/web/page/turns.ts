// Whose turn it is, and what that means for Undo and Redo.

import { item, range } from "../reader/lists.js";
import { toMove } from "../reader/position.js";
import { type Piles, canTakeFrom } from "../reader/stones.js";
import { type State } from "./state.js";
import { type Timeline } from "./timeline.js";

/** −1 once the game is over. */
export function firstSource(piles: Piles): number {
    return piles.findIndex((_, pile) => canTakeFrom(piles, pile));
}

export function isOver(piles: Piles): boolean {
    return firstSource(piles) < 0;
}

/** At that step of the game in view. */
export function isComputerTurn({ view, game, stones }: State, step: number): boolean {
    if (view === "stones")
        return (
            stones.turns === (step % 2 ? "you" : "computer") &&
            !isOver(item(stones.piles.positions, step))
        );
    if (view === "explore" || game.opponent === "human") return false;
    return ![null, game.side].includes(toMove(item(game.matrix.positions, step)));
}

/** Undo and redo pass over the computer's turns, so that one press takes back one's own move. */
export function neighbours<T>({ positions, at }: Timeline<T>, state: State) {
    const stops = range(positions.length)
        .filter((step) => !isComputerTurn(state, step) || step === positions.length - 1)
        .map((step) => ({ positions, at: step }));
    return {
        undo: stops.findLast((stop) => stop.at < at),
        redo: stops.find((stop) => stop.at > at),
    };
}
