// Where the page starts.

import { render } from "preact";
import { App } from "./app.js";
import { keepFocus } from "./focus.js";
import { guardPresses } from "./presses.js";
import { allowTranslation } from "./translation.js";

const root = document.getElementById("app");
if (root) {
    root.replaceChildren();
    keepFocus(root);
    guardPresses();
    allowTranslation();
    render(<App />, root);
}
