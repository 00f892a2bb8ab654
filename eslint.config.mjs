import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import { importX } from "eslint-plugin-import-x";
import globals from "globals";

const FOUNDRY_GLOBALS = [
  "_del", "_replace", "canvas", "ChatMessage", "CONFIG", "CONST", "foundry", "game", "Hooks", "PIXI", "Roll",
  "TokenDocument", "ui",
];

// The module's folders, lowest first. Each imports only from itself and from those of earlier rows.
const LAYERS = [["core"], ["systems"], ["link"], ["actions"], ["drawing"], ["modules"], ["ui"]];
const folder = (name) => `foundry-module/scripts/${name}`;
const zones = LAYERS.slice(0, -1).flatMap((layer, row) => layer.map((name) => ({
  target: folder(name),
  from: LAYERS.slice(row).flat().filter((other) => other !== name).map(folder),
  message: `Imports go one way: ${LAYERS.map((names) => names.join(", ")).join(" ← ")}.`,
})));
zones.push({ target: folder("ui"), from: folder("drawing"), message: "ui may not import drawing." });

export default [
  { ignores: [".venv/", "dist/", "foundry-module/scripts/core/catalogue.mjs"] },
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
  {
    files: ["foundry-module/**"],
    plugins: { "import-x": importX },
    rules: {
      "import-x/no-cycle": "error",
      "import-x/no-restricted-paths": ["error", { basePath: import.meta.dirname, zones }],
    },
  },
  { files: ["*.mjs", "benchmarks/**", "scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
];
