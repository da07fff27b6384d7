// Settings as text. A form and a link accept the same text, and refuse it in the same words.

import { MtbError, badInput, quote } from "../reader/errors.js";
import { MAX_HANDICAP } from "../reader/game.js";
import { type Piles } from "../reader/stones.js";
import { wholeNumber } from "../reader/whole.js";

const MAX_PILES = 23;
const MAX_STONES = 1_000_000;
const THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+$/;

/** What `read` makes of some text, or why it refuses it. */
export function attempt<T>(read: () => T): { value?: T; refusal?: string } {
    try {
        return { value: read() };
    } catch (error) {
        if (error instanceof MtbError) return { refusal: error.message };
        throw error;
    }
}

export function parseHandicap(text: string): number {
    const [, sign = "", digits = ""] = /^([-+−–]?)\s*([\d,.]*)$/.exec(text.trim() || "0") ?? [];
    const plain = THOUSANDS.test(digits) ? digits.replaceAll(",", "") : digits;
    const size = wholeNumber(plain, 0, MAX_HANDICAP);
    if (!Number.isNaN(size)) return /[-−–]/.test(sign) ? 0 - size : size;
    throw badInput(
        `A handicap is a whole number, up to ${MAX_HANDICAP.toLocaleString("en")} either way, not ${quote(text)}.`,
    );
}

export function parsePiles(text: string, most = MAX_STONES): Piles {
    const [, ...lists] = /^\[(.*)\]$|^\((.*)\)$/s.exec(text.trim()) ?? [];
    const bare = (lists.length > 0 ? lists.join("") : text).trim().replace(/\s*[,;]$/, "");
    // A program's list has no commas within its numbers.
    const isList = lists.length > 0 && /^[\d,]+$/.test(bare);
    const words = isList
        ? bare.split(",")
        : bare.split(/\s+,\s*|,\s+|\s*[;+]\s*|\s+/).flatMap(splitAtCommas);
    if (bare === "" || words.length > MAX_PILES)
        throw badInput(`Give the sizes of 1 to ${MAX_PILES} piles.`);
    return words.map((word) => {
        if (word === "") throw badInput("A size is missing. Write 0 for an empty pile.");
        if (/^0\d\d$/.test(word))
            throw badInput(`${quote(text)} could mean more or fewer piles. Write 1000, not 1 000.`);
        const size = wholeNumber(word, 0, most);
        if (!Number.isNaN(size)) return size;
        throw badInput(`A pile has 0 to ${most.toLocaleString("en")} stones, not ${quote(word)}.`);
    });
}

/** Commas that could mark either thousands or piles are refused. */
function splitAtCommas(word: string): string[] {
    const whole = word.replaceAll(",", "");
    // Nobody writes a pile as 000.
    const hasPadding = /,0\d\d(,|$)/.test(word);
    if (THOUSANDS.test(word) && hasPadding) return [whole];
    const doubt = `${quote(word)} could mean more or fewer piles.`;
    if (hasPadding) throw badInput(`${doubt} Put spaces between the piles.`);
    if (THOUSANDS.test(word) && Number(whole) <= MAX_STONES)
        throw badInput(`${doubt} Write ${whole} for one, or ${word.replace(",", " ")} for two.`);
    return word.split(",");
}
