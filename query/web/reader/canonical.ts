// The one position that stands for all of a position's row and column swaps.

import { item, range } from "./lists.js";
import { type Position, checkPosition } from "./position.js";

/**
 * Where the rows and the columns of the canonical form are in this position, counting from 1. Lines
 * come in the order of their smallest numbers, and then the empty ones as they stand.
 */
export function canonicalOrder(position: Position): [rows: number[], cols: number[]] {
    checkPosition(position);
    const { columns, cells } = position;
    const places = range(cells.length);
    const placed = places.map((i) => cells.indexOf(i + 1)).filter((cell) => cell >= 0);
    const order = (lineOf: (cell: number) => number) => [
        ...new Set([...placed, ...places].map(lineOf)),
    ];
    return [order((cell) => Math.floor(cell / columns) + 1), order((cell) => (cell % columns) + 1)];
}

export function canonical(position: Position): Position {
    const { rows, columns, cells } = position;
    const [rowOrder, colOrder] = canonicalOrder(position);
    const rowAt = (row: number) =>
        colOrder.map((col) => item(cells, (row - 1) * columns + col - 1));
    return { rows, columns, cells: rowOrder.flatMap(rowAt) };
}
