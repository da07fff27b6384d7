// Whole numbers, as people and data frames write them.

import { badInput, quote } from "./errors.js";

/**
 * The number that all of the text is, or NaN unless that is whole and from `least` to `most`. Much
 * of Europe writes three thousand as 3.000, so that is refused wherever a number may reach a thousand.
 */
export function wholeNumber(text: string, least: number, most: number): number {
    const number = /^[-+]?\d+(\.0*)?$/.test(text) ? Number(text) || 0 : NaN;
    if (!(number >= least && number <= most)) return NaN;
    if (text.endsWith(".000") && number !== 0 && most >= 1000)
        throw badInput(`${quote(text)} may mean thousands. Write it with no dot.`);
    return number;
}
