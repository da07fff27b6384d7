// A form over the page. Nothing in it takes effect until it is submitted.

import { type ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls.js";
import { showGame } from "./focus.js";
import { type State, type StateProps } from "./state.js";

/** `change` is what submitting would do, and is undefined while the form is not ready. */
export function Dialog(
    props: StateProps & {
        title: string;
        submit: string;
        change: Partial<State> | undefined;
        children: ComponentChildren;
    },
) {
    const dialog = useRef<HTMLDialogElement>(null);
    useLayoutEffect(() => dialog.current?.showModal(), []);
    const submit = (event: Event) => {
        event.preventDefault();
        if (!props.change) return;
        props.update(props.change);
        showGame();
    };
    return (
        <dialog
            ref={dialog}
            aria-label={props.title}
            onClose={() => props.amend({ open: undefined })}
        >
            <form class="card" onSubmit={submit}>
                <h2>{props.title}</h2>
                {props.children}
                <div class="submit">
                    <Button action={() => dialog.current?.close()}>Cancel</Button>
                    <button class="go" aria-disabled={!props.change}>
                        {props.submit}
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
