// Whether any answer is on its way. On a slow link, that takes seconds.

import { useLayoutEffect, useState } from "preact/hooks";

let awaited = 0;
let onChange: ((isLoading: boolean) => void) | undefined;

function count(more: number): void {
    awaited += more;
    onChange?.(awaited > 0);
}

export function watched<T>(answer: Promise<T>): Promise<T> {
    count(1);
    return answer.finally(() => count(-1));
}

/** For one component. */
export function useIsLoading(): boolean {
    const [isLoading, setLoading] = useState(awaited > 0);
    useLayoutEffect(() => {
        onChange = setLoading;
        setLoading(awaited > 0);
    }, []);
    return isLoading;
}
