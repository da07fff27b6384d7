// The stone game. Every stone is a game of its own, so pairs cancel and a position's Grundy value
// is the xor over its piles of odd size. The mover wins by leaving 0.

import { unlessAborted } from "./abort.js";
import { badInput } from "./errors.js";
import { item } from "./lists.js";
import { type Tables } from "./tables.js";

export type Piles = readonly number[];

/** One stone leaves pile `from`, and one joins each of two later piles. Piles count from 0. */
export interface StoneMove {
    readonly from: number;
    readonly to: readonly [number, number];
}

export interface StoneAnswer {
    /** The Grundy value of one stone in each pile. */
    readonly values: readonly number[];
    readonly grundy: number;
    /** Smallest first; none when the mover loses. */
    readonly winningMoves: readonly StoneMove[];
}

/** The list of winning moves grows with the square of this. */
const MAX_PILES = 1024;

export async function solveStones(
    tables: Tables,
    piles: Piles,
    signal?: AbortSignal,
): Promise<StoneAnswer> {
    if (piles.length < 1 || piles.length > MAX_PILES)
        throw badInput(`A game has 1 to ${MAX_PILES} piles.`);
    if (!piles.every((size) => Number.isSafeInteger(size) && size >= 0))
        throw badInput("A pile's size is a whole number from 0 to 2^53 − 1.");
    const values = (await unlessAborted(signal, () => tables.grundyValues(piles.length))).reverse();
    const grundy = values.reduce(
        (xor, value, pile) => (item(piles, pile) % 2 ? xor ^ value : xor),
        0,
    );
    return { values, grundy, winningMoves: movesToZero(piles, values, grundy) };
}

function movesToZero(piles: Piles, values: readonly number[], grundy: number): StoneMove[] {
    // g(d) avoids every earlier g(a) xor g(0), which is g(a), so no two piles share a value.
    const pileWith = new Map(values.map((value, pile) => [value, pile]));
    const moves: StoneMove[] = [];
    for (const [from, size] of piles.entries()) {
        for (let j = from + 1; size > 0 && j < piles.length; j++) {
            const k = pileWith.get(grundy ^ item(values, from) ^ item(values, j));
            if (k !== undefined && k >= j) moves.push({ from, to: [j, k] });
        }
    }
    return moves;
}

/** Stones in the last pile have nowhere to go. */
export function canTakeFrom(piles: Piles, pile: number): boolean {
    return pile < piles.length - 1 && (piles[pile] ?? 0) > 0;
}

export function playStones(piles: Piles, { from, to }: StoneMove): Piles {
    if (!canTakeFrom(piles, from) || !to.every((pile) => pile > from && pile in piles))
        throw badInput("A move takes a stone from a pile, and adds two to later piles.");
    return piles.map(
        (size, pile) => size - Number(pile === from) + to.filter((j) => j === pile).length,
    );
}
