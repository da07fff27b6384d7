// What follows from any step of the visitor's. Work that the step replaces is kept, so that its view
// can offer the way back.

import { toMove } from "../reader/position.js";
import { NO_GESTURE, type State, studyOf } from "./state.js";
import { current, toEnd } from "./timeline.js";
import { firstSource, hasMoved } from "./turns.js";

export function afterStep(state: State, change: Partial<State>): State {
    const { view, game, study, stones } = state;
    const abandoned = { ...state.abandoned };
    const abandon = (key: State["view"], way: Partial<State>, isUnfinished: unknown) => {
        if (hasMoved(state, key) || !abandoned[key])
            abandoned[key] = isUnfinished ? way : undefined;
    };
    if (change === abandoned[view]) abandoned[view] = undefined;
    else if (change.game?.matrix.positions.length === 1)
        abandon("play", { game }, game.matrix.positions[1] && toMove(current(game.matrix)));
    else if (change.stones?.piles.positions.length === 1)
        abandon(
            "stones",
            { stones },
            stones.piles.positions[1] && firstSource(current(stones.piles)) >= 0,
        );
    if (change.study && view === "explore") abandoned.explore = undefined;
    else if ((change.game ?? change.study) && leavesGame(state))
        abandoned.explore = { study, draft: undefined };

    // Once Explore has shown a board, a move of the computer's must not replace it.
    const kept = view === "explore" ? studyOf(state) : study;
    const follows = change.game ? ({ view: "play", study: undefined } as const) : { study: kept };
    return { ...state, ...NO_GESTURE, open: undefined, abandoned, ...follows, ...change };
}

function leavesGame({ game, study = game }: State): boolean {
    const last = current(toEnd(study.matrix));
    return !JSON.stringify(game.matrix.positions).includes(JSON.stringify(last));
}
