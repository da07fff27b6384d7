// All that the page remembers. Each view has its own game, so changing the view loses none.

import { type Player, type Position, emptyPosition } from "../reader/position.js";
import { type Piles } from "../reader/stones.js";
import { type Timeline, begin } from "./timeline.js";

export const VIEWS = { play: "Play", explore: "Explore", stones: "Stones" };
export const OPPONENTS = {
    perfect: "Perfect",
    good: "Good",
    careless: "Careless",
    random: "Random",
    human: "A friend",
};
export const SIDES = { first: "Rows, first", second: "Columns, second" };
export const STONE_TURNS = { you: "You start", computer: "Computer starts", friends: "Two people" };

/** Some moves of the matrix game. */
export interface Line {
    readonly matrix: Timeline<Position>;
    /** Points given to the second player, or to the first if it is negative. */
    readonly handicap: number;
}

/** All but the moves is fixed when the game starts. */
export interface Game extends Line {
    readonly opponent: keyof typeof OPPONENTS;
    /** The visitor's, against the computer. */
    readonly side: Player;
    readonly isCoached: boolean;
}

export interface StoneGame {
    /** A link keeps only the latest moves of a long game, so `piles` may begin later than this. */
    readonly start: Piles;
    readonly piles: Timeline<Piles>;
    readonly turns: keyof typeof STONE_TURNS;
}

/** The chosen board, with the cells on show. It may hold a number twice. */
export interface Draft extends Position {
    /** What has been typed since the board was last edited. If it can be read, it gives those cells. */
    readonly text?: string;
}

export type View = keyof typeof VIEWS;

/** One view's game, as the change that opens it. */
export type Entry = { game: Game } | { study: Line } | { stones: StoneGame };

export interface State {
    readonly view: View;
    readonly game: Game;
    /** What Explore shows. Until it has a line of its own, that is a copy of the game. */
    readonly study?: Line;
    readonly stones: StoneGame;

    // The history holds these four, and a link does not.
    /** Counts the steps that Back undoes. */
    readonly step: number;
    readonly open?: "dialog" | "rules";
    /** While Explore is in Set up. */
    readonly draft?: Draft;
    /** Each view's earlier games, newest first. Back and Forward leave them as they are. */
    readonly earlier: Readonly<Record<View, readonly Entry[]>>;

    // These four last only until the next step.
    /** The view whose game the last step put among the earlier ones. */
    readonly kept: View | undefined;
    /** The number chosen for the next move, or else its cell, from 0. */
    readonly number: number | undefined;
    readonly cell: number | undefined;
    /** The piles of a stone move that is half made. */
    readonly picked: readonly number[];
}

export interface StateProps {
    readonly state: State;
    /** Changes the state in a step that Back undoes. */
    readonly update: (change: Partial<State>) => void;
    /** Changes it with no new step: for the computer's reply, and for half a move. */
    readonly amend: (change: Partial<State>) => void;
}

export const NO_GESTURE = { kept: undefined, number: undefined, cell: undefined, picked: [] };

export const FRESH: State = {
    view: "play",
    game: {
        matrix: begin(emptyPosition({ rows: 3, columns: 3 })),
        handicap: 0,
        opponent: "perfect",
        side: "first",
        isCoached: false,
    },
    stones: stoneGame([1, 2, 1, 3, 0], "you"),
    step: 0,
    earlier: { play: [], explore: [], stones: [] },
    ...NO_GESTURE,
};

export function stoneGame(start: Piles, turns: StoneGame["turns"]): StoneGame {
    return { start, piles: begin(start), turns };
}

export function studyOf({ study, game }: State): Line {
    return study ?? game;
}

/** A step in Play gives Explore a new copy of the game. */
export function afterStep(state: State, change: Partial<State>): State {
    // Once Explore has shown a board, a move of the computer's must not replace it.
    const study = state.view === "explore" ? studyOf(state) : state.study;
    const follows = change.game ? ({ view: "play", study: undefined } as const) : { study };
    return { ...state, ...NO_GESTURE, open: undefined, ...follows, ...change };
}
