// A form over the page. Nothing in it takes effect until it is submitted.

import { type ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Failure } from "./answer.js";
import { Button, TryAgain } from "./controls.js";
import { showGame } from "./focus.js";
import { type State, type StateProps } from "./state.js";

/** `change` is what Start would do, and is undefined while the form is refused, or is waiting. */
export function Dialog(
    props: StateProps & {
        title: string;
        change: Partial<State> | undefined;
        isWaiting?: boolean;
        failure?: Failure;
        children: ComponentChildren;
    },
) {
    const { change, isWaiting, failure } = props;
    const dialog = useRef<HTMLDialogElement>(null);
    const [isPressed, setPressed] = useState(false);
    useLayoutEffect(() => dialog.current?.showModal(), []);
    useLayoutEffect(() => {
        if (!isPressed || isWaiting) return;
        setPressed(false);
        if (!change) return;
        props.update(change);
        showGame();
    });
    const submit = (event: Event) => {
        event.preventDefault();
        setPressed(true);
    };
    return (
        <dialog
            ref={dialog}
            aria-label={props.title}
            onClose={() => props.amend({ open: undefined })}
        >
            <form class="card" onSubmit={submit} onInputCapture={() => setPressed(false)}>
                <h2>{props.title}</h2>
                {props.children}
                <div class="submit">
                    {failure ? (
                        <TryAgain failure={failure} />
                    ) : (
                        isWaiting && <p>Waiting for this board’s table…</p>
                    )}
                    <Button action={() => dialog.current?.close()}>Cancel</Button>
                    <button class="go" aria-disabled={!change && !isWaiting}>
                        {isPressed && !failure ? "Starting…" : "Start"}
                    </button>
                </div>
            </form>
        </dialog>
    );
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
