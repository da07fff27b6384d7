// Whose turn it is. The computer moves by itself only at the end of a game that is not paused.

import { item } from "../reader/lists.js";
import { toMove } from "../reader/position.js";
import { type Piles, canTakeFrom } from "../reader/stones.js";
import { type State } from "./state.js";
import { isAtEnd } from "./timeline.js";

/** −1 once the game is over. */
export function firstSource(piles: Piles): number {
    return piles.findIndex((_, pile) => canTakeFrom(piles, pile));
}

function gameInView(state: State) {
    return state.view === "stones" ? state.stones : state.game.matrix;
}

/** At that step of the game in view. */
export function isComputerTurn(state: State, step = gameInView(state).at): boolean {
    if (state.view === "stones")
        return (
            state.stoneTurns === (step % 2 ? "you" : "computer") &&
            firstSource(item(state.stones.positions, step)) >= 0
        );
    const { matrix, opponent, side } = state.game;
    if (state.view === "explore" || opponent === "human") return false;
    const mover = toMove(item(matrix.positions, step));
    return mover !== null && mover !== side;
}

export function isComputerWaiting(state: State): boolean {
    return isComputerTurn(state) && (state.paused || !isAtEnd<unknown>(gameInView(state)));
}

export function isComputerChoosing(state: State): boolean {
    return isComputerTurn(state) && !isComputerWaiting(state);
}
