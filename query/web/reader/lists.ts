// Small things that arrays lack.

/** 0, 1, …, length − 1. */
export function range(length: number): number[] {
    return Array.from({ length }, (_, i) => i);
}

export function sum(values: readonly number[]): number {
    return values.reduce((total, value) => total + value, 0);
}

export function product(values: readonly number[]): number {
    return values.reduce((total, value) => total * value, 1);
}

/** The item at an index that the caller knows to exist. A slip is an error, never a NaN. */
export function item<T>(list: ArrayLike<T>, index: number): T {
    const found = list[index];
    if (found === undefined) throw new RangeError(`No item ${index} among ${list.length}.`);
    return found;
}

/** One item at random. The list must not be empty. */
export function anyOf<T>(list: readonly T[]): T {
    return item(list, Math.floor(Math.random() * list.length));
}

/** The first of the items that rate highest. The list must not be empty. */
export function highest<T>(list: readonly T[], rate: (item: T) => number): T {
    return list.reduce((best, next) => (rate(next) > rate(best) ? next : best));
}
