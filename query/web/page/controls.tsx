// The controls that both games use. A button that cannot act is marked, not disabled, because a
// disabled button would drop the keyboard's focus.

import { type ButtonHTMLAttributes, type ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { type Failure } from "./answer.js";
import { type State } from "./state.js";
import { type Timeline } from "./timeline.js";
import { neighbours } from "./turns.js";

type Action = (() => void) | false | undefined;

export function Button({
    action,
    ...rest
}: Omit<ButtonHTMLAttributes, "onClick"> & { action: Action }) {
    return (
        <button
            type="button"
            aria-disabled={!action}
            onClick={() => action && action()}
            {...rest}
        />
    );
}

/** Some text. Under it is how the text is read as it stands, or why it cannot be. */
export function Field(props: {
    label: string;
    text: string;
    reading: string;
    refusal: string | undefined;
    onInput: (text: string) => void;
    onCommit?: () => void;
    /** For a text of several lines. */
    lines?: { rows: number; placeholder: string };
    /** A button that fills it in. */
    children?: ComponentChildren;
}) {
    const id = useId();
    const control = {
        id,
        value: props.text,
        autocomplete: "off",
        "aria-invalid": props.refusal !== undefined,
        "aria-describedby": `${id}-note`,
        onInput: (event: { currentTarget: { value: string } }) =>
            props.onInput(event.currentTarget.value),
        onChange: props.onCommit,
    };
    return (
        <div class="field">
            <label for={id}>{props.label}</label>
            <div>
                {props.lines ? (
                    <textarea {...control} {...props.lines} spellcheck={false} />
                ) : (
                    <input {...control} />
                )}
                {props.children}
            </div>
            <p id={`${id}-note`} role={props.refusal ? "alert" : undefined}>
                {props.refusal ?? props.reading}
            </p>
        </div>
    );
}

export function TryAgain({ failure }: { failure: Failure }) {
    return (
        <p class="failure">
            <span role="alert">{failure.message}</span>
            <Button action={failure.retry}>Try again</Button>
        </p>
    );
}

/** Above a game: how it stands, and the one thing that the visitor may need next. It keeps its room. */
export function Headline(props: {
    title: string;
    detail: string;
    news?: string;
    failure?: Failure;
    offer?: { label: string; action: () => void } | false;
}) {
    const { failure } = props;
    const offer = failure ? { label: "Try again", action: failure.retry } : props.offer;
    return (
        <div class="headline">
            <p role="status">
                <strong>{props.title}</strong>{" "}
                <span>
                    <span role={failure && "alert"}>{failure?.message ?? props.detail}</span>
                    {props.news && <em> {props.news}</em>}
                </span>
            </p>
            {offer && <Button action={offer.action}>{offer.label}</Button>}
        </div>
    );
}

/** Below a game: Undo, Redo, and the view's own buttons. */
export function Toolbar<T>(props: {
    state: State;
    timeline: Timeline<T>;
    onChange: (timeline: Timeline<T>) => void;
    children: ComponentChildren;
}) {
    const { state, timeline, onChange } = props;
    const { undo, redo } = neighbours(timeline, state);
    return (
        <div class="toolbar">
            <Button action={undo && (() => onChange(undo))}>Undo</Button>
            <Button action={redo && (() => onChange(redo))}>Redo</Button>
            {props.children}
        </div>
    );
}
