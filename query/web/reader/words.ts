// Cuts the text of a position into rows of words. docs/notation.md has the grammar.

import { badInput, quote } from "./errors.js";

export interface Words {
    readonly rows: string[][];
    /** False if the rows can only be told from the number of cells. */
    readonly broken: boolean;
    /** A separator at the edge of a row may stand for a blank cell: "1,2,/3,4," is 2x2 or 2x3. */
    readonly doubtful: boolean;
}

export const BLANK_CELL = "A cell is blank. Write an empty cell as 0, a dot or an underscore.";

const MAX_WORDS = 16;
/** The letters of Europe's alphabets, beyond ASCII. */
const LETTERS = "\\x80-\\u07ff";
/** The error values that have no mark, by their ASCII characters, as in the C library. */
const UNMARKED = "NV|YOK|HINYZIK|NEN_K_DISPOZICI|NEDOSTUPN".replace(/\w/g, `[${LETTERS}]*$&`);
/** Where a comment starts. A spreadsheet's #N/A is none, nor is that of another language. */
export const HASH = `#(?![A-Z_${LETTERS}]+[/!?]|(?:${UNMARKED})(?![${LETTERS}]*[A-Z_]))`;
const COMMENT = new RegExp(`${HASH}[^\\r\\n]*`, "g");
const BEFORE_BOARD = new RegExp(
    `^(?:[ "'\\r\\n\\ufeff\\u00a0‘’“”]|${COMMENT.source}[\\r\\n])*\\t*`,
);
export const DECORATION = /[\ufeff\u00a0‘’“”"']/g;
const FULL_WIDTH = /[\u3000\uff01-\uff5e]/; // as Chinese and Japanese keyboards type ASCII
const WORD = /([\d._]+)/;

/** The "3x4" of a text that is only that, but for padding and comments. */
export function boardIn(text: string): string | undefined {
    const [, board, comments = ""] =
        /^(\d+ *[x×] *\d+)[ \t\r\n]*(?:(#[^]*)|[ "'\r\n]*)$/i.exec(
            text.replace(BEFORE_BOARD, ""),
        ) ?? [];
    return /^[ ,;|\t\r\n]*$/.test(plain(comments)) ? board : undefined;
}

/** The text without its comments, and with spaces for what editors add unasked. */
function plain(text: string): string {
    return text.replace(COMMENT, "").replace(DECORATION, " ");
}

function count(gap: string, pattern: RegExp): number {
    return gap.split(pattern).length - 1;
}

function measure(gap: string): { commas: number; tabs: number; bars: number; closed: boolean } {
    const [commas, tabs, bars] = [count(gap, /[,;]/), count(gap, /\t/), count(gap, /\|/)];
    return { commas, tabs, bars, closed: /[\])}]/.test(gap) };
}

/** Refuses a row with a blank cell, and returns whether it may have one at an edge. */
function checkRow(row: string): boolean {
    const parts = row.split(WORD);
    const words = parts.filter((_, i) => i % 2 === 1);
    const gaps = parts.filter((_, i) => i % 2 === 0).map(measure);
    const [first = measure(""), last = first] = [gaps[0], gaps.at(-1)];
    const inner = gaps.slice(1, -1);
    const dangles = last.commas > 0 && !last.closed;
    if (words.length === 0) return dangles || last.bars > 1 || (last.tabs > 0 && !last.closed);
    // Tabs beside a comma or a bar only lay it out.
    const tabbed = inner.filter((gap) => gap.tabs > 0 && gap.commas + gap.bars === 0);
    const pasted = tabbed.length > 0 || (words.length === 1 && words.join("").length <= 2);
    const edgeTabs = pasted ? Math.max(first.tabs, last.tabs) : 0;
    const blank = (gap: typeof first): boolean => gap.commas > 1 || gap.bars > 1;
    const opensBlank = first.commas > 0 && !first.closed;
    if (opensBlank || gaps.some(blank) || tabbed.some((gap) => gap.tabs > 1) || edgeTabs > 1)
        throw badInput(BLANK_CELL);
    return dangles || edgeTabs > 0;
}

function wordsIn(text: string): string[] {
    return text.split(WORD).filter((_, i) => i % 2 === 1);
}

/**
 * Cuts the text at each slash, newline and closing bracket. A bracket stays on both sides of its
 * cut, since a separator beside one is no sign of a blank cell. `nested` is whether an inner
 * bracket closed a row.
 */
function splitRows(text: string): { lines: string[]; nested: boolean } {
    const lines: string[] = [];
    let [line, depth, nested] = ["", 0, false];
    for (const character of text) {
        if ("])}".includes(character)) {
            const words = depth-- > 1 ? wordsIn(line).length : 0;
            nested ||= words > 0;
            // [1.0] is one cell, and not three.
            lines.push(`${words === 1 ? line.replace(/(?<=\d)\.0*(?![\d._])/, "") : line}]`);
            line = "]";
        } else if (!"/\r\n".includes(character)) {
            depth += Number("[({".includes(character));
            line += character;
        } else if (character === "/" && !/[\d._\]]/.test(line)) {
            throw badInput("A row is empty.");
        } else if (character !== "/" && depth > 1 && /[,;][^\d._]*$/.test(line)) {
            line += " "; // JSON may be laid out with each cell of a row on a line of its own.
        } else {
            lines.push(line);
            line = "";
        }
    }
    return { lines: [...lines, line], nested };
}

export function splitWords(typed: string): Words {
    const text = plain(typed);
    const stray = /[^\d._ ,;\t|/\r\n[\](){}]/u.exec(text);
    if (stray && FULL_WIDTH.test(stray[0]))
        throw badInput(`${quote(stray[0])} is full-width. Switch to half-width or English input.`);
    if (stray) throw badInput(`${quote(stray[0])} is not a number or an empty cell.`);
    if (wordsIn(text).length > MAX_WORDS) throw badInput(`A board has at most ${MAX_WORDS} cells.`);
    const { lines, nested } = splitRows(text);
    const rows = lines.map(wordsIn).filter((row) => row.length > 0);
    return {
        rows,
        broken: text.includes("/") || rows.length > 1 || nested,
        doubtful: lines.map(checkRow).includes(true),
    };
}
