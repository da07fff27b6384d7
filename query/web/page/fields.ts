// Settings as text. A form and a link accept the same text, and refuse it in the same words.

import { badInput, quote } from "../reader/errors.js";
import { type Piles } from "../reader/stones.js";
import { MAX_HANDICAP } from "./state.js";

const MAX_PILES = 23;
const MAX_STONES = 1_000_000;

export function parseHandicap(text: string): number {
    if (!/^-?\d+$/.test(text) || Math.abs(Number(text)) > MAX_HANDICAP)
        throw badInput(
            `A handicap is a whole number from −${MAX_HANDICAP} to ${MAX_HANDICAP}, not ${quote(text)}.`,
        );
    return Number(text);
}

export function parsePiles(text: string): Piles {
    const words = text.trim().split(/\s*,\s*|\s+/);
    if (text.trim() === "" || words.length > MAX_PILES)
        throw badInput(`Give the sizes of 1 to ${MAX_PILES} piles.`);
    return words.map((word) => {
        if (/^\d+$/.test(word) && Number(word) <= MAX_STONES) return Number(word);
        throw badInput(
            `A pile has 0 to ${MAX_STONES.toLocaleString("en")} stones, not ${quote(word)}.`,
        );
    });
}
