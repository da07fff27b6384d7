// Positions and moves as the command line writes them, so that text travels freely between the two.

import { plainRecord } from "./comments.js";
import { badInput, quote } from "./errors.js";
import { item } from "./lists.js";
import { type Board, type Move, type Position } from "./position.js";
import {
    MAX_SIDE,
    checkBoard,
    checkPosition,
    emptyPosition,
    refuseText,
    rowsOf,
} from "./position.js";
import { wholeNumber } from "./whole.js";
import { BLANK_CELL, boardIn, splitWords, type Words } from "./words.js";

const MAX_TEXT = 4096;
/** Up to here, the rules say what is wrong with a number, a row or a column. */
const MAX_NUMBER = 255;
const BOARD = /^(\d+) *[x×] *(\d+)$/i;
export const MOVE = /r *(\d+) *c *(\d+) *= *(\d+)/.source;
const LONE_MOVE = new RegExp(`^[ \\t\\r\\n]*${MOVE}[ \\t\\r\\n!?]*$`, "i");

export function parseBoard(text: string): Board {
    const match = BOARD.exec(text);
    if (!match) throw badInput(`${quote(text)} is not a board such as 3x3.`);
    const board = { rows: Number(match[1]), columns: Number(match[2]) };
    checkBoard(board);
    return board;
}

/** `board` settles the shape of a flat list of cells, and any other position must fit it. */
export function parsePosition(text: string, board?: Board): Position {
    const position = readPosition(text, board);
    if (board && (board.rows !== position.rows || board.columns !== position.columns))
        throw badInput(`The position is ${formatBoard(position)}, not ${formatBoard(board)}.`);
    checkPosition(position);
    return position;
}

/** The cells as they are written, which may break the rules. */
function readPosition(text: string, board?: Board): Position {
    if (text.length > MAX_TEXT) throw badInput(`A position has at most ${MAX_TEXT} characters.`);
    const empty = boardIn(text);
    if (empty) return emptyPosition(parseBoard(empty));
    const words = splitWords(text);
    if (words.rows.length === 0) throw badInput("The position is empty.");
    if (!words.broken) return fromList(words, board);
    if (words.doubtful && !board) throw badInput(BLANK_CELL);
    return fromRows(words.rows);
}

/** A row with no separators has one character a cell. */
function cellsOfRow(row: string[]): number[] {
    return (row.length === 1 ? Array.from(item(row, 0)) : row).map((word) => {
        const number = word === "." || word === "_" ? 0 : wholeNumber(word, 0, MAX_NUMBER);
        if (!Number.isNaN(number)) return number;
        throw badInput(`${quote(word)} is not a number or an empty cell.`);
    });
}

function fromRows(words: string[][]): Position {
    const rows = words.map(cellsOfRow);
    const columns = item(rows, 0).length;
    if (rows.some((row) => row.length !== columns)) throw badInput("The rows differ in length.");
    // Beside rows of one word, "01" is a row too: "00/00/01 4" is a line of `mtb dump`.
    const isRow = (word: string) => word.length === columns && /^0\d/.test(word);
    if (words.some((row) => row.length === 1) && words.some((row) => row[1] && row.some(isRow)))
        throw badInput("A row has more than its cells.");
    return { rows: rows.length, columns, cells: rows.flat() };
}

/** With no row breaks, the words are rows unless they give a cell for each of a board's. */
function fromList({ rows }: Words, given?: Board): Position {
    const list = rows.flat();
    const count = list.length === 1 ? item(list, 0).length : list.length;
    const board = given ?? { rows: 3, columns: 3 };
    if (board.rows * board.columns !== count) {
        const long = list.every((word) => word.length > 1) || list.some((word) => word.length > 2);
        // "0.0,5.0" may be two cells from a data frame, and then only the board can tell.
        const floats = !given && list.every((word) => /\d\.0*$/.test(word));
        if (list.length > 1 && list.length <= MAX_SIDE && long && !floats)
            return fromRows(list.map((word) => [word]));
        throw badInput(
            given
                ? `A ${formatBoard(given)} board has ${given.rows * given.columns} cells, not ${count}.`
                : `${count} cells do not tell the board. Put a / between the rows.`,
        );
    }
    return { rows: board.rows, columns: board.columns, cells: cellsOfRow(list) };
}

/** It may have marks and a comment, as in a record. */
export function parseMove(text: string): Move {
    const match = LONE_MOVE.exec(plainRecord(text));
    if (!match) throw badInput(`${quote(text)} is not a move such as r3c1=5.`);
    const [row = 0, col = 0, number = 0] = match.slice(1).map(Number);
    if (Math.max(row, col, number) > MAX_NUMBER) throw badInput(`${quote(text)} fits no board.`);
    return { row, col, number };
}

export function formatBoard({ rows, columns }: Board): string {
    return `${rows}x${columns}`;
}

export function formatPosition(position: Position): string {
    refuseText(position, "parsePosition");
    const separator = position.cells.length > 9 ? "," : "";
    const rows = rowsOf(position).map((row) => row.join(separator));
    return rows.join("/") + (position.rows === 1 ? "/" : "");
}

export function formatMove({ row, col, number }: Move): string {
    return `r${row}c${col}=${number}`;
}
