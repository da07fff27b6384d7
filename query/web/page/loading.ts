// Whether a table is being opened. That takes seconds on a host that sends each file whole.

import { useLayoutEffect, useState } from "preact/hooks";
import { type Folder } from "../reader/source.js";

let opening = 0;
let onChange: ((isLoading: boolean) => void) | undefined;

function count(more: number): void {
    opening += more;
    onChange?.(opening > 0);
}

export function watched(folder: Folder): Folder {
    return (...file) => {
        count(1);
        return folder(...file).finally(() => count(-1));
    };
}

/** For one component. */
export function useIsLoading(): boolean {
    const [isLoading, setLoading] = useState(opening > 0);
    useLayoutEffect(() => {
        onChange = setLoading;
        setLoading(opening > 0);
    }, []);
    return isLoading;
}
