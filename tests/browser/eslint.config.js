import js from "@eslint/js";
import globals from "globals";

const WORKER = "web/playground/worker.js";

export default [
  js.configs.recommended,
  // The tests run in Node, and send some of their functions to the browser.
  {
    files: ["tests/browser/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ["web/**/*.js"], ignores: [WORKER], languageOptions: { globals: globals.browser } },
  { files: [WORKER], languageOptions: { globals: globals.worker } },
  {
    files: ["web/**/*.js"],
    rules: {
      // Modules share values only by importing them, never through the global object.
      "no-restricted-globals": ["error", "globalThis", "self", "window"],
      // No comment may switch the type checker off.
      "no-warning-comments": [
        "error",
        { terms: ["@ts-ignore", "@ts-expect-error", "@ts-nocheck"], location: "anywhere" },
      ],
    },
  },
];
