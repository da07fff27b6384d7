// The earlier games of the view in sight. Choosing one opens it, and removes nothing.

import { formatBoard, formatPosition } from "../reader/notation.js";
import { toMove } from "../reader/position.js";
import { Button } from "./controls.js";
import { showGame } from "./focus.js";
import { handicapWords, result } from "./matrix/words.js";
import { type Entry, OPPONENTS, STONE_TURNS, type State, type StateProps, VIEWS } from "./state.js";
import { type Timeline, current } from "./timeline.js";

function countMoves({ at }: Timeline<unknown>): string {
    return at === 1 ? "1 move" : `${at || "no"} moves`;
}

/** What the game was, and where it ended. */
function describe(entry: Entry): [string, string] {
    if ("stones" in entry) {
        const { start, piles, turns } = entry.stones;
        const words = `Piles ${start.join(" ")}, ${countMoves(piles)}. ${STONE_TURNS[turns]}.`;
        return [words, current(piles).join(" ")];
    }
    const { matrix, handicap } = "game" in entry ? entry.game : entry.study;
    const game = "game" in entry && entry.game.opponent !== "human" ? entry.game : undefined;
    const end = current(matrix);
    const against = game ? `, against ${OPPONENTS[game.opponent]}` : "";
    const outcome = toMove(end) ? "" : `${result(end, handicap, game?.side)}. `;
    const words = `${formatBoard(end)}, ${countMoves(matrix)}${against}. ${outcome}`;
    return [words + handicapWords(handicap), formatPosition(end)];
}

export function EarlierGames({ state, update }: StateProps) {
    const entries = state.earlier[state.view];
    const open = (entry: Entry) => {
        update(entry);
        showGame();
    };
    return (
        entries.length > 0 && (
            <section class="card" aria-label="Earlier games">
                <h2>Earlier games ({entries.length})</h2>
                <div class="chips earlier">
                    {entries.map((entry, i) => {
                        const [words, end] = describe(entry);
                        return (
                            <Button key={i} action={() => open(entry)}>
                                {words} <small>{end}</small>
                            </Button>
                        );
                    })}
                </div>
            </section>
        )
    );
}

/** For the headline, which is always in sight. Nothing, unless the last step put a game into a list. */
export function keptWords({ kept, view }: State): string | undefined {
    if (kept === view) return "Old game kept in Earlier games.";
    return kept && `Old game kept in ${VIEWS[kept]}.`;
}
