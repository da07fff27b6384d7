// The frame around the three views.

import { useLayoutEffect } from "preact/hooks";
import { quote } from "../reader/errors.js";
import { hasFieldsAfterHash, useAddress } from "./address.js";
import { Button } from "./controls.js";
import { useListener } from "./focus.js";
import { useIsLoading } from "./loading.js";
import { Explore } from "./matrix/explore.js";
import { NewGame } from "./matrix/new-game.js";
import { Play } from "./matrix/play.js";
import { SetUp } from "./matrix/set-up.js";
import { NO_GESTURE, VIEWS, type View } from "./state.js";
import { NewStones } from "./stones/new-stones.js";
import { Stones } from "./stones/stones.js";

const SCREENS = { play: Play, explore: Explore, stones: Stones };

export function App() {
    const { refusals, unknown, ...props } = useAddress();
    const { state, update, amend } = props;
    const names = [...new Set(unknown.keys())].slice(0, 10).map(quote);
    const kind = state.view === "stones" ? "stone" : "matrix";
    const title = `The ${kind} game`;
    const refusal = refusals.join(" ");
    const Screen = SCREENS[state.view];
    const Dialog = state.view === "stones" ? NewStones : NewGame;
    const showRules = (event: MouseEvent) => {
        event.preventDefault();
        amend({ open: "rules" });
        const rules = document.getElementById(`${kind}-rules`);
        rules?.scrollIntoView();
        rules?.focus({ preventScroll: true });
    };
    useLayoutEffect(() => void (document.title = `${title}, solved`), [title]);
    useListener("keydown", ({ key }) => key === "Escape" && amend(NO_GESTURE));
    return (
        <>
            <header>
                <h1>
                    <img src="icon.svg" alt="" width={26} height={26} />
                    <span>{title}</span>
                </h1>
                <nav aria-label="Views">
                    {(Object.keys(VIEWS) as View[]).map((view) => (
                        <Button
                            key={view}
                            aria-current={!refusal && view === state.view}
                            action={() => update({ view })}
                        >
                            {VIEWS[view]}
                        </Button>
                    ))}
                    <a href={`#${kind}-rules`} onClick={showRules}>
                        Rules
                    </a>
                </nav>
            </header>
            {names.length > 0 && (
                <p class="notice" role="alert">
                    This page has no field called {names.join(" or ")}, so that part of the link is
                    ignored.
                </p>
            )}
            {hasFieldsAfterHash() && (
                <div class="notice">
                    <p role="alert">
                        This link has its fields after a “#”, where they are ignored. They belong
                        after a “?”.
                    </p>
                    <Button
                        action={() => location.assign(`?${location.hash.replace(/^#\??/, "")}`)}
                    >
                        Open it that way
                    </Button>
                </div>
            )}
            {refusal ? (
                <main class="notice">
                    <p role="alert">This link cannot be opened. {refusal}</p>
                    <Button action={() => update({})}>
                        Open the game without {refusals.length > 1 ? "those fields" : "that field"}
                    </Button>
                </main>
            ) : state.view === "explore" && state.draft ? (
                <SetUp {...props} draft={state.draft} />
            ) : (
                <Screen {...props} />
            )}
            {state.open === "dialog" && <Dialog {...props} />}
            <Loading />
        </>
    );
}

function Loading() {
    return (
        useIsLoading() && (
            <label class="loading">
                Loading answers… <progress />
            </label>
        )
    );
}
