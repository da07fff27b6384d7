// Stops a wait. The work that was waited for goes on, since other calls may share it.

/** Node warns of more than ten listeners on a signal, so all its waits share one. */
const waits = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

function waitsOn(signal: AbortSignal) {
    let rejects = waits.get(signal);
    if (!rejects) {
        const added = (rejects = new Set());
        waits.set(signal, added);
        signal.addEventListener("abort", () => added.forEach((reject) => reject(signal.reason)));
    }
    return rejects;
}

/** Rejects with the signal's reason as soon as there is one. */
export function unlessAborted<T>(signal: AbortSignal | undefined, work: () => Promise<T>) {
    if (!signal) return work();
    return new Promise<T>((resolve, reject) => {
        signal.throwIfAborted();
        const rejects = waitsOn(signal).add(reject);
        void work()
            .then(resolve, reject)
            .finally(() => rejects.delete(reject));
    });
}
