// Making a move takes two choices: a number from the tray, then a cell.

import { type ComponentChildren } from "preact";
import { item } from "../../reader/lists.js";
import { type Move, type Position, unusedNumbers } from "../../reader/position.js";
import { Button } from "../controls.js";
import { type Line } from "../state.js";
import { current, past } from "../timeline.js";
import { type Plan, pairOf } from "./coach.js";
import { Figure, Grid, type Hint } from "./grid.js";
import { useKeys } from "./keys.js";
import { movesOf } from "./review.js";
import { brief } from "./words.js";

interface BoardProps {
    readonly line: Line;
    readonly chosen: number | undefined;
    readonly onChoose: (number: number) => void;
    readonly onMove: ((move: Move) => void) | undefined;
    /** Best first. */
    readonly hints?: readonly Hint[] | undefined;
    /** The coach's pairs. */
    readonly plan?: Plan | undefined;
    readonly losing?: Move | undefined;
    /** In Set up, any number can go in any cell, and 0 empties it. */
    readonly isDraft?: boolean;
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

export function Board(props: BoardProps) {
    const { line, hints = [], isDraft } = props;
    const position = current(line.matrix);
    useKeys(position, props.onChoose, isDraft ? props.onMove : undefined);
    return (
        <section
            class="board"
            aria-label="Game"
            tabIndex={-1}
            style={{ "--rows": position.rows, "--columns": position.columns }}
        >
            {props.headline}
            <Grid
                {...props}
                position={position}
                handicap={line.handicap}
                hints={hints}
                last={movesOf(past(line.matrix)).at(-1)}
            />
            <Tray {...props} hints={hints} />
            {props.children}
            <p class="aside keys">
                {isDraft
                    ? "Keys: choose a cell with the arrows or Tab, and type its number. Delete empties it."
                    : "Keys: type a number, choose a cell with the arrows, and Enter plays."}
            </p>
        </section>
    );
}

function Tray({
    line,
    chosen,
    onChoose,
    hints,
    plan,
    isDraft,
}: BoardProps & { hints: readonly Hint[] }) {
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
                        action={(isUnused || isDraft) && (() => onChoose(number))}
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
