import js from "@eslint/js";
import parser from "@typescript-eslint/parser";
import es from "eslint-plugin-es-x";
import members from "./member-rules.js";

// As docs/limits.md states them.
const OLDEST = { safari_ios: "15.4", safari: "15.4", chrome: "108", firefox: "121" };
// What some of those lack. A script asks before it uses one, and does without.
const OPTIONAL = ["vibrate"];
const LOOKBEHIND = String.raw`/\(\?<[=!]/`;

export default [
  { ignores: ["static/games/vendor/"] },
  js.configs.recommended,
  es.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { parser, parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    linterOptions: { noInlineConfig: true },
    plugins: { members },
    rules: {
      "members/known": "error",
      "members/supported": ["error", OLDEST, OPTIONAL],
      // Safari 15.4 has all of ES2022's syntax but these, and findLast from ES2023.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-top-level-await": "error",
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      "no-restricted-syntax": [
        "error",
        {
          selector: `TemplateElement[value.raw=${LOOKBEHIND}], Literal[value=${LOOKBEHIND}]`,
          message: "Safari before 16.4 has no lookbehind, even in a pattern that is built from parts.",
        },
      ],
      "no-undef": "off", // tsc knows the globals.
      "array-callback-return": "error",
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-self-compare": "error",
      "no-template-curly-in-string": "error",
      "no-throw-literal": "error",
      "no-useless-assignment": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
