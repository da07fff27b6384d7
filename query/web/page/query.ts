// The fields of an address's query, each read with its own name on any error.

import { badInput, quote } from "../reader/errors.js";

export class FieldError extends Error {
    constructor(
        readonly field: string,
        cause: unknown,
    ) {
        super(`Its field ${quote(field)} is wrong. ${(cause as Error).message}`);
    }
}

/** Each field is struck off as it is read, which leaves the unknown ones. */
export class Fields {
    readonly unread: URLSearchParams;

    constructor(query: URLSearchParams) {
        this.unread = new URLSearchParams(query);
    }

    all<T>(name: string, parse: (texts: string[]) => T): T {
        const texts = this.unread.getAll(name);
        this.unread.delete(name);
        try {
            return parse(texts);
        } catch (error) {
            throw new FieldError(name, error);
        }
    }

    one<T>(name: string, parse: (text: string) => T): T | undefined {
        return this.all(name, ([text, ...others]) => {
            if (others.length > 0) throw badInput("It is given more than once.");
            return text === undefined ? undefined : parse(text);
        });
    }

    list<T>(name: string, parse: (texts: string[]) => T): T | undefined {
        return this.one(name, (text) => parse(text.split(",").filter(Boolean)));
    }

    choice<Key extends string>(name: string, options: Record<Key, unknown>): Key | undefined {
        return this.one(name, (text) => {
            if (Object.hasOwn(options, text)) return text as Key;
            throw badInput(`It is one of ${Object.keys(options).join(", ")}, not ${quote(text)}.`);
        });
    }
}
