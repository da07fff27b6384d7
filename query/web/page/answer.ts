// Answers arrive late, or not at all. Each is tied to the question that it answers, so a slow one can
// never be shown beside another position, and work on a question stops when the question goes.

import { useLayoutEffect, useState } from "preact/hooks";
import { MtbError } from "../reader/errors.js";
import { watched } from "./loading.js";
import { type Timeline, advance } from "./timeline.js";

export interface Answer<T> {
    /** Undefined until it arrives, and for good if it fails. */
    readonly value?: T;
    readonly failure?: Failure;
}

export interface Failure {
    readonly message: string;
    readonly retry: () => void;
}

/** The reader's own messages are for whoever hosts the page, so they go to the console. */
function explain(error: unknown): string {
    console.error(error);
    const { code, message = "" } = error instanceof MtbError ? error : {};
    if (message.includes("memory")) return "Memory ran out.";
    if (code === "no_webassembly")
        return "WebAssembly could not start. It may be switched off, as in Lockdown Mode.";
    return code?.endsWith("_failed")
        ? "The connection failed."
        : "The tables on this site could not be used.";
}

/** Tells every question that has failed to try again, since they often fail together. */
const retries = new EventTarget();
const retry = () => void retries.dispatchEvent(new Event("retry"));

/**
 * `question` must change whenever `ask` would answer differently. Null asks nothing. `ask` may
 * `report` the part that it has so far.
 */
export function useAnswer<T>(
    question: string | null,
    ask: (signal: AbortSignal, report: (part: T) => void) => Promise<T>,
): Answer<T> {
    const [attempt, setAttempt] = useState(0);
    const [last, setLast] = useState<{ key: string; answer: Answer<T> }>();
    const key = JSON.stringify([question, attempt]);

    useLayoutEffect(() => {
        if (question === null) return;
        const [wanted, working] = [new AbortController(), new AbortController()];
        const report = (value: T) => {
            if (!working.signal.aborted) setLast({ key, answer: { value } });
        };
        watched(ask(working.signal, report)).then(report, (error: unknown) => {
            if (working.signal.aborted) return;
            working.abort();
            setLast({ key, answer: { failure: { message: explain(error), retry } } });
            const again = () => setAttempt(attempt + 1);
            retries.addEventListener("retry", again, { signal: wanted.signal });
            addEventListener("online", again, { signal: wanted.signal });
        });
        return () => {
            wanted.abort();
            working.abort();
            setLast(undefined);
        };
    }, [key]);

    return last?.key === key ? last.answer : {};
}

/** Long enough to see one's own move before the reply. */
const PAUSE_MS = 350;

/** Makes the computer's move, once. If Redo holds one, that is played again, so the rest stays. */
export function useReply<T>(
    question: string | null,
    timeline: Timeline<T>,
    choose: (signal: AbortSignal) => Promise<T> | T,
    show: (timeline: Timeline<T>) => void,
): Failure | undefined {
    const { value, failure } = useAnswer(question, async (signal) => {
        const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
        return (
            await Promise.all([timeline.positions[timeline.at + 1] ?? choose(signal), pause])
        )[0];
    });
    useLayoutEffect(() => {
        if (value) show(advance(timeline, value));
    }, [value]);
    return failure;
}
