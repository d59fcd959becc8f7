import type { AstNode } from "../../base/ast.js";
import { reject } from "../../syntax/rejection.js";
import type { VisitorMethods } from "./ast-builder.js";
import { leaf } from "./nodes.js";

const REGEX_NAME = /^`[\w+*?.()[\]{}^|$!\uE000-]+`$/;

function unquote(token: AstNode): AstNode {
  const quote = token.text[0];
  const name = token.text.slice(1, -1).replaceAll(quote + quote, quote);
  if (name === "") reject(token, "A quoted name cannot be empty");
  return leaf("Identifier", name, token);
}

/** The `a` of Spark's `IDENTIFIER('a')`. */
function nameInString(clause: string): string {
  return clause.replace(/^[^'"]*['"]`?|`?['"][^'"]*$/g, "");
}

export const identifierMethods = {
  visitIdentifier(ctx) {
    const token = ctx._token ?? ctx._relaxed!._token!;
    if (token.type === "NAME_IN_STRING") return leaf("Identifier", nameInString(token.text), token);
    if (token.type !== "QuotedIdentifier") return leaf("Identifier", token.text, token);
    if (this.settings.quoting !== "none") return unquote(token);
    // Backticks then mark a regular expression, and stay in the tree.
    if (REGEX_NAME.test(token.text)) return leaf("Identifier", token.text, token);
    return reject(
      token,
      `${token.text} is not a name or a column pattern`,
      "with hive.support.quoted.identifiers=none, backticks hold only letters, digits and regex symbols",
    );
  },

  visitFunctionIdentifier(ctx) {
    const name = this.nodes([ctx._self, ctx._second, ctx._third])
      .map(({ text }) => text)
      .join(".");
    return leaf("Identifier", ctx._third ? name.replace(/^spark_catalog\./i, "") : name, ctx);
  },

  visitFunctionName(ctx) {
    return leaf("Identifier", ctx._keyword!.text, ctx);
  },
} satisfies VisitorMethods;
