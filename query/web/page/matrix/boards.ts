// The boards on offer.

import { range } from "../../reader/lists.js";
import { type Board, type Player, isBoard } from "../../reader/position.js";

const ALL = range(64)
    .map((i) => ({ rows: 1 + Math.floor(i / 8), columns: 1 + (i % 8) }))
    .filter(isBoard);
const isLine = ({ rows, columns }: Board) => rows === 1 || columns === 1;

export const BOARD_GROUPS = {
    Square: ALL.filter((board) => !isLine(board) && !favourite(board)),
    Oblong: ALL.filter((board) => !isLine(board) && favourite(board)),
    "One line, where no move matters": ALL.filter(isLine),
};

/** Who wins however anyone plays: the owner of the longer lines, if there are four cells or more. */
export function favourite({ rows, columns }: Board): Player | undefined {
    if (rows === columns || rows * columns < 4) return undefined;
    return rows < columns ? "first" : "second";
}
