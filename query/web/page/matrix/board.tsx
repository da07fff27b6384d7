// Making a move takes two choices: a number from the tray, then a cell. The keyboard has both: a
// digit chooses the number, and the arrows and Enter the cell.

import { type ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Move, type Position, play, unusedNumbers } from "../../reader/position.js";
import { Button, Toolbar } from "../controls.js";
import { FRESH, type StateProps } from "../state.js";
import { advance, current, past } from "../timeline.js";
import { Grid, type Hint } from "./grid.js";
import { movesOf } from "./review.js";
import { signed } from "./words.js";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 };

interface BoardProps extends StateProps {
    readonly isComputerTurn?: (step: number) => boolean;
    /** Best first. */
    readonly hints?: readonly Hint[] | undefined;
    /** The line above the board. */
    readonly children: ComponentChildren;
}

export function Board({
    state: { matrix, handicap },
    update,
    isComputerTurn = () => false,
    hints = [],
    children,
}: BoardProps) {
    const position = current(matrix);
    const unused = unusedNumbers(position);
    // A choice lapses when the position changes. The best number stands in, or else the lowest.
    const [choice, setChoice] = useState<{ position: Position; number: number }>();
    const chosen = choice?.position === position ? choice.number : (hints[0]?.number ?? unused[0]);
    const canMove = !isComputerTurn(matrix.at);
    const choose = (number: number) =>
        canMove && unused.includes(number) && (() => setChoice({ position, number }));
    const onMove = (move: Move) => update({ matrix: advance(matrix, play(position, move)) });

    const root = useRef<HTMLElement>(null);
    useKeys((event) => {
        const action = choose(Number(event.key));
        if (action) action();
        const cells = [...(root.current?.querySelectorAll<HTMLElement>(".cell") ?? [])];
        const focused = cells.findIndex((cell) => cell === event.target);
        const step = ARROWS[event.key];
        if (action && focused < 0) cells[position.cells.indexOf(0)]?.focus();
        if (step === undefined || focused < 0) return;
        event.preventDefault();
        cells[focused + step]?.focus();
    });

    return (
        <section class="board" aria-label="Game" ref={root}>
            <p role="status">{children}</p>
            <Grid
                position={position}
                handicap={handicap}
                chosen={chosen}
                hints={hints}
                last={movesOf(past(matrix)).at(-1)}
                onMove={canMove ? onMove : undefined}
            />
            <div class="tray" role="group" aria-label="Numbers">
                {position.cells.map((_, i) => {
                    const number = i + 1;
                    const best = hints.find((hint) => hint.number === number);
                    return (
                        <Button
                            key={number}
                            class={unused.includes(number) ? "" : "used"}
                            aria-pressed={canMove && number === chosen}
                            action={choose(number)}
                        >
                            {number} {best && <small>{signed(best.margin)}</small>}
                        </Button>
                    );
                })}
            </div>
            <Toolbar
                timeline={matrix}
                isComputerTurn={isComputerTurn}
                fresh={FRESH.matrix}
                onChange={(matrix) => update({ matrix })}
            />
            <p class="keys">
                Keys: <kbd>1</kbd>–<kbd>9</kbd> choose a number, arrows a cell, <kbd>Enter</kbd>{" "}
                plays.
            </p>
        </section>
    );
}

/** Hears keys anywhere on the page, except the browser's shortcuts and typing in a field. */
function useKeys(listener: (event: KeyboardEvent) => void): void {
    useLayoutEffect(() => {
        const filtered = (event: KeyboardEvent) => {
            const isTyping =
                event.target instanceof HTMLInputElement && event.target.type === "text";
            if (!isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) listener(event);
        };
        addEventListener("keydown", filtered);
        return () => removeEventListener("keydown", filtered);
    });
}
