// Whose turn it is. The computer moves by itself only at the end of a game.

import { item, range } from "../reader/lists.js";
import { toMove } from "../reader/position.js";
import { type Piles, canTakeFrom } from "../reader/stones.js";
import { type State } from "./state.js";
import { type Timeline, advance, isAtEnd } from "./timeline.js";

/** −1 once the game is over. */
export function firstSource(piles: Piles): number {
    return piles.findIndex((_, pile) => canTakeFrom(piles, pile));
}

function gameInView(state: State): Timeline<unknown> {
    return state.view === "stones" ? state.stones.piles : state.game.matrix;
}

/** At that step of the game in view. */
export function isComputerTurn(state: State, step = gameInView(state).at): boolean {
    if (state.view === "stones")
        return (
            state.stones.turns === (step % 2 ? "you" : "computer") &&
            firstSource(item(state.stones.piles.positions, step)) >= 0
        );
    const { matrix, opponent, side } = state.game;
    if (state.view === "explore" || opponent === "human") return false;
    const mover = toMove(item(matrix.positions, step));
    return mover !== null && mover !== side;
}

/** As advance, and then on past any reply that the computer has made already. */
export function advanceToOwnTurn<T>(timeline: Timeline<T>, position: T, state: State): Timeline<T> {
    const next = advance(timeline, position);
    return !isAtEnd(next) && isComputerTurn(state, next.at) ? { ...next, at: next.at + 1 } : next;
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

export function isComputerWaiting(state: State): boolean {
    return isComputerTurn(state) && !isAtEnd(gameInView(state));
}

export function isComputerChoosing(state: State): boolean {
    return isComputerTurn(state) && isAtEnd(gameInView(state));
}
