// The field for a handicap. An even one is a margin, so it may have to be waited for.

import { useState } from "preact/hooks";
import { formatPosition } from "../../reader/notation.js";
import { type Position } from "../../reader/position.js";
import { useAnswer } from "../answer.js";
import { Button, Field } from "../controls.js";
import { attempt, parseHandicap } from "../fields.js";
import { tables } from "../tables.js";
import { WAITING, grouped, handicapWords } from "./words.js";

/** Stands for the handicap that makes the position a draw. */
export const EVEN = Symbol("even");

/** `value` is undefined while the text is refused, or an even handicap is on its way. */
export function useHandicap(position: Position, first: string | typeof EVEN) {
    const [wish, setWish] = useState(first);
    const even = useAnswer(wish === EVEN ? formatPosition(position) : null, (signal) =>
        tables.margin(position, signal),
    );
    const { value, refusal } =
        wish === EVEN
            ? { value: even.value, refusal: even.failure?.message }
            : attempt(() => parseHandicap(wish));
    const text = wish !== EVEN ? wish : value === undefined ? "" : grouped(value);
    const makeEven = () => (even.failure ? even.failure.retry() : setWish(EVEN));
    return { value, refusal, text, isEven: wish === EVEN, setWish, makeEven };
}

export function HandicapField({
    handicap,
    onCommit,
}: {
    handicap: ReturnType<typeof useHandicap>;
    onCommit?: () => void;
}) {
    const { value, refusal } = handicap;
    return (
        <Field
            label="Handicap: points for Columns"
            text={handicap.text}
            reading={
                value === undefined
                    ? WAITING
                    : handicapWords(value) || "No handicap. A minus gives points to Rows."
            }
            refusal={refusal}
            onInput={handicap.setWish}
            onCommit={onCommit}
        >
            <Button action={handicap.makeEven} aria-busy={value === undefined && !refusal}>
                Make it even
            </Button>
        </Field>
    );
}
