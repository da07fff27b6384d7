// "mtb-reader/shipped" in a browser.

import { httpFile } from "./http.js";
import { createSearch } from "./search/browser.js";
import { shippedTables } from "./shipped/tables.js";
import { type Tables } from "./tables.js";

let tables: Tables | undefined;

/** The package's own tables, with the search. It is always the same object. */
export function shipped(): Tables {
    return (tables ??= shippedTables(httpFile, createSearch()));
}
