// The state lives in memory, and the history follows it. A step adds an entry, from which Back,
// Forward and a reload read the state. A dialog, Set up or the rules add an entry of the same
// step, so that Back only closes them.

import { useLayoutEffect, useState } from "preact/hooks";
import { keepEarlier } from "./earlier.js";
import { type Link, readLink, writeLink } from "./link.js";
import { FRESH, type State, type StateProps, afterStep } from "./state.js";

/** Browsers allow only 100 or 200 writes in ten seconds. One that is refused is tried again. */
const RETRY_MS = 500;

/** What an entry of the history holds, and its link does not. */
function entryOf({ step = 0, open, draft, earlier = FRESH.earlier }: Partial<State>) {
    return { step, open, draft, earlier };
}

/** How many things Back would close before it undid a step. */
function coversOf({ open, draft }: ReturnType<typeof entryOf>, search: string): number {
    return Number(!!open) + Number(!!draft && readLink(search).state.view === "explore");
}

const storedEntry = () => entryOf((history.state ?? {}) as Partial<State>);

function read(): Link {
    const link = readLink(location.search);
    return { ...link, state: { ...link.state, ...storedEntry() } };
}

class Address {
    link = read();
    #isClosing = false;
    #timer?: ReturnType<typeof setTimeout>;

    constructor(private readonly onChange: (link: Link) => void) {}

    /** After Back or Forward. Within a step the state stays, since the computer may have moved. */
    reread = (): void => {
        const [wasClosing, { step, open, draft }] = [this.#isClosing, storedEntry()];
        this.#isClosing = false;
        if (wasClosing) this.#write();
        else if (step === this.link.state.step) this.amend({ open, draft });
        else this.#show(read());
    };

    update = (change: Partial<State>): void => {
        const [state, stored] = [afterStep(this.link.state, change), storedEntry()];
        // To leave a dialog by Back would also undo the scrolling that shows its new game.
        const isNew =
            writeLink(state) !== location.search ||
            hasFieldsAfterHash() ||
            stored.open === "dialog";
        const step = isNew ? stored.step + 1 : state.step;
        this.#show({ state: { ...state, step }, refusals: [], unknown: new URLSearchParams() });
    };

    amend = (change: Partial<State>): void => {
        this.#show({ ...this.link, state: { ...this.link.state, ...change } });
    };

    #show(link: Link): void {
        this.link = { ...link, state: keepEarlier(this.link.state, link.state) };
        this.onChange(this.link);
        this.#write();
    }

    #write(): void {
        const { state, unknown, refusals } = this.link;
        // A link with a fault is left as it was typed, so that it can be mended.
        const search = refusals.length + unknown.size > 0 ? location.search : writeLink(state);
        const [stored, entry] = [storedEntry(), entryOf(state)];
        const isStep = entry.step !== stored.step;
        const [had, has] = [coversOf(stored, location.search), coversOf(entry, search)];
        clearTimeout(this.#timer);
        if (search === location.search && JSON.stringify(entry) === JSON.stringify(stored)) return;
        this.#timer = setTimeout(() => this.#write(), RETRY_MS);
        try {
            if (has < had && !isStep) {
                if (!this.#isClosing) history.back();
                this.#isClosing = true;
            } else if (isStep ? had === 0 : has > had) history.pushState(entry, "", search);
            else history.replaceState(entry, "", search + location.hash);
        } catch {
            // Safari and Firefox throw where Chrome does nothing.
        }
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
        address.amend({});
        addEventListener("popstate", address.reread);
    }, []);
    return { ...address.link, update: address.update, amend: address.amend };
}
