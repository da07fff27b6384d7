// The text of Set up, and what it means.

import { type Game, parseGame } from "../../reader/game.js";
import { formatPosition, parsePosition } from "../../reader/notation.js";
import { type Board, emptyPosition, plyOf } from "../../reader/position.js";
import { type Draft, type Line } from "../state.js";
import { current } from "../timeline.js";

const RECORD = /=|(?<![a-z])r *\d/i;

/** What was typed, or else the board's cells. Explore's own position comes with its handicap. */
export function textOf(draft: Draft, { matrix, handicap }: Line): string {
    if (draft.text !== undefined) return draft.text;
    const text = formatPosition(draft);
    if (handicap && text === formatPosition(current(matrix))) return `${text} handicap=${handicap}`;
    return plyOf(draft) > 0 ? text : "";
}

/** A position is a game of no moves. With no `board`, the text must tell its own. */
export function readText(text: string, board?: Board): Game {
    if (RECORD.test(text)) return parseGame(text, board);
    const start = board && !text.trim() ? emptyPosition(board) : parsePosition(text, board);
    return { start, handicap: 0, moves: [] };
}
