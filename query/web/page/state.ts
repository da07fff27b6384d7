// All that the page remembers, which is all that its address holds. Both games are kept, so changing
// the view loses neither.

import { type Player, type Position, emptyPosition } from "../reader/position.js";
import { type Piles } from "../reader/stones.js";
import { type Timeline, begin } from "./timeline.js";

export const VIEWS = { play: "Play", explore: "Explore", stones: "Stones" };
export const OPPONENTS = {
    perfect: "Perfect",
    good: "Good",
    careless: "Careless",
    human: "A friend",
};
export const SIDES = { first: "Rows, first", second: "Columns, second" };
export const STONE_TURNS = { you: "You start", computer: "Computer starts", friends: "Two people" };

/** The sides of the matrix game that the visitor plays. */
export type Seat = Player | "both";
export type Turns = keyof typeof STONE_TURNS;

export interface State {
    readonly view: keyof typeof VIEWS;
    /** The computer waits to be asked, as its turn came about by some other way than a move. */
    readonly paused: boolean;

    readonly matrix: Timeline<Position>;
    readonly opponent: keyof typeof OPPONENTS;
    /** The visitor's, against the computer. */
    readonly side: Player;
    /** Who the visitor was at the last move, so that a later setting cannot change who won. */
    readonly playedAs: Seat;
    /** Points given to the second player. */
    readonly handicap: number;
    /** The number chosen for the next move. */
    readonly number: number | undefined;

    readonly stones: Timeline<Piles>;
    readonly stoneTurns: Turns;
    /** Likewise, `stoneTurns` at the last move. */
    readonly movedAs: Turns;
    /** The piles of a move that is half made. */
    readonly picked: readonly number[];
}

export interface StateProps {
    readonly state: State;
    /** Changes the state in a step that Back undoes. */
    readonly update: (change: Partial<State>) => void;
    /** Changes it with no new step: for the computer's reply, and for half a move. */
    readonly amend: (change: Partial<State>) => void;
}

export const FRESH: State = {
    view: "play",
    paused: false,
    matrix: begin(emptyPosition({ rows: 3, columns: 3 })),
    opponent: "perfect",
    side: "first",
    playedAs: "first",
    handicap: 0,
    number: undefined,
    stones: begin([1, 2, 1, 3, 0]),
    stoneTurns: "you",
    movedAs: "you",
    picked: [],
};

export function seatOf({ view, opponent, side }: Pick<State, "view" | "opponent" | "side">): Seat {
    return view !== "play" || opponent === "human" ? "both" : side;
}
