// The fields of an address's query. A wrong one is noted, and read as if it were not there.

import { badInput, quote } from "../reader/errors.js";
import { attempt } from "./fields.js";

export class Fields {
    /** Each field is struck off as it is read, which leaves the unknown ones. */
    readonly unread: URLSearchParams;
    /** A sentence for each wrong field. */
    readonly refusals = new Map<string, string>();

    constructor(query: URLSearchParams) {
        this.unread = new URLSearchParams(query);
    }

    /** `bases` are the fields without which this one would mean something else. */
    all<T>(name: string, parse: (texts: string[]) => T, ...bases: string[]): T | undefined {
        const texts = this.unread.getAll(name);
        if (texts.length === 0) return undefined;
        this.unread.delete(name);
        const base = bases.find((other) => this.refusals.has(other));
        const { value, refusal } = attempt(() => parse(texts));
        if (base) this.refusals.set(name, `Its field ${quote(name)} depends on ${quote(base)}.`);
        else if (refusal) this.refusals.set(name, `Its field ${quote(name)} is wrong. ${refusal}`);
        return base ? undefined : value;
    }

    one<T>(name: string, parse: (text: string) => T, ...bases: string[]): T | undefined {
        const parseOnly = ([text = "", ...others]: string[]) => {
            if (others.length > 0) throw badInput("It is given more than once.");
            return parse(text);
        };
        return this.all(name, parseOnly, ...bases);
    }

    list<T>(name: string, parse: (texts: string[]) => T, ...bases: string[]): T | undefined {
        return this.one(name, (text) => parse(text.split(",").filter(Boolean)), ...bases);
    }

    choice<Key extends string>(name: string, options: Record<Key, unknown>): Key | undefined {
        return this.one(name, (text) => {
            if (Object.hasOwn(options, text)) return text as Key;
            throw badInput(`It is one of ${Object.keys(options).join(", ")}, not ${quote(text)}.`);
        });
    }
}
