// The record of a game: its start, any handicap, and its moves. docs/notation.md has the grammar. A
// move that is left out would give each later one to the wrong player, so any sign of that is refused.

import { plainRecord } from "./comments.js";
import { MtbError, badInput, quote } from "./errors.js";
import { item } from "./lists.js";
import {
    MOVE,
    formatBoard,
    formatMove,
    formatPosition,
    parseMove,
    parsePosition,
} from "./notation.js";
import { type MoveNumber, type Way, waysToNumber } from "./numbering.js";
import { type Board, type Move, type Position } from "./position.js";
import { checkPosition, emptyPosition, play, plyOf, refuseText } from "./position.js";
import { wholeNumber } from "./whole.js";

export interface Game {
    readonly start: Position;
    /** Points for the second player. "even" is the margin of the start. */
    readonly handicap: number | "even";
    readonly moves: readonly Move[];
}

/** Above any margin of any board. */
export const MAX_HANDICAP = 1_000_000_000;
const FIRST_PIECE = /(?<![a-z])(?:r *\d|handicap)|$/i;
const NUMBER = /^(\d+)(\.\.\.|[.):])/;
/** The "5:" of "0,0/0,5:" is no number, but a cell and the colon that may follow a position. */
const LAST_NUMBER = /(?:(?<![^ ,;\t\r\n[])\d+(?:\.\.\.|[.)])|(?<![^ \t\r\n[])\d+:)$/;
const HANDICAP = /^handicap *= *(?:(?=[,;\t])|([^ ,;\t\r\n[\]]+)(?<!\.)(?![^ ,;\t\r\n[\]]))/i;
/** By the state of the list. */
const PADDING = { none: /^[ ,;\t\r\n[]/, open: /^[ ,;\t\r\n\]]/, closed: /^[ ,;\t\r\n]/ };
const EMPTY_CELL = /[\r\n[][ [\]]*[,;\t]|[,;\t][ [\]]*[,;\t].*$/;
/** The marks ! and ? touch their move. Only the last move's may stand apart. */
const MARKED_MOVE = new RegExp(`^${MOVE}(?:[!?]+| +[!?]+(?![^=]*=))?(?![^ ,;\\t\\r\\n[\\]])`, "i");

/** `board` lets the start be left out, and any start must fit it. */
export function parseGame(text: string, board?: Board): Game {
    return new RecordReader(plainRecord(text)).read(board);
}

export function formatGame(game: Game): string {
    const { start, handicap, moves } = game;
    positionsOf(game);
    return [
        plyOf(start) === 0 ? formatBoard(start) : formatPosition(start),
        ...(handicap ? [`handicap=${handicap}`] : []),
        ...moves.map(formatMove),
    ].join(" ");
}

/** The start, and the position after each move. It refuses a game that breaks the rules. */
export function positionsOf(game: Game): Position[] {
    refuseText(game, "parseGame");
    const { start, handicap, moves } = game;
    checkPosition(start);
    checkHandicap(handicap);
    const positions = [start];
    for (const [i, move] of moves.entries()) positions.push(playNumbered(item(positions, i), move));
    return positions;
}

function checkHandicap(handicap: Game["handicap"]): void {
    if (handicap !== "even" && !(Number.isInteger(handicap) && Math.abs(handicap) <= MAX_HANDICAP))
        throw badInput(
            `A handicap is "even", or a whole number up to ${MAX_HANDICAP.toLocaleString("en")} either way.`,
        );
}

function playNumbered(position: Position, move: Move): Position {
    try {
        return play(position, move);
    } catch (error) {
        if (!(error instanceof MtbError)) throw error;
        throw badInput(`Move ${plyOf(position) + 1}, ${formatMove(move)}: ${error.message}`);
    }
}

function trimEnd(text: string): string {
    return text.replace(/(?<![ ,;\t\r\n[])[ ,;\t\r\n[]+$/, "");
}

/** On several lines it has no dots, so that a "2." on a later line is always a move's number. */
function parseStart(text: string, board?: Board): Position {
    if (/[^ ,;\t\r\n].*[\r\n]/.test(text) && text.includes("."))
        throw badInput(
            "The position has several lines, and a dot that may be a move’s. Write 0 for an empty cell.",
        );
    return parsePosition(text, board);
}

function isStart(text: string, board?: Board): boolean {
    try {
        return !!parseStart(text, board);
    } catch {
        return false;
    }
}

/** What lies between two pieces of a record. */
interface Padding {
    readonly hasEmptyCell: boolean;
    readonly hasLineBreak: boolean;
}

/** A line of moves: how many it has, and how much of the text comes before the first. */
interface Row {
    moves: number;
    readonly offset: number;
}

/**
 * With no numbers, a game whose longest line has two moves is a score sheet, and each of its lines
 * must have two. The last may have one, and so may the first if the second player starts.
 */
function checkSheet(text: string, start: Position, rows: readonly Row[]): void {
    const lone = rows.slice(plyOf(start) % 2, -1).find((row) => row.moves === 1);
    if (!lone || Math.max(...rows.map((row) => row.moves)) !== 2) return;
    const line = text.slice(0, lone.offset).split(/\r\n?|\n/).length;
    throw badInput(`Line ${line} has one move, where the others have two. A move may be missing.`);
}

class RecordReader {
    #list: "none" | "open" | "closed" = "none";
    readonly #moves: Move[] = [];
    #ways: Way[] = [];
    #ply = 0;

    /** The text that is still to be read. */
    private rest: string;

    constructor(private readonly text: string) {
        this.rest = text;
    }

    read(board?: Board): Game {
        // A list may hold the start as well. A position's own brackets close before any move.
        if (this.#take(/^[ \r\n]*\[(?=[^\]=]*=)/)) this.#list = "open";
        const written = this.#takeStart(board);
        if (!written && !board)
            throw badInput("A game starts with its board or position, such as 3x3.");
        const start =
            board && !written ? emptyPosition(board) : parseStart(written.replace(/:$/, ""), board);
        let padding = this.#takePadding(written !== "");
        let handicap: Game["handicap"] = 0;
        if (/^handicap/i.test(this.rest)) {
            handicap = this.#takeHandicap();
            padding = this.#takePadding();
        }
        this.#takeMoves(start, padding);
        if (this.#list === "open") throw badInput("The list has no closing ].");
        return { start, handicap, moves: this.#moves };
    }

    #take(pattern: RegExp): RegExpExecArray | null {
        const match = pattern.exec(this.rest);
        this.rest = this.rest.slice(match?.[0].length);
        return match;
    }

    /** The start is all that comes before the handicap, or before the first move and its number. */
    #takeStart(board?: Board): string {
        const whole = trimEnd(this.rest.slice(0, this.rest.search(FIRST_PIECE)));
        let start = whole;
        while (LAST_NUMBER.test(start)) start = trimEnd(start.replace(LAST_NUMBER, ""));
        // A dot is also an empty cell.
        if (start !== whole && isStart(whole, board))
            throw badInput(
                "A move’s number may be part of the position. Put a colon after the position, and write 0 for an empty cell.",
            );
        this.rest = this.rest.slice(start.length);
        return start;
    }

    /**
     * A cell is empty if a separator starts a line or a list, or follows another before the end of
     * its line. In a list, tabs and line breaks are only layout.
     */
    #takePadding(followsPiece = true): Padding {
        let padding = "";
        for (let match; (match = this.#take(PADDING[this.#list]));) {
            const [taken] = match;
            if (this.#list !== "open" || !"\t\r\n".includes(taken)) padding += taken;
            if ("[]".includes(taken)) this.#list = taken === "[" ? "open" : "closed";
        }
        return {
            hasEmptyCell: EMPTY_CELL.test((followsPiece ? "" : "\n") + padding),
            hasLineBreak: /[\r\n]/.test(padding),
        };
    }

    /** An empty cell after "handicap=" names none. */
    #takeHandicap(): Game["handicap"] {
        const match = this.#take(HANDICAP);
        if (!match) throw badInput("Write the handicap as handicap=40, or as handicap=even.");
        const word = match[1]?.toLowerCase() ?? "0";
        const handicap = word === "even" ? word : wholeNumber(word, -MAX_HANDICAP, MAX_HANDICAP);
        checkHandicap(handicap);
        return handicap;
    }

    /** The numbers that stand in a row. There are several only after the last move. */
    #takeNumbers(): { numbers: MoveNumber[]; hasEmptyCell: boolean } {
        const numbers: MoveNumber[] = [];
        let hasEmptyCell = false;
        for (let match; (match = this.#take(NUMBER));) {
            numbers.push({ value: Number(match[1]), hasDots: match[2] === "..." });
            hasEmptyCell = this.#takePadding().hasEmptyCell;
        }
        return { numbers, hasEmptyCell };
    }

    #admit(number?: MoveNumber): void {
        this.#ways = this.#ways.filter((way) => way(this.#ply, number));
        if (this.#ways.length === 0) throw this.#misfit(number);
    }

    #misfit(number?: MoveNumber): MtbError {
        const move = this.#ply + 1;
        const fault = number
            ? `The number ${number.value} does not fit move ${move}`
            : `Move ${move} has no number`;
        return badInput(`${fault}. A move or a number is missing, or out of place.`);
    }

    /** A score sheet's numbers may run on after its last move. */
    #checkSpare(numbers: MoveNumber[], last: number): void {
        if (this.rest) throw badInput(`The number ${item(numbers, 0).value} has no move.`);
        for (const [i, number] of numbers.entries()) {
            if (number.value === (numbers[i - 1]?.value ?? last) + 1) continue;
            if (i > 0) throw this.#misfit(number);
            this.#admit(number);
        }
    }

    #takeMoves(start: Position, first: Padding): void {
        let [position, last] = [start, -1];
        const rows: Row[] = [];
        this.#ways = waysToNumber((this.#ply = plyOf(start)));
        for (let padding = first; this.rest; padding = this.#takePadding()) {
            const { numbers, hasEmptyCell } = this.#takeNumbers();
            if (numbers.length > 1 || !this.rest) {
                this.#checkSpare(numbers, last);
                break;
            }
            last = numbers[0]?.value ?? last;
            if (padding.hasEmptyCell || hasEmptyCell)
                throw badInput(`Move ${this.#ply + 1} is missing: there is an empty cell.`);
            if (padding.hasLineBreak || rows.length === 0)
                rows.push({ moves: 0, offset: this.text.length - this.rest.length });
            item(rows, rows.length - 1).moves++;
            const move = this.#takeMove();
            this.#admit(numbers[0]);
            position = playNumbered(position, move);
            this.#moves.push(move);
            this.#ply++;
        }
        if (last < 0) checkSheet(this.text, start, rows);
    }

    #takeMove(): Move {
        const match = this.#take(MARKED_MOVE);
        if (match) return parseMove(match[0]);
        const word = item(this.rest.split(/[ ,;\t\r\n]/), 0);
        const fault = /^[!?]/.test(word)
            ? "touches no move, and may stand for a missing one"
            : "is not a move such as r3c1=5";
        throw badInput(`Move ${this.#ply + 1}, ${quote(word)}, ${fault}.`);
    }
}
