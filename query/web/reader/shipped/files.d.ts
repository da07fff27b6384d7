// build.js writes this module from the folder of tables, with each URL spelled out for bundlers.

/** By the file's name, such as `3x3/ply-04.mtb`. */
export declare const FILES: Record<string, (() => URL) | undefined>;
