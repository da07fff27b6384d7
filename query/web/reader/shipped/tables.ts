// The tables that the package carries. Each is read only when it is needed.

import { MtbError, missing, readFailed } from "../errors.js";
import { formatBoard } from "../notation.js";
import { type Search } from "../search/search.js";
import { type Source } from "../source.js";
import { Tables } from "../tables.js";
import { FILES } from "./files.js";

const LOST = "A bundler may have left mtb-reader's tables/ behind: copy it beside the bundle.";

export function shippedTables(
    open: (url: URL, name: string, directoryEnd?: number) => Promise<Source>,
    search: Search,
): Tables {
    const names = Object.keys(FILES);
    const folder = async (name: string, directoryEnd?: number) => {
        const locate = FILES[name];
        if (!locate) throw missing(name);
        try {
            return await open(locate(), name, directoryEnd);
        } catch (error) {
            if (!(error instanceof MtbError)) throw readFailed(name, error);
            throw error.code === "missing"
                ? new MtbError("missing", `${name} is missing. ${LOST}`)
                : error;
        }
    };
    return new Tables(folder, {
        search,
        lastPly: (board) =>
            names.filter((name) => name.startsWith(`${formatBoard(board)}/`)).length - 1,
    });
}
