import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["page/pkg", "package/dist", "package/ts/wasm", "target"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/*"], languageOptions: { globals: globals.node } },
];
