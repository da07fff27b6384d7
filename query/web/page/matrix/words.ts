// How the page speaks of players and margins. A sign or a name always says what a colour says.

import {
    type Move,
    type Player,
    type Position,
    type Scores,
    scoresOf,
    winnerOf,
} from "../../reader/position.js";

export const NAMES = { first: "Rows", second: "Columns" };

export const WAITING = "Working it out…";

export function signed(margin: number): string {
    return margin < 0 ? `−${-margin}` : margin > 0 ? `+${margin}` : "0";
}

/** For a sentence. */
export function grouped(number: number): string {
    return number.toLocaleString("en").replace("-", "−");
}

export function groupedMargin(margin: number): string {
    return margin > 0 ? `+${grouped(margin)}` : grouped(margin || 0);
}

/** Rounded, as in +12M, if it would take more than `room` characters. */
export function brief(margin: number, room: number): string {
    if (signed(margin).length <= room) return signed(margin);
    const style = { notation: "compact", signDisplay: "always" } as const;
    return margin.toLocaleString("en", style).replace("-", "−");
}

export function outcome(margin: number): string {
    const winner = winnerOf(margin);
    return winner === "draw" ? "A draw" : `${NAMES[winner]} wins by ${grouped(Math.abs(margin))}`;
}

/** Of a full board. `you` is the visitor's side, against the computer. */
export function result(position: Position, handicap: number, you?: Player): string {
    const { first, second } = scoresOf(position);
    const margin = first - second - handicap;
    if (!you || margin === 0) return outcome(margin);
    return `You ${winnerOf(margin) === you ? "win" : "lose"} by ${grouped(Math.abs(margin))}`;
}

/** With the sum that a handicap makes. */
export function scoreWords({ first, second }: Scores, handicap = 0): string {
    const total = (score: number, bonus: number) =>
        bonus > 0
            ? `${grouped(score)} + a handicap of ${grouped(bonus)} = ${grouped(score + bonus)}`
            : grouped(score);
    return `${NAMES.first} ${total(first, -handicap)}, ${NAMES.second} ${total(second, handicap)}.`;
}

/** Nothing if there is none. */
export function handicapWords(handicap: number): string {
    if (handicap === 0) return "";
    return `${NAMES[handicap > 0 ? "second" : "first"]} gets a handicap of ${grouped(Math.abs(handicap))}.`;
}

export function describeMove({ row, col, number }: Move): string {
    return `${number} in row ${row}, column ${col}`;
}
