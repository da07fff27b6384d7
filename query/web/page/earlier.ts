// Nothing that the visitor played or set up is lost. If a change of the state would drop any of it,
// all of it goes into that view's list of earlier games.

import { plyOf } from "../reader/position.js";
import { readText, textOf } from "./matrix/draft.js";
import { lineOf } from "./matrix/review.js";
import { type Entry, FRESH, type State, type View, studyOf } from "./state.js";
import { type Timeline, startOf, toEnd } from "./timeline.js";
import { neighbours } from "./turns.js";

const MOST_ENTRIES = 20;

/** The game that a view shows, after its last move. */
function shownIn(state: State, view: View): Entry {
    const { game, stones } = state;
    const { matrix, handicap } = studyOf(state);
    if (view === "play") return { game: { ...game, matrix: toEnd(game.matrix) } };
    if (view === "explore") return { study: { matrix: toEnd(matrix), handicap } };
    return { stones: { ...stones, piles: toEnd(stones.piles) } };
}

/** Explore's handicap can change at any move, so it is not a term. */
function partsOf(entry: Entry): { timeline: Timeline<unknown>; terms: string; isSetUp: boolean } {
    if ("stones" in entry) {
        const { start, piles, turns } = entry.stones;
        const isSetUp = start.join() !== FRESH.stones.start.join();
        return { timeline: piles, terms: [start, turns].join(), isSetUp };
    }
    const { matrix } = "game" in entry ? entry.game : entry.study;
    const { handicap, opponent, side, isCoached } = "game" in entry ? entry.game : FRESH.game;
    const terms = [handicap, opponent, side, isCoached].join();
    return { timeline: matrix, terms, isSetUp: plyOf(startOf(matrix)) > 0 };
}

/**
 * Whether `whole` has all that the visitor put into `part`, but for its last `spareMoves`. That is
 * the moves and their terms, or else the start.
 */
function contains(view: View, whole: Entry, part: Entry, spareMoves = 0): boolean {
    const [has, { timeline: all, terms, isSetUp }] = [partsOf(whole), partsOf(part)];
    const length = Math.max(1, all.positions.length - spareMoves);
    const timeline = { positions: all.positions.slice(0, length), at: length - 1 };
    // Brackets close each position, so one list's text is in another's only if its positions are.
    const hasRun = (positions: readonly unknown[]) =>
        JSON.stringify(has.timeline.positions).includes(JSON.stringify(positions).slice(1, -1));
    const isPlayed = neighbours(timeline, { ...FRESH, ...part, view }).undo !== undefined;
    if (isPlayed) return terms === has.terms && hasRun(timeline.positions);
    return !isSetUp || hasRun([startOf(timeline)]);
}

/** An entry that has it already moves to the front, so that it is the last to be pushed out. */
function withEntry(view: View, entries: readonly Entry[], entry: Entry): Entry[] {
    const others = entries.filter((other) => !contains(view, entry, other));
    const first = others.find((other) => contains(view, other, entry)) ?? entry;
    return [first, ...others.filter((other) => other !== first)];
}

/** The first to go is the oldest that only tries a move and its reply, so that tries push out no game. */
function shortened(view: View, entries: readonly Entry[]): readonly Entry[] {
    if (entries.length <= MOST_ENTRIES) return entries;
    const isTry = (entry: Entry) =>
        entries.some((other) => other !== entry && contains(view, other, entry, 2));
    const last = entries.slice(1).findLast(isTry) ?? entries.at(-1);
    return shortened(
        view,
        entries.filter((entry) => entry !== last),
    );
}

/** What Set up had made, if it is left. A game whose handicap needs a table cannot be listed. */
function leftDraft(before: State, after: State): Entry | undefined {
    const { draft } = before;
    const game = draft && !after.draft && readText(textOf(draft, studyOf(before)), draft).game;
    if (!game || game.handicap === "even") return undefined;
    return { study: lineOf(game, game.handicap) };
}

/** `after`, with the earlier games of `before`, and with whatever it would lose of that state. */
export function keepEarlier(before: State, after: State): State {
    let state = { ...after, earlier: before.earlier };
    const keep = (view: View, entry: Entry | undefined) => {
        const next = shownIn(after, view);
        if (!entry || contains(view, next, entry)) return;
        const entries = withEntry(view, state.earlier[view], entry);
        // Choosing an entry pushes none out.
        const isChosen = entries.some((other) => contains(view, next, other));
        const earlier = { ...state.earlier, [view]: isChosen ? entries : shortened(view, entries) };
        state = { ...state, earlier, kept: view };
    };
    // Out of sight, Explore's copy of the game is Play's to keep.
    const study = shownIn(before, "explore");
    if (before.view === "explore" || !contains("explore", { study: before.game }, study))
        keep("explore", study);
    keep("explore", leftDraft(before, after));
    for (const view of ["play", "stones"] as const) keep(view, shownIn(before, view));
    return state;
}
