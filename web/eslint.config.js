import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  hooks.configs["recommended-latest"],
  {
    files: ["src/**"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: "Users' text stays text.",
        },
      ],
    },
  },
];
