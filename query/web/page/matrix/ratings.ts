// The margin of every move. A table gives them all at once. The search finds a few at a time, so that
// the chosen number's can go first, and other questions never wait behind more than a few.

import { useRef } from "preact/hooks";
import { item, range } from "../../reader/lists.js";
import { type RatedMove, bestFirst, ratedMoves } from "../../reader/matrix.js";
import { formatPosition } from "../../reader/notation.js";
import { type Position, legalMoves } from "../../reader/position.js";
import { type Answer, useAnswer } from "../answer.js";
import { MOST_WORKERS, hasStoredMoves, tables } from "../tables.js";

/** Those found so far, best first. */
export function useRatings(position: Position, chosen: number | undefined): Answer<RatedMove[]> {
    const urgent = useRef(chosen);
    urgent.current = chosen;
    return useAnswer(formatPosition(position), async (signal, report) => {
        if (hasStoredMoves(position)) return ratedMoves(tables, position, signal);
        const [left, found] = [legalMoves(position), [] as RatedMove[]];
        const work = async () => {
            while (left.length > 0) {
                const next = left.findIndex((move) => move.number === urgent.current);
                const move = item(left.splice(Math.max(next, 0), 1), 0);
                found.push({ ...move, margin: await tables.marginAfter(position, move, signal) });
                report(bestFirst(position, found));
            }
        };
        await Promise.all(range(MOST_WORKERS).map(work));
        return bestFirst(position, found);
    });
}
