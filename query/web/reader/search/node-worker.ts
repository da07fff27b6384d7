import { parentPort } from "node:worker_threads";
import { serveQuestions } from "./engine.js";

parentPort?.on(
    "message",
    serveQuestions((finding) => parentPort?.postMessage(finding)),
);
