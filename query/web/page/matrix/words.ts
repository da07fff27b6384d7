// How the page speaks of players and margins. A sign or a name always says what a colour says.

import { type Move, type Player, type Position, scoresOf } from "../../reader/position.js";

export const NAMES = { first: "Rows", second: "Columns" };

export function signed(margin: number): string {
    return margin < 0 ? `−${-margin}` : margin > 0 ? `+${margin}` : "0";
}

export function leader(margin: number): Player | "draw" {
    return margin > 0 ? "first" : margin < 0 ? "second" : "draw";
}

export function outcome(margin: number): string {
    const winner = leader(margin);
    return winner === "draw" ? "A draw" : `${NAMES[winner]} wins by ${Math.abs(margin)}`;
}

export function result(position: Position, handicap: number): string {
    const { first, second } = scoresOf(position);
    return outcome(first - second - handicap);
}

export function describeMove({ row, col, number }: Move): string {
    return `${number} in row ${row}, column ${col}`;
}
