// The state lives in memory, and the address follows it: a step adds an entry to the history, and
// Back, Forward and a reload read the state from there.

import { useLayoutEffect, useState } from "preact/hooks";
import { type Link, readLink, writeLink } from "./link.js";
import { NO_GESTURE, type State, type StateProps } from "./state.js";

/** Browsers allow only 100 or 200 writes in ten seconds. One that is refused is tried again. */
const RETRY_MS = 500;

class Address {
    link = readLink(location.search);
    /** A step that the history does not have yet. */
    #owesStep = false;
    #timer?: ReturnType<typeof setTimeout>;

    constructor(private readonly onChange: (link: Link) => void) {}

    /** After Back or Forward. */
    reread = (): void => {
        clearTimeout(this.#timer);
        this.#owesStep = false;
        this.onChange((this.link = readLink(location.search)));
    };

    update = (change: Partial<State>): void => {
        const state = { ...this.link.state, ...NO_GESTURE, ...change };
        this.#owesStep = true;
        this.#show({ state, refusals: [], unknown: new URLSearchParams() });
    };

    amend = (change: Partial<State>): void => {
        this.#show({ ...this.link, state: { ...this.link.state, ...change } });
    };

    #show(link: Link): void {
        this.onChange((this.link = link));
        this.#write();
    }

    /** A link with a fault is left as it was typed, so that it can be mended. */
    #write(): void {
        const { state, unknown, refusals } = this.link;
        const search = [writeLink(state), String(unknown)].filter(Boolean).join("&");
        clearTimeout(this.#timer);
        if (refusals.length > 0) return;
        try {
            if (this.#owesStep && (search !== location.search || hasFieldsAfterHash()))
                history.pushState(null, "", search);
            else if (search !== location.search)
                history.replaceState(null, "", search + location.hash);
        } catch {
            // Safari and Firefox throw where Chrome does nothing.
        }
        if (search === location.search) this.#owesStep = false;
        else this.#timer = setTimeout(() => this.#write(), RETRY_MS);
    }
}

/** As in "#position=3x3", where "?" was meant. */
export function hasFieldsAfterHash(): boolean {
    return location.hash.includes("=");
}

export function useAddress(): Link & StateProps {
    const [, redraw] = useState<Link>();
    const [address] = useState(() => new Address(redraw));
    useLayoutEffect(() => {
        if (address.link.unknown.size === 0) address.amend({});
        addEventListener("popstate", address.reread);
        return () => removeEventListener("popstate", address.reread);
    }, []);
    return { ...address.link, update: address.update, amend: address.amend };
}
