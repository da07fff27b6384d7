// The rules of the matrix game. A position is a plain value that no function changes.

import { badInput, quote } from "./errors.js";
import { item, product, range, sum } from "./lists.js";

export interface Board {
    readonly rows: number;
    readonly columns: number;
}

export interface Position extends Board {
    /** Row by row; 0 is an empty cell. */
    readonly cells: readonly number[];
}

/** Rows and columns count from 1, as on the command line. */
export interface Move {
    readonly row: number;
    readonly col: number;
    readonly number: number;
}

export type Player = "first" | "second";
export type Winner = Player | "draw";
export type Scores = Readonly<Record<Player, number>>;

export const MAX_SIDE = 8;
const MAX_CELLS = 16;

function within(value: number, low: number, high: number): boolean {
    return Number.isInteger(value) && value >= low && value <= high;
}

export function isBoard({ rows, columns }: Board): boolean {
    return within(rows, 1, MAX_SIDE) && within(columns, 1, MAX_SIDE) && rows * columns <= MAX_CELLS;
}

export function checkBoard(board: Board): void {
    if (!isBoard(board))
        throw badInput(
            `A board has 1 to ${MAX_SIDE} rows and columns, and at most ${MAX_CELLS} cells.`,
        );
}

/** JavaScript has no types to stop a caller who gives text. `parser` is what would read it. */
export function refuseText(given: unknown, parser: string): void {
    if (typeof given === "string")
        throw badInput(`${quote(given)} is text. Read it with ${parser} first.`);
}

export function checkPosition(position: Position): void {
    refuseText(position, "parsePosition");
    checkBoard(position);
    const { rows, columns, cells } = position;
    if (cells.length !== rows * columns)
        throw badInput(
            `A ${rows}x${columns} board has ${rows * columns} cells, not ${cells.length}.`,
        );
    for (const [cell, number] of cells.entries()) {
        if (!within(number, 0, cells.length))
            throw badInput(
                `The numbers of a ${rows}x${columns} board are 1 to ${cells.length}, not ${number}.`,
            );
        if (number !== 0 && cells.indexOf(number) !== cell)
            throw badInput(`${number} is on the board twice.`);
    }
}

export function emptyPosition(board: Board): Position {
    checkBoard(board);
    const { rows, columns } = board;
    return { rows, columns, cells: range(rows * columns).fill(0) };
}

export function plyOf(position: Position): number {
    refuseText(position, "parsePosition");
    return position.cells.filter(Boolean).length;
}

/** Null on a full board. */
export function toMove(position: Position): Player | null {
    const ply = plyOf(position);
    if (ply === position.cells.length) return null;
    return ply % 2 === 0 ? "first" : "second";
}

/** A margin as one player sees it: more is better. */
export function marginFor(player: Player, margin: number): number {
    return player === "first" ? margin : 0 - margin;
}

export function winnerOf(margin: number): Winner {
    return margin > 0 ? "first" : margin < 0 ? "second" : "draw";
}

export function moveAt({ columns }: Board, cell: number, number: number): Move {
    return { row: Math.floor(cell / columns) + 1, col: (cell % columns) + 1, number };
}

export function cellOf({ columns }: Board, { row, col }: Move): number {
    return (row - 1) * columns + (col - 1);
}

export function unusedNumbers({ cells }: Position): number[] {
    return cells.map((_, i) => i + 1).filter((number) => !cells.includes(number));
}

/** By row, then column, then number: the order that settles ties between best moves. */
export function legalMoves(position: Position): Move[] {
    refuseText(position, "parsePosition");
    const numbers = unusedNumbers(position);
    return position.cells.flatMap((placed, cell) =>
        placed ? [] : numbers.map((number) => moveAt(position, cell, number)),
    );
}

export function play(position: Position, move: Move): Position {
    refuseText(position, "parsePosition");
    refuseText(move, "parseMove");
    const { rows, columns, cells } = position;
    const { row, col, number } = move;
    if (!within(row, 1, rows) || !within(col, 1, columns))
        throw badInput(`A ${rows}x${columns} board has no row ${row}, column ${col}.`);
    const cell = cellOf(position, move);
    if (cells[cell] !== 0) throw badInput(`Row ${row}, column ${col} is taken.`);
    if (!unusedNumbers(position).includes(number))
        throw badInput(`${number} is not among the numbers that are left.`);
    return { rows, columns, cells: cells.with(cell, number) };
}

export function rowsOf({ rows, columns, cells }: Position): number[][] {
    return range(rows).map((y) => cells.slice(y * columns, (y + 1) * columns));
}

export function columnsOf({ rows, columns, cells }: Position): number[][] {
    return range(columns).map((x) => range(rows).map((y) => item(cells, y * columns + x)));
}

/** The scores of a full board. */
export function scoresOf(position: Position): Scores {
    return {
        first: sum(rowsOf(position).map(product)),
        second: sum(columnsOf(position).map(product)),
    };
}
