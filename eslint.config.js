import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["generated/", "dist/", "**/target/", "test/bench/peers/.*/"] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/consistent-type-imports": "error",
      "@typescript-eslint/no-import-type-side-effects": "error",
      // The grammar guarantees children and labels that the type system cannot see.
      "@typescript-eslint/no-non-null-assertion": "off",
    },
  },
  {
    files: ["src/**", "grammar/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["src/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ObjectExpression:has(> SpreadElement) > Property[kind!='init']",
          message: "The build would call this accessor at once: see build/spreads.ts.",
        },
        {
          selector: ":function :function[generator=true]",
          message:
            "V8 makes a hidden class for each inner generator, which keeps all that it can see alive: move it out.",
        },
      ],
    },
  },
  {
    files: ["src/**"],
    ignores: ["src/cli/**"],
    rules: { "no-restricted-globals": ["error", "process", "Buffer", "require"], "no-console": "error" },
  },
);
