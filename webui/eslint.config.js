import js from "@eslint/js";
import globals from "globals";
import layers from "./layers.js";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { page: { rules: { layers } } },
    rules: {
      "page/layers": "error",
      eqeqeq: "error",
      "no-multi-assign": "error",
      "prefer-const": "error",
      "max-lines": ["error", 300],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment"].map((property) => ({
          property,
          message: "Build elements with h(). Only the daemon's rendered Markdown is inserted as HTML.",
        })),
      ],
    },
  },
];
