// The page's tables lie beside it, so the whole folder can be served from any path.

import { httpFolder } from "../reader/http.js";
import { Tables } from "../reader/tables.js";

export const tables = new Tables(httpFolder(new URL("tables/", document.baseURI)));
