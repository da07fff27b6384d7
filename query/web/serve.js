// Serves a folder on loopback, with ranges and ready-made .gz files: node serve.js FOLDER PORT

import { createServer } from "node:http";
import sirv from "sirv";

const [folder, port] = process.argv.slice(2);
// `dev` looks for files at each request, so a rebuild shows without a restart.
const server = createServer(sirv(folder, { gzip: true, dev: true }));

server.on("error", (error) => {
    console.error(`${error.message}. Choose another port with make serve PORT=N.`);
    process.exitCode = 1;
});
server.listen(Number(port), "127.0.0.1", () =>
    console.log(`Serving http://127.0.0.1:${server.address().port}/ until Ctrl-C.`),
);
