// A game as the list of its positions and a cursor. Undo and redo only move the cursor.

import { item, range } from "../reader/lists.js";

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

export function advance<T>(timeline: Timeline<T>, ...positions: T[]): Timeline<T> {
    return { positions: [...past(timeline), ...positions], at: timeline.at + positions.length };
}

/** Undo and redo pass over the computer's turns, where it would at once move again. */
export function neighbours<T>(timeline: Timeline<T>, isComputerTurn: (step: number) => boolean) {
    const { positions, at } = timeline;
    const stops = range(positions.length)
        .filter((step) => !isComputerTurn(step) || step === positions.length - 1)
        .map((step) => ({ positions, at: step }));
    return {
        undo: stops.findLast((stop) => stop.at < at),
        redo: stops.find((stop) => stop.at > at),
    };
}
