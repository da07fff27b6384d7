// The text of Set up, and what it means.

import { type Game, parseGame, positionsOf } from "../../reader/game.js";
import { item } from "../../reader/lists.js";
import { formatPosition, parsePosition } from "../../reader/notation.js";
import { type Board, emptyPosition, plyOf } from "../../reader/position.js";
import { attempt } from "../fields.js";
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

/** The text on that board, or its refusal. `other` is another board, if the text fits that one. */
export function readText(text: string, board: Board) {
    const { value: game, refusal } = attempt(() => parse(text, board));
    const start = game ? undefined : attempt(() => parse(text)).value?.start;
    return { game, refusal, other: start && emptyPosition(start) };
}

/** The draft with that text. It takes the text's cells, or keeps its own if the text is refused. */
export function withText(draft: Draft, text: string): Draft {
    const { game } = readText(text, draft);
    return { ...(game ? item(positionsOf(game), game.moves.length) : draft), text };
}

/** A position is a game of no moves. With no `board`, the text must tell its own. */
function parse(text: string, board?: Board): Game {
    if (RECORD.test(text)) return parseGame(text, board);
    const start = board && !text.trim() ? emptyPosition(board) : parsePosition(text, board);
    return { start, handicap: 0, moves: [] };
}
