// Tables from a folder on disk: the only part of the reader that needs Node. A file is open only
// while it is being read, so callers have nothing to close.

import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { missing, readFailed } from "./errors.js";
import { type Folder } from "./source.js";

export function diskFolder(folder: string): Folder {
    return async (name) => {
        const path = join(folder, name);
        const refuse = (error: unknown): never => {
            const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
            throw isMissing ? missing(name) : readFailed(name, error);
        };
        const { size } = await stat(path).catch(refuse);
        return {
            size,
            read: (start, end) =>
                buffer(createReadStream(path, { start, end: end - 1 })).catch(refuse),
        };
    };
}
