// What follows from any step of the visitor's. In each view, whatever was last replaced stays on
// offer until something else is replaced, unless it held nothing of the visitor's.

import { FRESH, NO_GESTURE, type State, studyOf } from "./state.js";
import { type Timeline, current, startOf, toEnd } from "./timeline.js";
import { neighbours } from "./turns.js";

type View = State["view"];

const FIELDS = { play: "game", explore: "study", stones: "stones" } as const;

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export function afterStep(state: State, change: Partial<State>): State {
    const { view, game, study, stones } = state;
    const replaced = { ...state.replaced };
    const shown = { play: { game }, explore: { study: studyOf(state) }, stones: { stones } };
    for (const key of Object.keys(shown) as View[]) {
        const isResumed = change === state.replaced[key];
        if (isResumed) replaced[key] = undefined;
        if ((isResumed || replaces(state, change, key)) && isWorthKeeping(state, change, key))
            replaced[key] = shown[key];
    }

    // Once Explore has shown a board, a move of the computer's must not replace it.
    const kept = view === "explore" ? studyOf(state) : study;
    const follows = change.game ? ({ view: "play", study: undefined } as const) : { study: kept };
    return { ...state, ...NO_GESTURE, open: undefined, replaced, ...follows, ...change };
}

function timelineOf(state: State, view: View): Timeline<unknown> {
    if (view === "stones") return state.stones.piles;
    return view === "play" ? state.game.matrix : studyOf(state).matrix;
}

/** A move, an Undo or a handicap only changes what is there. */
function replaces(state: State, change: Partial<State>, view: View): boolean {
    if (view === "play") return change.game?.matrix.positions.length === 1;
    if (view === "stones") return change.stones?.piles.positions.length === 1;
    if (change.study && state.view === "explore") return state.draft !== undefined;
    return (change.game ?? change.study) !== undefined && leavesGame(state);
}

function leavesGame({ game, study = game }: State): boolean {
    const last = current(toEnd(study.matrix));
    return !game.matrix.positions.some((position) => same(position, last));
}

/** A start with no move of the visitor's is worth it only if it is not empty, and not to be had again. */
function isWorthKeeping(state: State, change: Partial<State>, view: View): boolean {
    const timeline = timelineOf(state, view);
    if (neighbours(toEnd(timeline), { ...state, view }).undo) return true;
    const isEmpty =
        view === "stones"
            ? same(state.stones.start, FRESH.stones.start)
            : !startOf((view === "play" ? state.game : studyOf(state)).matrix).cells.some(Boolean);
    const startsAlike = (other: Partial<State> | undefined) =>
        other?.[FIELDS[view]] &&
        same(startOf(timelineOf({ ...state, ...other }, view)), startOf(timeline));
    return !isEmpty && ![change, state.replaced[view]].some(startsAlike);
}
