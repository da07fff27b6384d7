// Making a move takes two choices: a number from the tray, then a cell.

import { type ComponentChildren } from "preact";
import { item } from "../../reader/lists.js";
import { type Move, emptyPosition, play, unusedNumbers } from "../../reader/position.js";
import { Button, Toolbar } from "../controls.js";
import { type State, type StateProps, seatOf } from "../state.js";
import { advance, begin, current, past } from "../timeline.js";
import { isComputerTurn } from "../turns.js";
import { Figure, Grid, type Hint } from "./grid.js";
import { useKeys } from "./keys.js";
import { movesOf } from "./review.js";
import { brief } from "./words.js";

interface BoardProps extends StateProps {
    readonly chosen: number | undefined;
    /** Best first. */
    readonly hints?: readonly Hint[];
    readonly losing: Move | undefined;
    /** The line above the board. */
    readonly children: ComponentChildren;
}

/** If the computer has just played the number that was chosen, nothing stands in for it. */
export function chosenNumber({ matrix, number }: State, suggested: number | undefined) {
    const wanted = number ?? suggested;
    return unusedNumbers(current(matrix)).find((unused) => unused === wanted);
}

/** The change that plays these moves, as the visitor now sits. */
export function playing(state: State, ...moves: Move[]): Partial<State> {
    return {
        matrix: moves.reduce(
            (game, move) => advance(game, play(current(game), move)),
            state.matrix,
        ),
        playedAs: seatOf(state),
        paused: false,
    };
}

export function Board({ state, update, amend, chosen, hints = [], losing, children }: BoardProps) {
    const { matrix, handicap } = state;
    const position = current(matrix);
    const { rows, columns, cells } = position;
    const unused = unusedNumbers(position);
    const choose = (number: number) => amend({ number });
    const onMove = (move: Move) => update({ ...playing(state, move), number: undefined });
    useKeys(position, choose);

    return (
        <section
            class="board"
            aria-label="Game"
            tabIndex={-1}
            style={{ "--rows": rows, "--columns": columns }}
        >
            <p role="status">{children}</p>
            <Grid
                position={position}
                handicap={handicap}
                chosen={chosen}
                hints={hints}
                last={movesOf(past(matrix)).at(-1)}
                losing={losing}
                onMove={isComputerTurn(state) ? undefined : onMove}
            />
            <div class="tray" role="group" aria-label="Numbers" data-many={cells.length > 10}>
                {cells.map((_, i) => {
                    const number = i + 1;
                    const own = hints.filter((hint) => hint.number === number);
                    const isUnused = unused.includes(number);
                    return (
                        <Button
                            key={number}
                            class={isUnused ? "" : "used"}
                            aria-pressed={number === chosen}
                            action={isUnused && (() => choose(number))}
                        >
                            {number}{" "}
                            {isUnused && own.length === unused.length && (
                                <small>
                                    <Figure>{brief(item(own, 0).margin, 6)}</Figure>
                                </small>
                            )}
                        </Button>
                    );
                })}
            </div>
            <Toolbar
                state={state}
                timeline={matrix}
                fresh={begin(emptyPosition(position))}
                onChange={(matrix, paused) => update({ matrix, paused, number: undefined })}
            />
            <p class="keys">
                Keys: type a number, choose a cell with the arrows, and <kbd>Enter</kbd> plays.
            </p>
        </section>
    );
}
