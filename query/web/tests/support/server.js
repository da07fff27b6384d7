// The built site on loopback, served as `make serve` does, with a log and ways to misbehave.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { SITE } from "./build.js";

/** A path in `overrides` is answered by its handler instead; one that ends in "?" takes any query. The server ends with the test. */
export async function serve(t, { folder = SITE, ranges = true, overrides = {} } = {}) {
    const files = sirv(folder, { gzip: true, dev: true });
    const requests = [];
    const sockets = [];
    const server = createServer((request, response) => {
        requests.push({ url: request.url, range: request.headers.range });
        if (!ranges) delete request.headers.range;
        (overrides[request.url] ?? overrides[request.url.replace(/\?.*/, "?")] ?? files)(
            request,
            response,
        );
    });
    server.on("connection", (socket) => sockets.push(socket));
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => {
        server.close();
        server.closeAllConnections();
    });
    return {
        url: `http://127.0.0.1:${server.address().port}/`,
        requests,
        /** Headers included. */
        bytesSent: () => sockets.reduce((total, socket) => total + socket.bytesWritten, 0),
    };
}

export function answerWith(status, body, headers) {
    return (_, response) => response.writeHead(status, headers).end(body);
}

/** Ranges of a file, which a browser may keep for an hour. */
export function cacheable(bytes) {
    return (request, response) => {
        const [start, last] = request.headers.range.match(/\d+/g).map(Number);
        response.writeHead(206, {
            "Content-Range": `bytes ${start}-${last}/${bytes.length}`,
            "Content-Length": last + 1 - start,
            "Cache-Control": "max-age=3600",
            ETag: `"${bytes.length}"`,
        });
        response.end(bytes.subarray(start, last + 1));
    };
}

export function siteFile(path, folder = SITE) {
    return readFileSync(join(folder, path));
}
