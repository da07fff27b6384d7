// "mtb-reader/shipped" in Node.

import { fileURLToPath } from "node:url";
import { diskFile } from "./disk.js";
import { createSearch } from "./search/node.js";
import { shippedTables } from "./shipped/tables.js";
import { type Tables } from "./tables.js";

let tables: Tables | undefined;

/** The package's own tables, with the search. It is always the same object. */
export function shipped(): Tables {
    return (tables ??= shippedTables(
        (url, name) => diskFile(fileURLToPath(url), name),
        createSearch(),
    ));
}
