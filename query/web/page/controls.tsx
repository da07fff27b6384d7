// The controls that both games use. A button that cannot act is marked, not disabled, because a
// disabled button would drop the keyboard's focus.

import { type ButtonHTMLAttributes } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { type Failure, messageOf } from "./answer.js";
import { type State } from "./state.js";
import { type Timeline, neighbours, past } from "./timeline.js";
import { isComputerTurn, isComputerWaiting } from "./turns.js";

interface ButtonProps extends Omit<ButtonHTMLAttributes, "onClick"> {
    readonly action: (() => void) | false | undefined;
    /** Ignores the second half of a double click, which would land on whatever took its place. */
    readonly once?: boolean;
}

export function Button({ action, once, ...rest }: ButtonProps) {
    const onClick = ({ detail: clicks }: MouseEvent) => {
        if (action && !(once && clicks > 1)) action();
    };
    return <button type="button" aria-disabled={!action} onClick={onClick} {...rest} />;
}

export function Choice<Key extends string>(props: {
    label: string;
    options: Record<Key, string>;
    value: Key;
    onChange: (value: Key) => void;
}) {
    const name = useId();
    return (
        <fieldset class="choice">
            <legend>{props.label}</legend>
            <div>
                {(Object.keys(props.options) as Key[]).map((key) => (
                    <label key={key}>
                        <input
                            type="radio"
                            name={name}
                            checked={key === props.value}
                            onChange={() => props.onChange(key)}
                        />
                        {props.options[key]}
                    </label>
                ))}
            </div>
        </fieldset>
    );
}

/**
 * A line of text that takes effect on Enter or on leaving it, and a button that fills it in. If
 * `onCommit` throws, it says why.
 */
export function Field(props: {
    label: string;
    value: string;
    onCommit: (text: string) => void;
    shortcut: string;
    onShortcut: () => void;
    isBusy?: boolean;
}) {
    const id = useId();
    const [draft, setDraft] = useState<{ text: string; refusal?: string }>();
    useLayoutEffect(() => setDraft(undefined), [props.value]);

    const commit = (text: string) => {
        try {
            props.onCommit(text.trim());
            setDraft(undefined);
        } catch (error) {
            setDraft({ text, refusal: messageOf(error) });
        }
    };
    const fillIn = () => {
        setDraft(undefined);
        props.onShortcut();
    };
    return (
        <div class="field">
            <label for={id}>{props.label}</label>
            <div>
                <input
                    id={id}
                    value={draft?.text ?? props.value}
                    autocomplete="off"
                    aria-invalid={draft?.refusal !== undefined}
                    onInput={(event) => setDraft({ text: event.currentTarget.value })}
                    onChange={(event) => commit(event.currentTarget.value)}
                />
                <Button action={fillIn} aria-busy={props.isBusy}>
                    {props.shortcut}
                </Button>
                {draft?.refusal && <p role="alert">{draft.refusal}</p>}
            </div>
        </div>
    );
}

export function Notice({ failure }: { failure: Failure | undefined }) {
    if (!failure) return null;
    return (
        <div class="notice">
            <p role="alert">{failure.message}</p>
            <Button action={failure.retry}>Try again</Button>
        </div>
    );
}

export function Toolbar<T>(props: {
    state: State;
    timeline: Timeline<T>;
    fresh: Timeline<T>;
    onChange: (timeline: Timeline<T>, paused: boolean) => void;
}) {
    const { state, timeline, onChange } = props;
    const { undo, redo } = neighbours(timeline, (step) => isComputerTurn(state, step));
    return (
        <div class="toolbar">
            <Button action={undo && (() => onChange(undo, true))}>Undo</Button>
            <Button action={redo && (() => onChange(redo, true))}>Redo</Button>
            <Button action={() => onChange(props.fresh, false)}>New game</Button>
            {isComputerWaiting(state) && (
                <Button
                    class="go"
                    action={() => onChange({ ...timeline, positions: past(timeline) }, false)}
                >
                    Let the computer move
                </Button>
            )}
        </div>
    );
}
