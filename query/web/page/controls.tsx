// The controls that both games use. A button that cannot act is marked, not disabled, because a
// disabled button would drop the keyboard's focus.

import { type ButtonHTMLAttributes, type ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { type Failure, messageOf } from "./answer.js";
import { type Timeline, neighbours } from "./timeline.js";

interface ButtonProps extends Omit<ButtonHTMLAttributes, "onClick"> {
    readonly action: (() => void) | false | undefined;
}

export function Button({ action, ...rest }: ButtonProps) {
    return <button type="button" aria-disabled={!action} onClick={action || undefined} {...rest} />;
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

/** A line of text that takes effect on Enter or on leaving it. If `onCommit` throws, it says why. */
export function Field(props: {
    label: string;
    value: string;
    onCommit: (text: string) => void;
    children: ComponentChildren;
}) {
    const id = useId();
    const [text, setText] = useState(props.value);
    const [refusal, setRefusal] = useState("");
    useLayoutEffect(() => {
        setText(props.value);
        setRefusal("");
    }, [props.value]);

    const commit = () => {
        try {
            props.onCommit(text.trim());
            setRefusal("");
        } catch (error) {
            setRefusal(messageOf(error));
        }
    };
    return (
        <div class="field">
            <label for={id}>{props.label}</label>
            <div>
                <input
                    id={id}
                    value={text}
                    autocomplete="off"
                    aria-invalid={refusal !== ""}
                    onInput={(event) => setText(event.currentTarget.value)}
                    onChange={commit}
                />
                {props.children}
            </div>
            {refusal && <p role="alert">{refusal}</p>}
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
    timeline: Timeline<T>;
    isComputerTurn: (step: number) => boolean;
    fresh: Timeline<T>;
    onChange: (timeline: Timeline<T>) => void;
}) {
    const { undo, redo } = neighbours(props.timeline, props.isComputerTurn);
    return (
        <div class="toolbar">
            <Button action={undo && (() => props.onChange(undo))}>Undo</Button>
            <Button action={redo && (() => props.onChange(redo))}>Redo</Button>
            <Button action={() => props.onChange(props.fresh)}>New game</Button>
        </div>
    );
}
