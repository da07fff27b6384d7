// Making a move takes two choices: a number from the tray and a cell, in either order.

import { type ComponentChildren } from "preact";
import { item } from "../../reader/lists.js";
import { type Position, moveAt, unusedNumbers } from "../../reader/position.js";
import { Button } from "../controls.js";
import { current } from "../timeline.js";
import { pairOf } from "./coach.js";
import { Figure, Grid, type GridProps } from "./grid.js";
import { useKeys } from "./keys.js";
import { brief } from "./words.js";

interface BoardProps extends GridProps {
    readonly headline: ComponentChildren;
    /** The toolbar. */
    readonly children: ComponentChildren;
}

/** If the number that was wanted is on the board, nothing stands in for it. */
export function chosenNumber(position: Position, wanted: number | undefined): number | undefined {
    return unusedNumbers(position).find((unused) => unused === wanted);
}

/** A sentence, if the number that was wanted is on the board. */
export function spentWords(position: Position, wanted: number | undefined): string | undefined {
    return wanted && position.cells.includes(wanted)
        ? `${wanted} is on the board. Choose another.`
        : undefined;
}

/** Makes the move, if its cell has been chosen. A second press drops the number. */
export function chooseNumber(props: GridProps, number: number): void {
    const { line, chosen, cell, onMove, amend } = props;
    if (cell !== undefined && onMove) onMove(moveAt(current(line.matrix), cell, number));
    else amend({ number: number === chosen ? undefined : number });
}

export function Board(props: BoardProps) {
    const { line, isDraft } = props;
    const position = current(line.matrix);
    useKeys(props);
    return (
        <section
            class="board"
            id="game"
            aria-label="Game"
            tabIndex={-1}
            style={{ "--rows": position.rows, "--columns": position.columns }}
        >
            {props.headline}
            <Grid {...props} />
            <Tray {...props} />
            {props.children}
            <p class="aside keys">
                {isDraft
                    ? "Keys: choose a cell with the arrows or Tab, and type its number. Delete empties it."
                    : "Keys: type a number, choose a cell with the arrows, and Enter plays."}
            </p>
        </section>
    );
}

function Tray(props: BoardProps) {
    const { line, chosen, hints = [], plan, isDraft } = props;
    const position = current(line.matrix);
    const unused = unusedNumbers(position);
    return (
        <div class="tray" role="group" aria-label="Numbers" data-many={position.cells.length > 10}>
            {position.cells.map((_, i) => {
                const number = i + 1;
                const own = hints.filter((hint) => hint.number === number);
                const isUnused = unused.includes(number);
                const best = isUnused && own.length === unused.length ? item(own, 0) : undefined;
                const note = best
                    ? brief(best.margin, 6)
                    : isUnused && plan?.numbers[pairOf(plan.numbers, number)]?.join("–");
                return (
                    <Button
                        key={number}
                        value={number}
                        class={isUnused ? "" : "used"}
                        aria-pressed={number === chosen}
                        action={(isUnused || isDraft) && (() => chooseNumber(props, number))}
                    >
                        {number}
                        {best?.isPerfect && <sup>★</sup>}{" "}
                        {note && (
                            <small>
                                <Figure>{note}</Figure>
                            </small>
                        )}
                    </Button>
                );
            })}
        </div>
    );
}
