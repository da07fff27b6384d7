// The keyboard on the board: digits choose a number, and the arrows a cell. In Set up, digits write
// in the cell that has the focus.

import { useRef } from "preact/hooks";
import { type Move, type Position, moveAt } from "../../reader/position.js";
import { useListener } from "../focus.js";

const ARROWS: Record<string, [number, number]> = {
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
};

/** A digit this soon after a 1 makes a number from 10 up. */
const TEEN_MS = 1000;

export function useKeys(
    position: Position,
    choose: (number: number) => void,
    write?: (move: Move) => void,
): void {
    const typedOneAt = useRef(-Infinity);
    useListener("click", () => (typedOneAt.current = -Infinity));
    useListener("keydown", (event) => {
        const arrow = ARROWS[event.key];
        if (isForOthers(event)) return;
        const cells = [...document.querySelectorAll<HTMLElement>(".cell")];
        const entrance = cells[Math.max(position.cells.indexOf(0), 0)];
        if (event.target instanceof HTMLSelectElement) {
            // The list would take a digit as the start of a board's name.
            if (!/^\d$/.test(event.key)) return;
            event.preventDefault();
            entrance?.focus();
        }
        const focused = cells.findIndex((cell) => cell === document.activeElement);

        const digit = /^(Delete|Backspace)$/.test(event.key) ? 0 : parseInt(event.key);
        const teen = parseInt(event.key) + 10;
        const isTeen = event.timeStamp - typedOneAt.current < TEEN_MS && teen <= cells.length;
        const number = isTeen ? teen : digit;
        typedOneAt.current = number === 1 ? event.timeStamp : -Infinity;
        if (write && number <= cells.length) {
            if (focused < 0) choose(number);
            else write(moveAt(position, focused, number));
        } else if (number >= 1 && number <= cells.length) {
            // A number that is on the board is chosen too, so that Enter plays no other in its place.
            choose(number);
            if (focused < 0) entrance?.focus();
        }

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
