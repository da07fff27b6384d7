// Caching the promise, not its result, lets probes that arrive together share one read.

export class Cache<Key, Value> {
    /** A Map keeps its keys in order of insertion, so the first is the least recently used. */
    readonly #entries = new Map<Key, Promise<Value>>();

    constructor(readonly capacity = Infinity) {}

    get(key: Key, load: () => Promise<Value>): Promise<Value> {
        const entry = this.#entries.get(key) ?? this.#start(key, load);
        this.#entries.delete(key);
        this.#entries.set(key, entry);
        for (const oldest of this.#entries.keys()) {
            if (this.#entries.size <= this.capacity) break;
            this.#entries.delete(oldest);
        }
        return entry;
    }

    /** A newer entry under that key stays. */
    forget(key: Key, entry: Promise<Value>): void {
        if (this.#entries.get(key) === entry) this.#entries.delete(key);
    }

    #start(key: Key, load: () => Promise<Value>): Promise<Value> {
        const entry = load();
        // A failure is forgotten, so that asking again works once the network is back.
        entry.catch(() => this.forget(key, entry));
        return entry;
    }
}
