import { serveQuestions } from "./engine.js";

const listener = serveQuestions((finding) => postMessage(finding));
addEventListener("message", (event) => listener(event.data));
