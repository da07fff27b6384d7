// The handicap: its field, and the reason for it. An even one is a margin, so it may be late.

import { formatPosition } from "../../reader/notation.js";
import { type Position } from "../../reader/position.js";
import { useAnswer } from "../answer.js";
import { Button, Field } from "../controls.js";
import { attempt, parseHandicap } from "../fields.js";
import { tables } from "../tables.js";
import { favourite } from "./boards.js";
import { NAMES, grouped, handicapWords } from "./words.js";

/** The text that was typed, or EVEN for the handicap that makes the position a draw. */
export type Wish = string | typeof EVEN;
export const EVEN = Symbol("even");

export function useMargin(position: Position, isWanted: boolean) {
    return useAnswer(isWanted ? formatPosition(position) : null, (signal) =>
        tables.margin(position, signal),
    );
}

/** `value` is undefined while the text is refused, or an even handicap is on its way. */
export function useHandicap(position: Position, wish: Wish) {
    const even = useMargin(position, wish === EVEN);
    const typed = wish === EVEN ? undefined : attempt(() => parseHandicap(wish));
    const text = wish !== EVEN ? wish : even.value === undefined ? "" : grouped(even.value);
    return { ...even, ...typed, text };
}

/** Nothing on a board that needs none. */
export function whyHandicap(start: Position, isEven: boolean): string {
    const strong = favourite(start);
    if (!strong) return "";
    return `With no handicap, ${NAMES[strong]} has the longer lines and wins however anyone plays.${isEven ? " With this handicap, perfect play is a draw." : ""}`;
}

export function HandicapField(props: {
    handicap: ReturnType<typeof useHandicap>;
    onWish: (wish: Wish) => void;
    onCommit?: () => void;
}) {
    const { value, refusal, text } = props.handicap;
    return (
        <Field
            label="Handicap: points for Columns"
            text={text}
            reading={`${handicapWords(value ?? 0) || "A minus gives points to Rows."} “Make it even” picks the one that draws with perfect play.`}
            refusal={refusal}
            onInput={props.onWish}
            onCommit={props.onCommit}
        >
            <Button action={() => props.onWish(EVEN)}>Make it even</Button>
        </Field>
    );
}
