// The card that wins 3x3 (docs/results.md), applied to the board as it lies.

import { anyOf, item, range } from "../../reader/lists.js";
import {
    type Move,
    type Position,
    cellOf,
    legalMoves,
    moveAt,
    play,
    unusedNumbers,
} from "../../reader/position.js";
import { movesOf } from "./review.js";
import { describeMove } from "./words.js";

export interface Advice {
    /** How many of the moves, by both sides, were made before the visitor left the card. */
    readonly followed: number;
    readonly words: string;
    /** The card's move, if it has one cell. The opening may go in any. */
    readonly move?: Move;
    readonly plan?: Plan;
}

/** The second move, and the pairs of cells (from 0) and of numbers that it leaves. */
export type Plan = ReturnType<typeof planFor>;

const IN_ORDER = "Pair the two smallest numbers left, the middle two, and the two largest.";
/** docs/card.svg and docs/results.md have the same sentences. */
export const CASES = {
    A: {
        when: "They wrote in the row of your 4.",
        then: "Write in the last empty cell of that row. If they wrote 1, 2 or 3, write the smallest number left. Otherwise write the largest left.",
        cells: "Pair the two empty cells in each column.",
        numbers:
            "Pair the smallest number left with the largest, the next smallest with the next largest, and the middle two.",
    },
    B: {
        when: "They wrote 2 or more in another row.",
        then: "Write in the row that is still empty, in the column that they used. If they wrote 2 or 3, write 7. Otherwise write 3.",
        cells: "Pair the two empty cells in each row.",
        numbers: IN_ORDER,
    },
    C: {
        when: "They wrote 1 in another row.",
        then: "Write 9 in the row that is still empty, in the column that they used.",
        cells: "Pair the two empty cells in the row of your 4. The other four are the corners of a rectangle. Pair each with the one diagonally opposite.",
        numbers: IN_ORDER,
    },
};
export const SHAPES = ["○", "□", "△"];
export const SHAPE_NAMES = ["circle", "square", "triangle"];
const PAIRS = "Cells pair by shape, and each number shows its pair.";
const LEFT = "You have left the card, so it no longer promises a win.";

/** Lines count from 1 to 3. */
const thirdLine = (one: number, other: number) => 6 - one - other;

function caseOf(four: Move, theirs: Move): keyof typeof CASES {
    return theirs.row === four.row ? "A" : theirs.number > 1 ? "B" : "C";
}

export function planFor(position: Position, four: Move, theirs: Move) {
    const [name, isLow, left] = [caseOf(four, theirs), theirs.number < 4, unusedNumbers(position)];
    const move =
        name === "A"
            ? {
                  row: four.row,
                  col: thirdLine(four.col, theirs.col),
                  number: item(left, isLow ? 0 : 6),
              }
            : {
                  row: thirdLine(four.row, theirs.row),
                  col: theirs.col,
                  number: name === "C" ? 9 : isLow ? 7 : 3,
              };
    const after = play(position, move);
    const six = unusedNumbers(after);
    const arePartners = (one: Move, other: Move) => {
        if (name === "A") return one.col === other.col;
        const cross = name === "C" && one.row !== four.row && other.row !== four.row;
        return cross ? one.row !== other.row && one.col !== other.col : one.row === other.row;
    };
    const empty = range(9).filter((cell) => !after.cells[cell]);
    const cells = empty.flatMap((one) =>
        empty
            .filter(
                (other) =>
                    other > one && arePartners(moveAt(after, one, 0), moveAt(after, other, 0)),
            )
            .map((other) => [one, other]),
    );
    const numbers = range(3).map((i) =>
        name === "A" ? [item(six, i), item(six, 5 - i)] : six.slice(2 * i, 2 * i + 2),
    );
    return { name, move, after, cells, numbers };
}

/** Which of the pairs has that cell or number, or −1. */
export function pairOf(pairs: number[][], one: number): number {
    return pairs.findIndex((pair) => pair.includes(one));
}

function mirror({ after, cells, numbers }: Plan, theirs: Move): Move {
    const partner = (pairs: number[][], one: number) =>
        pairs[pairOf(pairs, one)]?.find((other) => other !== one) ?? one;
    return moveAt(after, partner(cells, cellOf(after, theirs)), partner(numbers, theirs.number));
}

/** A first reply from any of the three cases. Perfect play would always choose the same one. */
export function variedReply(position: Position, four: Move): Move {
    const name = anyOf(Object.keys(CASES));
    return anyOf(legalMoves(position).filter((move) => caseOf(four, move) === name));
}

/** `positions` go from the empty board to the one on show. */
export function advise(positions: readonly Position[]): Advice {
    const moves = movesOf(positions);
    const [[four, reply], followed] = [moves, moves.length];
    if (!four) return { followed, words: "Step 1: write 4 in any cell." };
    if (four.number !== 4) return { followed: 0, words: LEFT };
    if (!reply) return { followed, words: "" };

    const plan = planFor(item(positions, 2), four, reply);
    const dueAt = (step: number) => (step === 2 ? plan.move : mirror(plan, item(moves, step - 1)));
    const strayed = moves.findIndex(
        (move, step) =>
            step >= 2 && step % 2 === 0 && describeMove(move) !== describeMove(dueAt(step)),
    );
    if (strayed >= 0) return { followed: strayed, words: LEFT };
    if (followed % 2 === 1) return { followed, words: PAIRS, plan };
    const [theirs, move] = [item(moves, followed - 1), dueAt(followed)];
    if (followed === 2)
        return {
            followed,
            words: `Case ${plan.name}: ${CASES[plan.name].when} So the card has you write ${describeMove(move)}.`,
            move,
        };
    const shape = item(SHAPE_NAMES, pairOf(plan.cells, cellOf(plan.after, theirs)));
    const words = `${PAIRS} Mirror their ${theirs.number} in the other ${shape}: ${describeMove(move)}.`;
    return { followed, words, move, plan };
}
