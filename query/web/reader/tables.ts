// A folder of tables, seen as margins and Grundy values. A file is opened when it is first needed.

import { unlessAborted } from "./abort.js";
import { Cache } from "./cache.js";
import { MtbError, badInput } from "./errors.js";
import { GRUNDY_VALUES, type Identity, MARGINS, usualDirectoryEnd } from "./header.js";
import { range } from "./lists.js";
import { formatBoard } from "./notation.js";
import { type Board, type Move, type Position, cellOf, play, plyOf } from "./position.js";
import { indexOf, plyCount } from "./indexing.js";
import { type Search } from "./search/search.js";
import { type Folder } from "./source.js";
import { Table } from "./table.js";

export interface TablesOptions {
    /** From "mtb-reader/search". It answers for the plies that have no table. */
    readonly search?: Search;
    /** The last ply that is stored, or -1. With `search`, a folder over HTTP requires it. */
    readonly lastPly?: (board: Board) => number;
}

export class Tables {
    readonly #folder: Folder;
    readonly #options: TablesOptions;
    readonly #opened = new Cache<string, Table>();
    readonly #stored = new Cache<string, boolean>();

    constructor(folder: Folder, options: TablesOptions = {}) {
        if (folder.needsLastPly && options.search && !options.lastPly)
            throw badInput(
                "Give lastPly, to say which plies the server has: over HTTP, a wrong address looks like a missing table.",
            );
        this.#folder = folder;
        this.#options = options;
    }

    /** The first player's score minus the second's under perfect play, whoever is to move. */
    margin(position: Position, signal?: AbortSignal): Promise<number> {
        return this.#margin(position, signal);
    }

    /** The margin after a move. A search shares its work between the moves of one position. */
    async marginAfter(position: Position, move: Move, signal?: AbortSignal): Promise<number> {
        return this.#margin(play(position, move), signal, cellOf(position, move));
    }

    async #margin(position: Position, signal?: AbortSignal, lastCell?: number): Promise<number> {
        signal?.throwIfAborted();
        const index = indexOf(position);
        const search = await this.searchFor(position, plyOf(position), signal);
        return (
            search?.margin(position, signal, lastCell) ??
            unlessAborted(signal, () => this.#value(ply(position, plyOf(position)), index))
        );
    }

    /** The search, if it is what answers for that ply. */
    async searchFor(
        board: Board,
        number: number,
        signal?: AbortSignal,
    ): Promise<Search | undefined> {
        const { search, lastPly } = this.#options;
        if (!search || number > lastPlyWorthReading(board)) return search;
        const isStored = lastPly
            ? number <= lastPly(board)
            : await unlessAborted(signal, () => this.#exists(ply(board, number)));
        return isStored ? undefined : search;
    }

    /** The Grundy value of one stone at each distance from the last pile, from 0 to count − 1. */
    async grundyValues(count: number): Promise<number[]> {
        const table = await this.stoneTable();
        if (count > table.header.count)
            throw new MtbError(
                "missing",
                `${table.name} serves up to ${table.header.count} piles.`,
            );
        return Promise.all(range(count).map((distance) => this.#value(STONES, distance)));
    }

    plyTable(board: Board, number: number): Promise<Table> {
        return this.#open(ply(board, number));
    }

    stoneTable(): Promise<Table> {
        return this.#open(STONES);
    }

    #exists(identity: Identity): Promise<boolean> {
        return this.#stored.get(fileName(identity), () =>
            this.#open(identity).then(
                () => true,
                (error: unknown) => {
                    if (error instanceof MtbError && error.code === "missing") return false;
                    throw error;
                },
            ),
        );
    }

    /** A file that was replaced looks damaged, if some of its parts are old. So it gets two tries. */
    async #value(identity: Identity, index: number, isLastTry = false): Promise<number> {
        const name = fileName(identity);
        const opening = this.#open(identity);
        try {
            return await (await opening).value(index);
        } catch (error) {
            // Its source may be holding the bad bytes, so the next probe opens the file afresh.
            this.#opened.forget(name, opening);
            if (isLastTry || !(error instanceof MtbError) || error.code !== "damaged") throw error;
            return this.#value(identity, index, true);
        }
    }

    #open(expected: Identity): Promise<Table> {
        const name = fileName(expected);
        return this.#opened.get(name, async () => {
            const count = expected.kind === MARGINS ? plyCount(expected, expected.ply) : 0;
            const table = await Table.open(
                name,
                await this.#folder(name, usualDirectoryEnd(expected, count)),
            );
            const found = describe(table.header);
            if (found !== describe(expected))
                throw new MtbError("wrong_table", `${name} is the wrong table: it holds ${found}.`);
            return table;
        });
    }
}

/** On a large board, later plies are quicker to search than to read. */
function lastPlyWorthReading({ rows, columns }: Board): number {
    const cells = rows * columns;
    return cells < 12 ? cells : Math.max(5, cells - 9);
}

const STONES: Identity = { kind: GRUNDY_VALUES, rows: 0, columns: 0, ply: 0 };

function ply({ rows, columns }: Board, number: number): Identity {
    return { kind: MARGINS, rows, columns, ply: number };
}

function fileName(identity: Identity): string {
    if (identity.kind === GRUNDY_VALUES) return "stones.mtb";
    return `${formatBoard(identity)}/ply-${String(identity.ply).padStart(2, "0")}.mtb`;
}

function describe(identity: Identity): string {
    if (identity.kind === GRUNDY_VALUES) return "the stone game";
    return `ply ${identity.ply} of ${formatBoard(identity)}`;
}
