// All that the page remembers. Both games are kept, so changing the view loses neither.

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

export const EMPTY_BOARD = emptyPosition({ rows: 3, columns: 3 });
export const MAX_HANDICAP = 999;

export interface State {
    readonly view: keyof typeof VIEWS;
    readonly matrix: Timeline<Position>;
    readonly opponent: keyof typeof OPPONENTS;
    /** The visitor's, against the computer. */
    readonly side: Player;
    /** Points given to the second player. */
    readonly handicap: number;
    readonly stones: Timeline<Piles>;
    readonly stoneTurns: keyof typeof STONE_TURNS;
}

export interface StateProps {
    readonly state: State;
    readonly update: (change: Partial<State>) => void;
}

export const FRESH: State = {
    view: "play",
    matrix: begin(EMPTY_BOARD),
    opponent: "perfect",
    side: "first",
    handicap: 0,
    stones: begin([1, 2, 1, 3, 0]),
    stoneTurns: "you",
};
