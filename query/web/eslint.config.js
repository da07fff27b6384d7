// The source gets the rules that need types; the tests and build scripts, plain JavaScript, the rest.

import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
    js.configs.recommended,
    {
        files: ["**/*.js"],
        // The browser's globals are for the functions that tests run inside the page.
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
    },
    {
        files: ["**/*.{ts,tsx}"],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
            "@typescript-eslint/no-confusing-void-expression": [
                "error",
                { ignoreArrowShorthand: true },
            ],
        },
    },
);
