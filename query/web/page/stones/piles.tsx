// The row of piles. A move is three presses: the pile to take from, then the two to add to.

import { item, range } from "../../reader/lists.js";
import { type Piles, type StoneMove, canTakeFrom } from "../../reader/stones.js";
import { Button } from "../controls.js";

/** A pile's number tells the rest. */
const MOST_DRAWN = 12;
const PROMPTS = [
    "Choose a pile to take a stone from.",
    "Choose a later pile for the first new stone.",
    "Choose a later pile for the second new stone.",
];

export function PileRow({
    piles,
    values,
    picked,
    onPick,
    onMove,
}: {
    piles: Piles;
    values: readonly number[] | undefined;
    picked: readonly number[];
    onPick: (picked: number[]) => void;
    onMove: ((move: StoneMove) => void) | undefined;
}) {
    const pressed = onMove ? picked : [];
    const [from, first] = pressed;

    const actionOf = (pile: number) => {
        const press = (next: number[]) => () => onPick(next);
        if (!onMove) return false;
        if (from === undefined) return canTakeFrom(piles, pile) && press([pile]);
        if (pile <= from) return pile === from && press([]);
        if (first === undefined) return press([from, pile]);
        return () => onMove({ from, to: [Math.min(first, pile), Math.max(first, pile)] });
    };

    return (
        <>
            <div class="piles" role="group" aria-label="Piles">
                {piles.map((size, pile) => (
                    <Button
                        key={pile}
                        class={size % 2 ? "pile odd" : "pile"}
                        aria-label={`Pile ${pile}: size ${size}${values ? `, Grundy value ${item(values, pile)}` : ""}`}
                        aria-pressed={pressed.includes(pile)}
                        action={actionOf(pile)}
                    >
                        <small>pile {pile}</small>
                        <span class="heap">
                            {range(Math.min(size, MOST_DRAWN)).map((stone) => (
                                <i key={stone} />
                            ))}
                        </span>
                        <b style={{ "--length": String(size).length }}>
                            {size}
                            {pressed.includes(pile) && (
                                <small>→{pile === from ? size - 1 : size + 1}</small>
                            )}
                        </b>
                        <span class="grundy">{values && `g = ${item(values, pile)}`}</span>
                    </Button>
                ))}
            </div>
            <p class="aside prompt" aria-live="polite">
                {onMove && item(PROMPTS, pressed.length)}{" "}
                {from !== undefined && `Pile ${from} again cancels.`}
            </p>
        </>
    );
}
