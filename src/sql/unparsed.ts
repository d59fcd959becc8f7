/** What the tokens of a statement tell, when it has a syntax error and so no tree. */
import type { AstNode, NodeType } from "../base/ast.js";
import type { Options } from "../base/options.js";
import { PLACEHOLDER_MASK } from "../base/placeholder.js";
import type { Statement } from "../base/statement.js";
import { nameOf } from "./lower/text.js";
import { syntaxSettings } from "./syntax-settings.js";
import { lexAll } from "./syntax-tree/lex.js";

/** With the variables filled in. A placeholder is a bare mask. */
function tokensOf(
  { source, start, end, substitutions }: Statement<string>,
  options: Options,
  most?: number,
): AstNode[] {
  let text = "";
  let copied = start;
  for (const substitution of substitutions) {
    text += source.text.slice(copied, substitution.start) + (substitution.value ?? PLACEHOLDER_MASK);
    copied = substitution.end;
  }
  return lexAll(text + source.text.slice(copied, end), syntaxSettings(options).lexerVariant).leaves(most);
}

function isWord(token: AstNode | undefined): token is AstNode {
  return token !== undefined && (token.type.endsWith("Identifier") || token.type.startsWith("KW_"));
}

/** The parts of the table's name that starts at a token, or after the IF [NOT] EXISTS that does. */
function nameAt(tokens: readonly AstNode[], start: number): string[] {
  let at = start;
  if (tokens[at]?.type === "KW_IF") at += tokens[at + 1]?.type === "KW_NOT" ? 3 : 2;
  const parts: string[] = [];
  for (; isWord(tokens[at]); at += 2) {
    parts.push(...nameOf(tokens[at]).split("."));
    if (tokens[at + 1]?.type !== "DOT") break;
  }
  return parts;
}

/** As in CREATE OR REPLACE GLOBAL TEMPORARY VIEW. */
const MOST_WORDS_BEFORE_KIND = 5;
/** With IF NOT EXISTS, and a name of many parts. */
const MOST_TOKENS_TO_NAME = 30;

/** A variable may hold the word, or a part of it. */
const MAY_START_WITH_CREATE = /^[c\W]/i;

/** The name of the table or view that a CREATE was to make, unless a placeholder is in it. */
export function createdName(statement: Statement<string>, options: Options): string[] | undefined {
  if (!MAY_START_WITH_CREATE.test(statement.text)) return undefined;
  const tokens = tokensOf(statement, options, MOST_TOKENS_TO_NAME);
  if (tokens[0]?.type !== "KW_CREATE") return undefined;
  const kind = tokens.findIndex(({ type }) => type === "KW_TABLE" || type === "KW_VIEW");
  const parts = kind > 0 && kind <= MOST_WORDS_BEFORE_KIND ? nameAt(tokens, kind + 1) : [];
  return parts.length === 0 || parts.some((part) => part.includes(PLACEHOLDER_MASK)) ? undefined : parts;
}

const BEFORE_TARGET = new Set<NodeType>(["KW_INTO", "KW_TABLE", "KW_OVERWRITE", "KW_UPDATE"]);

/** The bare names of the tables that a statement may have been meant to change. A placeholder's is undefined. */
export function writtenNames(statement: Statement<string>, options: Options): (string | undefined)[] {
  const tokens = tokensOf(statement, options);
  return tokens.flatMap(({ type }, index) => {
    const isDelete = type === "KW_FROM" && tokens[index - 1]?.type === "KW_DELETE";
    const isLast = BEFORE_TARGET.has(type) && tokens[index + 1]?.type !== "KW_TABLE";
    const names = isDelete || isLast ? nameAt(tokens, index + 1).slice(-1) : [];
    return names.map((name) => (name.includes(PLACEHOLDER_MASK) ? undefined : name));
  });
}
