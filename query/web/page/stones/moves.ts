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
