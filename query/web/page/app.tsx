// The page is a function of one state, which is read from the address and written back to it.

import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "./answer.js";
import { Button } from "./controls.js";
import { readLink, writeLink } from "./link.js";
import { Explore } from "./matrix/explore.js";
import { Play } from "./matrix/play.js";
import { FRESH, type State, VIEWS } from "./state.js";
import { Stones } from "./stones/stones.js";

const SCREENS = { play: Play, explore: Explore, stones: Stones };

/** A refused link is left in the address bar, where it can be mended, and no game is shown. */
function openLink(): { state: State; refusal?: string } {
    try {
        return { state: readLink(location.search) };
    } catch (error) {
        return { state: FRESH, refusal: messageOf(error) };
    }
}

export function App() {
    const [{ state, refusal }, setPage] = useState(openLink);
    const update = (change: Partial<State>) =>
        setPage((page) => ({ state: { ...page.state, ...change } }));
    const link = refusal ? null : writeLink(state);
    useLayoutEffect(() => {
        if (link) history.replaceState(null, "", link);
    }, [link]);

    const Screen = SCREENS[state.view];
    return (
        <>
            <header>
                <h1>
                    <img src="icon.svg" alt="" width={26} height={26} />
                    The {state.view === "stones" ? "stone" : "matrix"} game
                </h1>
                <nav aria-label="Views">
                    {(Object.keys(VIEWS) as State["view"][]).map((view) => (
                        <Button
                            key={view}
                            aria-current={!refusal && view === state.view}
                            action={() => update({ view })}
                        >
                            {VIEWS[view]}
                        </Button>
                    ))}
                    <a href="#rules">Rules</a>
                </nav>
            </header>
            {refusal ? (
                <main class="notice">
                    <p role="alert">This link cannot be opened. {refusal}</p>
                    <Button action={() => update({})}>Start a new game</Button>
                </main>
            ) : (
                <Screen state={state} update={update} />
            )}
        </>
    );
}
