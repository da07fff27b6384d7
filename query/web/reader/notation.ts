// Positions and moves as the command line writes them, so that text travels freely between the two.

import { badInput, quote } from "./errors.js";
import { item } from "./lists.js";
import { type Board, type Move, type Position } from "./position.js";
import { checkBoard, checkPosition, emptyPosition, rowsOf } from "./position.js";

const MAX_TEXT = 4096;
const BLANK_CELL = "A cell is blank. Write an empty cell as 0, a dot or an underscore.";
const BOARD = /^(\d+) *x *(\d+)$/i;

export function parseBoard(text: string): Board {
    const match = BOARD.exec(text);
    if (!match) throw badInput(`${quote(text)} is not a board such as 3x3.`);
    const board = { rows: Number(match[1]), columns: Number(match[2]) };
    checkBoard(board);
    return board;
}

/** `board` settles the shape of a flat list of cells, and any other position must fit it. */
export function parsePosition(text: string, board?: Board): Position {
    if (text.length > MAX_TEXT) throw badInput(`A position has at most ${MAX_TEXT} characters.`);
    if (!board && hasDoubtfulEdge(text)) throw badInput(BLANK_CELL);
    const position = readPosition(text.replace(/[[\](){}"'“”‘’]/g, " ").trim(), board);
    checkPosition(position);
    if (board && (board.rows !== position.rows || board.columns !== position.columns))
        throw badInput(`The position is ${formatBoard(position)}, not ${formatBoard(board)}.`);
    return position;
}

/** "1,2,/3,4," could be 2x2, or 2x3 with blank cells; so could a pasted row with a spare tab. */
function hasDoubtfulEdge(text: string): boolean {
    const rows = text.split(/[/\r\n]/).filter((row) => /[^ ]/.test(row));
    const isPasted = (row: string) => /^(.{0,2}|.*[\d._]\t[\d._].*)$/.test(row.trim());
    const isDoubtful = (row: string) =>
        /[\d._] *[,;] *$/.test(row) ||
        (/^ *\t|\t *$/.test(row) && /^[^\]]*$/.test(row) && isPasted(row));
    return rows.length > 1 && rows.some(isDoubtful);
}

function readPosition(text: string, board?: Board): Position {
    if (text === "") throw badInput("The position is empty.");
    if (BOARD.test(text)) return emptyPosition(parseBoard(text));
    if (/(^|\/)\s*\//.test(text)) throw badInput("A row is empty.");
    if (/[/\n]/.test(text)) {
        const lines = text.split(/[/\n]/).map(words);
        return fromRows(lines.filter((line) => line.length > 0).map(cellsOfRow));
    }
    // With no row breaks, the words are rows unless there is one for each cell of a board.
    const list = words(text);
    const cellCounts = board ? [board.rows * board.columns] : [9, 16];
    if (
        list.length > 1 &&
        !cellCounts.includes(list.length) &&
        list.every((word) => word.length > 1)
    )
        return fromRows(list.map((word) => cellsOfRow([word])));
    return fromList(cellsOfRow(list), board);
}

function words(line: string): string[] {
    // Dropping a spreadsheet's blank cell would shift the cells after it.
    if (/[,;|\t] *[,;|\t]|^ *[,;]/.test(line)) throw badInput(BLANK_CELL);
    return line.split(/[\s,;|]+/).filter(Boolean);
}

/** A row with no separators has one character a cell. */
function cellsOfRow(row: string[]): number[] {
    return (row.length === 1 ? Array.from(item(row, 0)) : row).map((word) => {
        if (word === "." || word === "_") return 0;
        if (/^\d+$/.test(word)) return Number(word);
        throw badInput(`${quote(word)} is not a number or an empty cell.`);
    });
}

function fromRows(rows: number[][]): Position {
    const columns = rows[0]?.length ?? 0;
    if (rows.some((row) => row.length !== columns)) throw badInput("The rows differ in length.");
    return { rows: rows.length, columns, cells: rows.flat() };
}

function fromList(cells: number[], board?: Board): Position {
    if (board) return { rows: board.rows, columns: board.columns, cells };
    if (cells.length === 9) return { rows: 3, columns: 3, cells };
    if (cells.length === 16) return { rows: 4, columns: 4, cells };
    throw badInput(`${cells.length} cells do not tell the board. Put a / after each row.`);
}

export function parseMove(text: string): Move {
    const match = /^r(\d+)c(\d+)=(\d+)$/i.exec(text);
    if (!match) throw badInput(`${quote(text)} is not a move such as r3c1=5.`);
    return { row: Number(match[1]), col: Number(match[2]), number: Number(match[3]) };
}

export function formatBoard({ rows, columns }: Board): string {
    return `${rows}x${columns}`;
}

export function formatPosition(position: Position): string {
    const separator = position.cells.length > 9 ? "," : "";
    const rows = rowsOf(position).map((row) => row.join(separator));
    return rows.join("/") + (position.rows === 1 ? "/" : "");
}

export function formatMove({ row, col, number }: Move): string {
    return `r${row}c${col}=${number}`;
}
