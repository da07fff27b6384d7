// The moves of a stone game, read back from its piles.

import { item, range } from "../../reader/lists.js";
import { type Piles, type StoneMove } from "../../reader/stones.js";

export function stoneMovesOf(positions: readonly Piles[]): StoneMove[] {
    return positions.slice(1).map((piles, step) => {
        const changes = piles.map((size, pile) => size - item(item(positions, step), pile));
        const grown = range(piles.length).filter((pile) => item(changes, pile) > 0);
        return { from: changes.indexOf(-1), to: [item(grown, 0), item(grown, grown.length - 1)] };
    });
}

/** How many moves lead from one set of piles to the other, if any do. */
export function movesBetween(start: Piles, end: Piles): number | undefined {
    if (start.length !== end.length) return undefined;
    // Going along the piles: the stones that they gained, and the fewest and most moves from them.
    let [gained, fewest, most] = [0, 0, 0];
    for (const [pile, size] of end.entries()) {
        const change = size - item(start, pile);
        const [lost, isLast] = [Math.max(-change, 0), pile === end.length - 1];
        gained += change;
        // Each move adds one stone in all, and none comes from the last pile.
        if (isLast) return lost === 0 && fewest <= gained && gained <= most ? gained : undefined;
        fewest = Math.max(fewest, gained + lost);
        if (fewest > most) return undefined;
        [fewest, most] = [fewest + lost, 2 * most - gained];
    }
    return undefined;
}
