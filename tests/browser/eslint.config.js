import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    // A page's scripts share one scope, so the type checker finds the names that are missing.
    files: ["web/**"],
    rules: { "no-undef": "off" },
  },
  {
    files: ["web/**"],
    ignores: ["web/lesson/pictures/**"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
