// How the page speaks of players and margins. A sign or a name always says what a colour says.

import { type Move, type Player, type Position, scoresOf } from "../../reader/position.js";
import { type Seat } from "../state.js";

export const NAMES = { first: "Rows", second: "Columns" };

export function signed(margin: number): string {
    return margin < 0 ? `−${-margin}` : margin > 0 ? `+${margin}` : "0";
}

/** Rounded, as in +12M, if it would take more than `room` characters. */
export function brief(margin: number, room: number): string {
    if (signed(margin).length <= room) return signed(margin);
    const style = { notation: "compact", signDisplay: "always" } as const;
    return margin.toLocaleString("en", style).replace("-", "−");
}

export function leader(margin: number): Player | "draw" {
    return margin > 0 ? "first" : margin < 0 ? "second" : "draw";
}

export function outcome(margin: number): string {
    const winner = leader(margin);
    return winner === "draw" ? "A draw" : `${NAMES[winner]} wins by ${Math.abs(margin)}`;
}

/** Of a full board. */
export function result(position: Position, handicap: number, seat: Seat = "both"): string {
    const { first, second } = scoresOf(position);
    const margin = first - second - handicap;
    if (seat === "both" || margin === 0) return outcome(margin);
    return `You ${leader(margin) === seat ? "win" : "lose"} by ${Math.abs(margin)}`;
}

export function totals(position: Position, handicap: number): string {
    const { first, second } = scoresOf(position);
    return `${NAMES.first} ${first}, ${NAMES.second} ${withHandicap(second, handicap)}.`;
}

export function withHandicap(points: number, handicap: number): string {
    if (handicap === 0) return String(points);
    return `${points + handicap} with its handicap of ${signed(handicap)}`;
}

export function describeMove({ row, col, number }: Move): string {
    return `${number} in row ${row}, column ${col}`;
}
