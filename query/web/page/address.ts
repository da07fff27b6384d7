// The address is the page's only memory. A change is written to it and then read back, so the screen
// can show nothing that Back, Forward or a reload would not bring again.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "./answer.js";
import { type Link, readLink, writeLink } from "./link.js";
import { FRESH, type State, type StateProps } from "./state.js";

interface Opened extends Link {
    /** Why the link cannot be opened. */
    readonly refusal?: string;
}

function open(search: string): Opened {
    try {
        return readLink(search);
    } catch (error) {
        return { state: FRESH, unknown: new URLSearchParams(), refusal: messageOf(error) };
    }
}

export function useAddress(): Opened & StateProps {
    const [search, setSearch] = useState(location.search);
    const opened = useMemo(() => open(search), [search]);
    const follow = () => setSearch(location.search);

    const update = (change: Partial<State>) => {
        const link = writeLink({ ...open(location.search).state, ...change });
        if (link !== location.search) history.pushState(null, "", link);
        follow();
    };
    const amend = (change: Partial<State>) => {
        const { state, unknown } = open(location.search);
        const link = [writeLink({ ...state, ...change }), String(unknown)].filter(Boolean);
        history.replaceState(null, "", link.join("&") + location.hash);
        follow();
    };

    useLayoutEffect(() => {
        // A link with a fault is left as it was typed, so that it can be mended.
        if (!opened.refusal && opened.unknown.size === 0) amend({});
        addEventListener("popstate", follow);
        return () => removeEventListener("popstate", follow);
    }, []);
    return { ...opened, update, amend };
}
