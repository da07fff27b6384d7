// Hosts that do not honour ranges, each as a handler for one file.

import { constants, gunzipSync, gzipSync } from "node:zlib";

/** `answer` gives the status, the body and the headers for a range. With no range, the file comes. */
function host(answer) {
    return (bytes) => {
        const file = { bytes, zipped: gzipSync(bytes, { level: 1 }) };
        return (request, response) => {
            const [start, last] = request.headers.range?.match(/\d+/g).map(Number) ?? [];
            const [status, body, headers] = last ? answer(file, start, last + 1) : [200, bytes];
            response.writeHead(status, headers).end(body);
        };
    };
}

function cut(bytes, start, end, headers) {
    const body = bytes.subarray(start, end);
    const range = `bytes ${start}-${start + body.length - 1}/${bytes.length}`;
    return [206, body, { "Content-Range": range, ...headers }];
}

const GZIPPED = { "Content-Encoding": "gzip" };

export const HOSTS = {
    "sends ranges of a gzipped copy": host(({ zipped }, start, end) =>
        cut(zipped, start, end, GZIPPED),
    ),
    "unzips the ranges of a gzipped copy": host(({ zipped }, start, end) => {
        const [status, body, headers] = cut(zipped, start, end);
        const partly = { finishFlush: constants.Z_SYNC_FLUSH };
        return [status, start ? "" : gunzipSync(body, partly), headers];
    }),
    "gives the size of a gzipped copy": host(({ bytes, zipped }, start, end) => {
        const [status, body, headers] = cut(zipped, start, end);
        return [status, bytes.subarray(start, start + body.length), headers];
    }),
    "refuses every range": host(() => [416]),
    "hides Content-Range": host(({ bytes }, start, end) => [206, bytes.subarray(start, end)]),
    "sends a range as if it were the file": host(({ bytes }, start, end) => [
        200,
        bytes.subarray(start, end),
    ]),
    "honours only the first range": host(({ bytes }, start, end) =>
        start ? [200, bytes] : cut(bytes, start, end),
    ),
    "gzips all but the first range": host(({ bytes, zipped }, start, end) =>
        start ? cut(zipped, start, end, GZIPPED) : cut(bytes, start, end),
    ),
    "answers later ranges with the first": host(({ bytes }, start, end) =>
        cut(bytes, 0, end - start),
    ),
};

/** As sirv 2 does. */
export const refusesPastTheEnd = host(({ bytes }, start, end) =>
    end > bytes.length ? [416] : cut(bytes, start, end),
);
