import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import globals from "globals";

const FOUNDRY_GLOBALS = [
  "_del", "_replace", "canvas", "ChatMessage", "CONFIG", "CONST", "foundry", "game", "Hooks", "PIXI", "Roll",
  "TokenDocument", "ui",
];

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  stylistic.configs.customize({
    indent: 2, quotes: "double", semi: true, braceStyle: "1tbs", arrowParens: true, quoteProps: "as-needed",
  }),
  {
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(FOUNDRY_GLOBALS.map((name) => [name, "readonly"])) },
    },
    rules: {
      "@stylistic/list-style": "off",
      "@stylistic/max-len": ["error", { code: 120 }],
      eqeqeq: "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["*.mjs", "benchmarks/**", "scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
];
