const { recommended } = require("../../build/lint-tools/node_modules/@eslint/js").configs;

module.exports = [
  recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the browser's names, and checks this.
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      eqeqeq: "error",
      "prefer-const": "error",
      "no-eval": "error",
      "max-lines": ["error", 200],
      "max-lines-per-function": ["error", 50],
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(
        (property) => ({ property, message: "Players' text must stay text; use dom.js." }))],
    },
  },
];
