// A game as the list of its positions and a cursor. Undo and redo only move the cursor.

import { item } from "../reader/lists.js";

export interface Timeline<T> {
    readonly positions: readonly T[];
    readonly at: number;
}

export function begin<T>(position: T): Timeline<T> {
    return { positions: [position], at: 0 };
}

export function current<T>({ positions, at }: Timeline<T>): T {
    return item(positions, at);
}

/** The positions up to and including the current one. */
export function past<T>({ positions, at }: Timeline<T>): T[] {
    return positions.slice(0, at + 1);
}

/** The current position, and those that Redo leads to. */
export function future<T>({ positions, at }: Timeline<T>): T[] {
    return positions.slice(at);
}

/** A move that Redo would have played keeps the moves after it. */
export function advance<T>(timeline: Timeline<T>, position: T): Timeline<T> {
    const isRedo = JSON.stringify(timeline.positions[timeline.at + 1]) === JSON.stringify(position);
    return {
        positions: isRedo ? timeline.positions : [...past(timeline), position],
        at: timeline.at + 1,
    };
}

export function startOf<T>({ positions }: Timeline<T>): T {
    return item(positions, 0);
}

/** Plays some moves after the last position, and leaves the cursor where it is. */
export function extend<T, Move>(
    timeline: Timeline<T>,
    play: (position: T, move: Move) => T,
    moves: readonly Move[],
): Timeline<T> {
    const positions = [...timeline.positions];
    for (const move of moves) positions.push(play(item(positions, positions.length - 1), move));
    return { ...timeline, positions };
}

export function toEnd<T>({ positions }: Timeline<T>): Timeline<T> {
    return { positions, at: positions.length - 1 };
}
