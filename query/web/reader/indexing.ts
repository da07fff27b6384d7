// A position's index in its ply's table: the index of its shape, then the index of its subset of
// numbers (SPEC.md, "The index"). Indexes stay below 2^42, so doubles hold them exactly.

import { sum } from "./lists.js";
import { type Board, type Position, checkPosition } from "./position.js";

function binomial(n: number, j: number): number {
    let result = 1;
    for (let i = 0; i < j; i++) result = (result * Math.max(n - i, 0)) / (i + 1);
    return result;
}

/** SPEC.md's W: the ways to finish a shape whose first i cells have met r rows and c columns. */
type Ways = (i: number, r: number, c: number) => number;

function countWays({ rows, columns }: Board, ply: number): Ways {
    const known = new Map<number, number>();
    return function ways(i, r, c): number {
        if (r > rows || c > columns || r * c < i) return 0;
        if (i === ply) return 1;
        const key = (i * (rows + 1) + r) * (columns + 1) + c;
        const count =
            known.get(key) ??
            (r * c - i) * ways(i + 1, r, c) +
                r * ways(i + 1, r, c + 1) +
                c * ways(i + 1, r + 1, c) +
                ways(i + 1, r + 1, c + 1);
        known.set(key, count);
        return count;
    };
}

const waysByPly = new Map<string, Ways>();

function waysOf(board: Board, ply: number): Ways {
    const key = `${board.rows}x${board.columns}/${ply}`;
    const ways = waysByPly.get(key) ?? countWays(board, ply);
    waysByPly.set(key, ways);
    return ways;
}

/** The new name of a row or column: its place in the order in which they were first met. */
function rename(met: number[], line: number): number {
    return met.includes(line) ? met.indexOf(line) : met.push(line) - 1;
}

function shapeRank(position: Position, subset: readonly number[]): number {
    const { columns, cells } = position;
    const ways = waysOf(position, subset.length);
    const metRows: number[] = [];
    const metColumns: number[] = [];
    // One wider than the board, because a candidate may lie in the column after the last.
    const stride = columns + 1;
    const taken = new Set<number>();
    let index = 0;
    for (const [step, number] of subset.entries()) {
        const [r, c] = [metRows.length, metColumns.length];
        const cell = cells.indexOf(number);
        const renamed =
            rename(metRows, Math.floor(cell / columns)) * stride +
            rename(metColumns, cell % columns);
        for (let before = 0; before < renamed; before++) {
            const [y, x] = [Math.floor(before / stride), before % stride];
            if (x <= c && !taken.has(before))
                index += ways(step + 1, y === r ? r + 1 : r, x === c ? c + 1 : c);
        }
        taken.add(renamed);
    }
    return index;
}

export function indexOf(position: Position): number {
    checkPosition(position);
    const subset = position.cells.filter(Boolean).sort((a, b) => a - b);
    const subsetRank = sum(subset.map((number, j) => binomial(number - 1, j + 1)));
    return (
        shapeRank(position, subset) * binomial(position.cells.length, subset.length) + subsetRank
    );
}

export function plyCount(board: Board, ply: number): number {
    return waysOf(board, ply)(0, 0, 0) * binomial(board.rows * board.columns, ply);
}
