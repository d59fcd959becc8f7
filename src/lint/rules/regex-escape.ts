import type { AstNode } from "../../base/ast.js";
import { nameOf, stringOf } from "../../sql/lower/text.js";
import { rightOf } from "../../sql/tree/children.js";
import { argumentAt, calleeOf, operandsOfCall } from "../../sql/tree/expression.js";
import type { BuiltInRule, LintContext } from "../rule.js";

/** The functions whose second argument is a regular expression. So is the third of `str_to_map`. */
const TAKES_PATTERN = /^(?:regexp(?:_\w+)?|rlike|split|str_to_map)$/;

/** The characters whose meaning a backslash changes, outside brackets and inside them. */
const NEEDS_BACKSLASH = { outside: /[dDsSwWbBpP.|()[{*+?^$]/, inside: /[dDsSwWpP[\]]/ };

/** The first character of a string token that loses its backslash before the regular expression is compiled. */
function lostEscape(token: string): string | undefined {
  let inBrackets = false;
  let escaped = false;
  for (const [, backslash, character] of token.matchAll(/(\\)?([^])/g)) {
    if (escaped) escaped = false;
    else if (character === "\\") escaped = true;
    else if (backslash && NEEDS_BACKSLASH[inBrackets ? "inside" : "outside"].test(character)) return character;
    else if (character === "[" || character === "]") inBrackets = character === "[";
  }
  return undefined;
}

function checkPattern(pattern: AstNode | undefined, context: LintContext): void {
  // Spark's raw strings begin with a letter, and keep their backslashes.
  if (pattern?.type !== "StringLiteral" || !/^['"].*\\/s.test(pattern.text)) return;
  const character = lostEscape(pattern.text);
  if (!character) return;
  const seen = character === "b" ? "a backspace" : `\`${character}\``;
  context.report(pattern, `the string drops the backslash of \`\\${character}\`, so the pattern has ${seen}`, {
    hint: `write \\\\${character}`,
  });
}

const SPECIAL = /[.|$^*+?()[{]/;

/** Cannot be compiled, or matches between all characters. */
const NEVER_MEANT = /^(?:[|*+?]+|[([{)])$/;

/** Whether a delimiter such as `|`, `|#|` or `@^@` is meant as plain text, and does not match that text. */
function isPlainDelimiter(text: string): boolean {
  if (NEVER_MEANT.test(text) || /^[.|$^*+?]+$/.test(text)) return true;
  if (/[\w([]/.test(text)) return false;
  const alternatives = text.split("|");
  return alternatives.length > 1 ? alternatives.includes("") || new Set(alternatives).size === 1 : /[$^]/.test(text);
}

/** Replacing every character is meant when it masks them, but not when it drops them or puts in a separator. */
function isPlainSearch(text: string, replacement: AstNode | undefined): boolean {
  if (text !== ".") return NEVER_MEANT.test(text);
  return replacement?.type === "StringLiteral" && /^[-,_/ ]?$/.test(stringOf(replacement));
}

function checkPlainText(pattern: AstNode, isPlain: (text: string) => boolean, context: LintContext): void {
  if (pattern.type !== "StringLiteral" || pattern.text.includes("\\") || !SPECIAL.test(pattern.text)) return;
  const text = stringOf(pattern);
  if (!isPlain(text)) return;
  context.report(pattern, `this is a regular expression, in which \`${text}\` does not stand for itself`, {
    hint: `write '${text.replace(/[.|$^*+?()[{]/g, "\\\\$&")}'`,
  });
}

export const regexEscape: BuiltInRule = {
  id: "regex-escape",
  summary: "`'\\d'` with one backslash, or a split at `'|'` or `'.'`",
  reason: `A string drops a backslash that it has no use for, so the pattern \`'\\d'\` matches the letter d. The delimiters
    of \`split\` and \`str_to_map\` are regular expressions too: \`'|'\` splits at every character, and \`regexp_replace(x, '.', '')\` removes them all.`,
  dialects: ["hive", "spark"],
  example: {
    wrong: "SELECT regexp_extract(url, 'id=(\\d+)', 1), split(tags, '|') FROM visits;",
    right: "SELECT regexp_extract(url, 'id=(\\\\d+)', 1), split(tags, '\\\\|') FROM visits;",
  },

  node: {
    KW_RLIKE: (match, context) => checkPattern(rightOf(match), context),
    KW_REGEXP: (match, context) => checkPattern(rightOf(match), context),
    TOK_TABLEPROPERTY({ children: [key, value] }, context) {
      if (key && stringOf(key) === "input.regex") checkPattern(value, context);
    },
    TOK_FUNCTION(call, context) {
      if (argumentAt(call, 1)?.type !== "StringLiteral") return;
      const name = nameOf(calleeOf(call));
      if (!TAKES_PATTERN.test(name)) return;
      const replacement = argumentAt(call, 2);
      for (const pattern of operandsOfCall(call).slice(1, name === "str_to_map" ? 3 : 2)) {
        checkPattern(pattern, context);
        if (name === "regexp_replace") checkPlainText(pattern, (text) => isPlainSearch(text, replacement), context);
        else if (name === "split" || name === "str_to_map") checkPlainText(pattern, isPlainDelimiter, context);
      }
    },
  },
};
