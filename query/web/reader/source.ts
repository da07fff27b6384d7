// The reader never knows where bytes come from. A web server and a disk are built in, and anything
// else that can give a slice of a file will do.

export interface Source {
    readonly size: number;
    /** The bytes from `start` up to, but not including, `end`. Both lie within the file. */
    read(start: number, end: number): Promise<Uint8Array>;
}

/**
 * Opens a file by its name in a folder of tables, such as `3x3/ply-04.mtb`. Its header and directory
 * are likely to end at `directoryEnd`, which a folder with slow reads can fetch at once.
 */
export interface Folder {
    (name: string, directoryEnd?: number): Promise<Source>;
    /** It cannot tell a table that is missing from a mistake, such as a wrong address. */
    readonly needsLastPly?: boolean;
}

export function bytesSource(bytes: Uint8Array): Source {
    return {
        size: bytes.length,
        read: (start, end) => Promise.resolve(bytes.subarray(start, end)),
    };
}
