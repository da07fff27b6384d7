// Answers from the tables arrive late, or not at all. Each is tied to the question that it answers,
// so a slow one can never be shown beside another position.

import { useLayoutEffect, useState } from "preact/hooks";

export interface Answer<T> {
    /** Undefined until it arrives, and for good if it fails. */
    readonly value?: T;
    readonly failure?: Failure;
}

export interface Failure {
    readonly message: string;
    readonly retry: () => void;
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

/** `question` must change whenever `ask` would answer differently. Null asks nothing. */
export function useAnswer<T>(question: string | null, ask: () => Promise<T>): Answer<T> {
    const [attempt, setAttempt] = useState(0);
    const [last, setLast] = useState<{ key: string; answer: Answer<T> }>();
    const key = JSON.stringify([question, attempt]);

    useLayoutEffect(() => {
        if (question === null) return;
        let isWanted = true;
        const settle = (answer: Answer<T>) => {
            if (isWanted) setLast({ key, answer });
        };
        const retry = () => setAttempt(attempt + 1);
        ask().then(
            (value) => settle({ value }),
            (error: unknown) => settle({ failure: { message: messageOf(error), retry } }),
        );
        return () => {
            isWanted = false;
            setLast(undefined);
        };
    }, [key]);

    return last?.key === key ? last.answer : {};
}

/** Long enough to see one's own move before the reply. */
const PAUSE_MS = 350;

/** Chooses a move for the computer whenever `turn` names one, and makes it. */
export function useComputer<T>(
    turn: string | null,
    choose: () => Promise<T>,
    make: (move: T) => void,
) {
    const { value, failure } = useAnswer(turn, async () => {
        const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
        return (await Promise.all([choose(), pause]))[0];
    });
    useLayoutEffect(() => {
        if (value !== undefined) make(value);
    }, [value]);
    return failure;
}
