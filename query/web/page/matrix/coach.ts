// The card that wins 3x3 (docs/results.md), applied to the board as it lies.

import { item, range } from "../../reader/lists.js";
import {
    type Move,
    type Position,
    cellOf,
    moveAt,
    play,
    unusedNumbers,
} from "../../reader/position.js";
import { type Marks } from "./grid.js";
import { movesOf } from "./review.js";
import { describeMove } from "./words.js";

export interface Advice {
    /** How many of the moves, by both sides, were made before the visitor left the card. */
    readonly followed: number;
    readonly words: string;
    /** The card's move, if it has one cell. The opening may go in any. */
    readonly move?: Move;
    readonly marks?: Marks;
}

/** The second move, and the pairs that it leaves. */
interface Plan {
    readonly words: string;
    readonly move: Move;
    readonly cells: number[][];
    readonly numbers: number[][];
}

const OPENING = 4;
const SHAPES = [
    { shape: "○", name: "circle" },
    { shape: "□", name: "square" },
    { shape: "△", name: "triangle" },
];
const LEFT = "You have left the card, so it no longer promises a win.";

/** Lines count from 1 to 3. */
const thirdLine = (one: number, other: number) => 6 - one - other;

function pairCells(
    position: Position,
    arePartners: (one: Move, other: Move) => boolean,
): number[][] {
    const empty = range(9).filter((cell) => !position.cells[cell]);
    return empty
        .flatMap((one) => empty.filter((other) => other > one).map((other) => [one, other]))
        .filter(([one = 0, other = 0]) =>
            arePartners(moveAt(position, one, 0), moveAt(position, other, 0)),
        );
}

function planFor(position: Position, four: Move, theirs: Move): Plan {
    const isLow = theirs.number < OPENING;
    if (theirs.row === four.row) {
        const left = unusedNumbers(position);
        const move = {
            row: four.row,
            col: thirdLine(four.col, theirs.col),
            number: item(left, isLow ? 0 : left.length - 1),
        };
        const after = play(position, move);
        const six = unusedNumbers(after);
        return {
            words: `Case A: they wrote in your 4’s row. Fill it with the ${isLow ? "smallest" : "largest"} number left:`,
            move,
            cells: pairCells(after, (one, other) => one.col === other.col),
            numbers: range(3).map((i) => [item(six, i), item(six, 5 - i)]),
        };
    }
    const isOne = theirs.number === 1;
    const move = {
        row: thirdLine(four.row, theirs.row),
        col: theirs.col,
        number: isOne ? 9 : isLow ? 7 : 3,
    };
    const after = play(position, move);
    const six = unusedNumbers(after);
    const crosses = (cell: Move) => isOne && cell.row !== four.row;
    return {
        words: `Case ${isOne ? "C" : "B"}: they wrote ${theirs.number} in another row. Use the empty row, in their column:`,
        move,
        cells: pairCells(after, (one, other) =>
            crosses(one) && crosses(other)
                ? one.row !== other.row && one.col !== other.col
                : one.row === other.row,
        ),
        numbers: range(3).map((i) => six.slice(2 * i, 2 * i + 2)),
    };
}

function partnerIn(pairs: number[][], one: number): number {
    return pairs.find((pair) => pair.includes(one))?.find((other) => other !== one) ?? one;
}

function mirror(position: Position, plan: Plan, theirs: Move): Move {
    return moveAt(
        position,
        partnerIn(plan.cells, cellOf(position, theirs)),
        partnerIn(plan.numbers, theirs.number),
    );
}

function marksOf({ cells, numbers }: Plan): Marks {
    return {
        cells: Object.fromEntries(
            cells.flatMap((pair, i) => pair.map((cell) => [cell, SHAPES[i]])),
        ),
        numbers: Object.fromEntries(
            numbers.flatMap((pair) => pair.map((number) => [number, pair.join("–")])),
        ),
    };
}

/** `positions` go from the empty board to the one on show. */
export function advise(positions: readonly Position[]): Advice {
    const moves = movesOf(positions);
    const [four, reply] = moves;
    const followed = moves.length;
    if (!four) return { followed, words: `Step 1: write ${OPENING} in any cell.` };
    if (four.number !== OPENING) return { followed: 0, words: LEFT };
    if (!reply) return { followed, words: "" };

    const plan = planFor(item(positions, 2), four, reply);
    const dueAt = (step: number) =>
        step === 2 ? plan.move : mirror(item(positions, step), plan, item(moves, step - 1));
    const strayed = moves.findIndex(
        (move, step) =>
            step >= 2 && step % 2 === 0 && describeMove(move) !== describeMove(dueAt(step)),
    );
    if (strayed >= 0) return { followed: strayed, words: LEFT };
    if (followed === 2)
        return { followed, words: `${plan.words} ${describeMove(plan.move)}.`, move: plan.move };

    const marks = marksOf(plan);
    if (followed % 2 === 1) return { followed, words: "Partners have the same mark.", marks };
    const [theirs, move] = [item(moves, followed - 1), dueAt(followed)];
    const shape = marks.cells[cellOf(item(positions, followed), theirs)]?.name ?? "cell";
    const words = `Mirror: they wrote ${theirs.number} in a ${shape}. Write its partner in the other ${shape}: ${describeMove(move)}.`;
    return { followed, words, move, marks };
}
