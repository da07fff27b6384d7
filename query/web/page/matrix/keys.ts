// The keyboard on the board: digits choose a number, and the arrows a cell. If a cell is chosen
// already, they play there. In Set up, digits write in the cell that has the focus.

import { useRef } from "preact/hooks";
import { moveAt, unusedNumbers } from "../../reader/position.js";
import { useListener } from "../focus.js";
import { current } from "../timeline.js";
import { type GridProps } from "./grid.js";

const ARROWS: Record<string, [number, number]> = {
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
};

/** A digit this soon after a 1 makes a number from 10 up. */
const TEEN_MS = 1000;

/** These only change what the next key types. A French keyboard needs Shift for each digit. */
const MODIFIER = /^(Shift|AltGraph|\w+Lock)$/;

export function useKeys({ line, chosen, cell, isDraft, onMove, amend }: GridProps): void {
    const position = current(line.matrix);
    const typedOneAt = useRef(-Infinity);

    /** NaN for a key that is no number. A 1 that waits in a chosen cell waits for as long as it takes. */
    const numberOf = ({ key, timeStamp }: KeyboardEvent) => {
        const [digit, teen] = [parseInt(key), parseInt(key) + 10];
        const isSoon = timeStamp - typedOneAt.current < TEEN_MS;
        const isTeen =
            cell === undefined ? isSoon && teen <= position.cells.length : isSoon || chosen === 1;
        const number = /^(Delete|Backspace)$/.test(key) ? 0 : isTeen ? teen : digit;
        typedOneAt.current = number === 1 ? timeStamp : -Infinity;
        return number;
    };
    /** `focused` is a cell, or −1. */
    const enter = (number: number, focused: number) => {
        const mayGrow = number === 1 && position.cells.length > 9;
        const isReady = focused === cell && !mayGrow && unusedNumbers(position).includes(number);
        if (onMove && (isDraft ? focused >= 0 : isReady)) onMove(moveAt(position, focused, number));
        // A number that is on the board is chosen too, so that Enter plays no other in its place.
        else amend({ number, cell: focused === cell ? cell : undefined });
    };

    useListener("click", () => (typedOneAt.current = -Infinity));
    useListener("keydown", (event) => {
        const arrow = ARROWS[event.key];
        if (isForOthers(event) || MODIFIER.test(event.key)) return;
        const cells = [...document.querySelectorAll<HTMLElement>(".cell")];
        const entrance = cells[cell ?? Math.max(position.cells.indexOf(0), 0)];
        const focusedCell = () => cells.findIndex((each) => each === document.activeElement);
        const isInList = event.target instanceof HTMLSelectElement;
        if (isInList && !/^\d$/.test(event.key)) return;
        // The list of boards would take a digit as the start of a name.
        if (isInList) event.preventDefault();

        const number = numberOf(event);
        if (number >= (isDraft ? 0 : 1) && number <= cells.length) {
            if (focusedCell() < 0 && (!isDraft || isInList || cell !== undefined))
                entrance?.focus();
            enter(number, focusedCell());
        } else if (number === 0 && event.key !== "0") amend({ number: undefined });

        const focused = focusedCell();
        // With the board out of sight, the arrows scroll as ever.
        if (!arrow || (focused < 0 && !isInSight(entrance))) return;
        event.preventDefault();
        const { columns } = position;
        const col = (focused % columns) + arrow[1];
        if (focused < 0) entrance?.focus();
        else if (col >= 0 && col < columns) cells[focused + arrow[0] * columns + arrow[1]]?.focus();
    });
}

/** The browser's shortcuts, and typing in a field or a dialog. */
function isForOthers({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const isInForm =
        target instanceof Element && target.closest("input, textarea, dialog") !== null;
    return ctrlKey || metaKey || altKey || isInForm;
}

function isInSight(element: HTMLElement | undefined): boolean {
    const box = element?.getBoundingClientRect();
    return box !== undefined && box.bottom > 0 && box.top < innerHeight;
}
