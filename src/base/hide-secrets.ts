// What `Options.hideSecrets` does. A secret that is in no tree can be in no plan, graph or report that is made from it.
import type { AstNode } from "./ast.js";
import { isSecret } from "./secret-names.js";
import { mayHoldSecret } from "./secret-spans.js";
import { maskedText, maskSecrets, mentionsSecrets, starsFor } from "./secrets.js";
import type { Source } from "./source.js";
import type { ClientCommand, Statement } from "./statement.js";
import { walk } from "./walk.js";

/** A secret variable stands for itself, as one without a value does. It keeps the quotes that its value has. */
export function hiddenValue(value: string, reference: string): string {
  const quote = /^(['"])[^]*\1$/.exec(value)?.[1] ?? "";
  return quote + reference + quote;
}

/** What a column is compared with is data: masking it would change what the statement means. */
const COMPARISONS = new Set(["EQUAL", "EQUAL_NS", "NOTEQUAL"]);
const QUOTED = /^(['"])([^]*)\1$/;

function maskedLiteral(node: AstNode<string>, parent: AstNode<string>, source: Source): string {
  const { text, start, end } = node;
  const [, quote = "", inside = text] = QUOTED.exec(text) ?? [];
  const [key, value] = parent.children;
  if (parent.type === "TOK_TABLEPROPERTY" && node === value && isSecret(key.text, inside)) {
    return quote + starsFor(inside) + quote;
  }
  if (COMPARISONS.has(parent.type) || source.text.slice(start, end) !== text) return maskSecrets(text);
  return quote + maskedText(source).slice(start + quote.length, end - quote.length) + quote;
}

/** Masks the strings of a tree that was just built, in place. `WORD` is an argument of one of Pig's shell commands. */
export function hideSecretsInTree(
  root: AstNode<string>,
  { source, start, end, substitutions }: Pick<Statement, "source" | "start" | "end" | "substitutions">,
): void {
  const maySpellOne = substitutions.length > 0 ? mentionsSecrets(source) : maskedText(source) !== source.text;
  const isSuspect =
    (maySpellOne && mayHoldSecret(source.text.slice(start, end))) ||
    substitutions.some(({ value }) => value && mayHoldSecret(value));
  if (isSuspect) maskStrings(root, source);
}

/** The same, without a look at the text first: a macro's statements have none of their own. */
export function maskStrings(root: AstNode<string>, source: Source): void {
  walk(root, (node, parent) => {
    if (!parent || node.children.length > 0 || (node.type !== "WORD" && !QUOTED.test(node.text))) return;
    const masked = maskedLiteral(node, parent, source);
    if (masked === node.text) return;
    // Only a run would tell the placeholders' values, so they stay.
    let text = "";
    const parts = (node.parts ?? [node.text]).map((part) => {
      const piece = typeof part === "string" ? masked.slice(text.length, text.length + part.length) : part;
      text += typeof piece === "string" ? piece : piece.text;
      return piece;
    });
    Object.assign(node, node.parts ? { text, parts } : { text });
  });
}

export function withoutSecrets(command: ClientCommand): ClientCommand {
  switch (command.name) {
    case "set": {
      const { key = "", value } = command;
      if (value === undefined) return command;
      const masked = isSecret(key, value) ? starsFor(value) : maskSecrets(value);
      return masked === value ? command : { ...command, value: masked };
    }
    case "reset":
      return command;
    case "add":
    case "list":
    case "delete":
      return { ...command, paths: command.paths.map(maskSecrets) };
    case "source":
      return { ...command, path: maskSecrets(command.path) };
    default:
      return { ...command, text: maskSecrets(`!${command.text}`).slice(1) };
  }
}
