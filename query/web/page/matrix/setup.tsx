// The board and the handicap. An even handicap is a margin, so either may have to wait for one.

import { useLayoutEffect, useState } from "preact/hooks";
import { formatBoard, formatPosition, parsePosition } from "../../reader/notation.js";
import { useChange } from "../answer.js";
import { Field, Notice } from "../controls.js";
import { parseHandicap } from "../fields.js";
import { type State, type StateProps } from "../state.js";
import { tables } from "../tables.js";
import { begin, current } from "../timeline.js";
import { BOARD_GROUPS, favourite } from "./boards.js";
import { NAMES } from "./words.js";

/** A wish that takes a while to grant. It lapses, with any failure, when `scope` changes. */
function useWish(
    scope: string,
    grant: (wish: string, signal: AbortSignal) => Promise<Partial<State>>,
    update: StateProps["update"],
) {
    const [wish, setWish] = useState<string | null>(null);
    useLayoutEffect(() => setWish(null), [scope]);
    const failure = useChange(
        wish,
        (signal) => grant(wish ?? "", signal),
        (change) => {
            setWish(null);
            update(change);
        },
    );
    return { wish, setWish, failure, isBusy: wish !== null && !failure };
}

export function BoardChoice({ state, update }: StateProps) {
    const shown = formatBoard(current(state.matrix));
    const start = async (name: string, signal: AbortSignal) => {
        const empty = parsePosition(name);
        const handicap = favourite(empty) ? await tables.margin(empty, signal) : 0;
        return { matrix: begin(empty), handicap, number: undefined, paused: true };
    };
    const { wish, setWish, failure, isBusy } = useWish(shown, start, update);
    const strong = favourite(current(state.matrix));
    return (
        <>
            <label class="field">
                <span>Board</span>
                <select
                    value={wish ?? shown}
                    aria-busy={isBusy}
                    onChange={({ currentTarget: { value } }) =>
                        setWish(value === shown ? null : value)
                    }
                >
                    {Object.entries(BOARD_GROUPS).map(([label, boards]) => (
                        <optgroup key={label} label={label}>
                            {boards.map(formatBoard).map((name) => (
                                <option key={name}>{name}</option>
                            ))}
                        </optgroup>
                    ))}
                </select>
            </label>
            {strong && (
                <p class="aside">
                    <b class={strong}>{NAMES[strong]}</b> has the longer lines, so it takes a
                    handicap to make this board fair.
                </p>
            )}
            <Notice failure={failure} />
        </>
    );
}

export function Handicap({ state, update }: StateProps) {
    const position = current(state.matrix);
    const { setWish, failure, isBusy } = useWish(
        `${formatPosition(position)} ${state.handicap}`,
        async (_, signal) => ({ handicap: await tables.margin(position, signal) }),
        update,
    );
    return (
        <>
            <Field
                label="Handicap: points for Columns"
                value={String(state.handicap)}
                onCommit={(text) => update({ handicap: parseHandicap(text || "0") })}
                shortcut="Make it even"
                isBusy={isBusy}
                onShortcut={() => setWish("even")}
            />
            <Notice failure={failure} />
        </>
    );
}
