// Every refusal is one error type with a stable code, so that a caller can tell a bad position from
// a missing table, and a missing table from a damaged one.

export type ErrorCode =
    | "bad_input"
    | "missing"
    | "not_a_table"
    | "damaged"
    | "unsupported"
    | "wrong_table"
    | "too_large"
    | "read_failed"
    | "search_failed"
    | "no_webassembly";

export class MtbError extends Error {
    override readonly name = "MtbError";

    constructor(
        readonly code: ErrorCode,
        message: string,
        options?: ErrorOptions,
    ) {
        super(message, options);
    }
}

export function badInput(message: string): MtbError {
    return new MtbError("bad_input", message);
}

export function damaged(file: string, reason: string): MtbError {
    return new MtbError("damaged", `${file} is damaged: ${reason}.`);
}

export function missing(file: string): MtbError {
    return new MtbError("missing", `${file} is missing.`);
}

/** What went wrong, to end a sentence with. */
export function reasonOf(cause: unknown): string {
    return (cause instanceof Error ? cause.message : String(cause)).replace(/[.!]$/, "");
}

export function readFailed(file: string, cause: unknown): MtbError {
    return new MtbError("read_failed", `${file} could not be read: ${reasonOf(cause)}.`, { cause });
}

/** Quotes a user's text for a message, cut short so that it cannot drown the message. */
export function quote(text: string): string {
    return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}
