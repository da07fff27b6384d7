// Takes the comments out of a game's record.

import { badInput } from "./errors.js";
import { DECORATION, HASH } from "./words.js";

const MAX_RECORD = 4096;
const COMMENT = new RegExp(`${HASH}[^\\r\\n]*`, "y");
/** In a list, a comment also ends at its item's closing quote. */
const COMMENT_IN_LIST = new RegExp(`${HASH}(?:(?!" *[,\\]])[^\\r\\n])*`, "y");
const CELL_WITH_PIECE =
    /[,;\t][ [\ufeff\u00a0‘’“”"']*(?:\d+(?:\.\.\.|[.):]))? *(?:r *\d+ *c *\d+ *= *\d|handicap *=)/i;
/** As a CSV file of one column has it. With any separator beside it, it shows as empty anyway. */
const EMPTY_CELL = /(?<=[ \r\n])(?:""|'')(?=[ \r\n])/g;

/** The text without its comments, and with spaces for quotes and what editors add. */
export function plainRecord(text: string): string {
    let [plain, depth] = ["", 0];
    for (let at = 0; at < text.length;) {
        const pattern = depth > 0 ? COMMENT_IN_LIST : COMMENT;
        pattern.lastIndex = at;
        const [comment] = pattern.exec(text) ?? [];
        if (comment && CELL_WITH_PIECE.test(comment))
            throw badInput(
                "A comment runs to the end of its line, and this one may hide moves or a handicap.",
            );
        if (!comment) plain += text.charAt(at);
        if (plain.length > MAX_RECORD)
            throw badInput(`A game or a move has at most ${MAX_RECORD} characters.`);
        depth += Number(text[at] === "[") - Number(text[at] === "]");
        at += comment?.length ?? 1;
    }
    return plain.replace(EMPTY_CELL, ",,").replace(DECORATION, " ");
}
