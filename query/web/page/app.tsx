// The frame around the three views.

import { quote } from "../reader/errors.js";
import { useAddress } from "./address.js";
import { Button } from "./controls.js";
import { Explore } from "./matrix/explore.js";
import { Play } from "./matrix/play.js";
import { type State, VIEWS } from "./state.js";
import { Stones } from "./stones/stones.js";

const SCREENS = { play: Play, explore: Explore, stones: Stones };

export function App() {
    const { refusal, unknown, ...props } = useAddress();
    const { state, update } = props;
    const names = [...new Set(unknown.keys())].slice(0, 10).map(quote);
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
                            action={() =>
                                update({ view, paused: state.paused || view !== state.view })
                            }
                        >
                            {VIEWS[view]}
                        </Button>
                    ))}
                    <a href="#rules">Rules</a>
                </nav>
            </header>
            {names.length > 0 && (
                <p class="notice" role="alert">
                    This page has no field called {names.join(" or ")}, so that part of the link is
                    ignored.
                </p>
            )}
            {refusal ? (
                <main class="notice">
                    <p role="alert">This link cannot be opened. {refusal}</p>
                    <Button action={() => update({})}>Start a new game</Button>
                </main>
            ) : (
                <Screen {...props} />
            )}
        </>
    );
}
