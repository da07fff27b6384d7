// Tables from a folder on disk: the only part of the reader that needs Node. A file is open only
// while it is being read, so callers have nothing to close.

import { createReadStream, existsSync, readdirSync, realpathSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { MtbError, missing, readFailed } from "./errors.js";
import { type Folder, type Source } from "./source.js";

function refusal(name: string, error: unknown): MtbError {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" || code === "ENOTDIR" ? missing(name) : readFailed(name, error);
}

/** The folder is resolved at once, and must hold tables. */
export function diskFolder(folder: string): Folder {
    let path: string, entries: string[];
    try {
        path = realpathSync(folder);
        entries = readdirSync(path);
    } catch (error) {
        throw refusal(`The folder ${folder}`, error);
    }
    if (!entries.some((entry) => /^(\dx\d|stones\.mtb)$/.test(entry)))
        throw new MtbError("missing", `${folder} holds no tables, such as 3x3/ply-00.mtb.`);
    return (name) =>
        diskFile(join(path, name), name).catch((error: unknown) => {
            throw existsSync(path) ? error : readFailed(name, `the folder ${folder} has gone`);
        });
}

export async function diskFile(path: string, name: string): Promise<Source> {
    const refuse = (error: unknown): never => {
        throw refusal(name, error);
    };
    const { size } = await stat(path).catch(refuse);
    return {
        size,
        read: (start, end) => buffer(createReadStream(path, { start, end: end - 1 })).catch(refuse),
    };
}
