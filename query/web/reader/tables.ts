// A folder of tables, seen as margins and Grundy values. A file is opened when it is first needed.

import { Cache } from "./cache.js";
import { MtbError } from "./errors.js";
import { GRUNDY_VALUES, type Identity, MARGINS } from "./header.js";
import { range } from "./lists.js";
import { formatBoard } from "./notation.js";
import { type Board, type Position, plyOf } from "./position.js";
import { indexOf } from "./indexing.js";
import { type Folder } from "./source.js";
import { Table } from "./table.js";

export class Tables {
    readonly #folder: Folder;
    readonly #opened = new Cache<string, Table>();

    constructor(folder: Folder) {
        this.#folder = folder;
    }

    /** The first player's score minus the second's under perfect play, whoever is to move. */
    async margin(position: Position): Promise<number> {
        const index = indexOf(position);
        const table = await this.plyTable(position, plyOf(position));
        return this.#value(table, index);
    }

    /** The Grundy value of one stone at each distance from the last pile, from 0 to count − 1. */
    async grundyValues(count: number): Promise<number[]> {
        const table = await this.stoneTable();
        if (count > table.header.count)
            throw new MtbError(
                "missing",
                `${table.name} serves up to ${table.header.count} piles.`,
            );
        return Promise.all(range(count).map((distance) => this.#value(table, distance)));
    }

    plyTable({ rows, columns }: Board, ply: number): Promise<Table> {
        const name = `${formatBoard({ rows, columns })}/ply-${String(ply).padStart(2, "0")}.mtb`;
        return this.#open(name, { kind: MARGINS, rows, columns, ply });
    }

    stoneTable(): Promise<Table> {
        return this.#open("stones.mtb", { kind: GRUNDY_VALUES, rows: 0, columns: 0, ply: 0 });
    }

    async #value(table: Table, index: number): Promise<number> {
        try {
            return await table.value(index);
        } catch (error) {
            // Its source may be holding the bad bytes, so the next probe opens the file afresh.
            this.#opened.forget(table.name);
            throw error;
        }
    }

    #open(name: string, expected: Identity): Promise<Table> {
        return this.#opened.get(name, async () => {
            const table = await Table.open(name, await this.#folder(name));
            const found = describe(table.header);
            if (found !== describe(expected))
                throw new MtbError("wrong_table", `${name} is the wrong table: it holds ${found}.`);
            return table;
        });
    }
}

function describe(identity: Identity): string {
    if (identity.kind === GRUNDY_VALUES) return "the stone game";
    return `ply ${identity.ply} of ${formatBoard(identity)}`;
}
