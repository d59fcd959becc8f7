import type { AstNode } from "../../base/ast.js";
import { NONE } from "../../base/collections.js";
import { dotted, interned, LONGEST_KNOWN_NAME, MOST_KNOWN_NAMES } from "../../base/names.js";
import { isTemplated, uniformSpelling } from "../../base/placeholder.js";

/** An identifier without its quotes, in the case that it was written in. */
export function unquote(text: string): string {
  const quote = text[0];
  if (text.length < 2 || (quote !== "`" && quote !== '"') || !text.endsWith(quote)) return text;
  return text.slice(1, -1).replaceAll(quote + quote, quote);
}

/** A name is looked up several times, and each is quicker with one string for all its mentions. */
const knownNames = new Map<string, string>();

function learnName(text: string): string {
  const name = unquote(text).toLowerCase();
  if (text.length > LONGEST_KNOWN_NAME) return name;
  if (knownNames.size >= MOST_KNOWN_NAMES) knownNames.clear();
  const known = interned(name);
  knownNames.set(text === name ? known : interned(text), known);
  return known;
}

/** An identifier as Hive compares it: unquoted and in lower case. */
export function nameOf(identifier: AstNode): string {
  const { text, parts, keepsCase } = identifier;
  if (!parts && !keepsCase) return knownNames.get(text) ?? learnName(text);
  let spelling = parts ? "" : text;
  for (const part of parts ?? NONE) spelling += typeof part === "string" ? part : uniformSpelling(part);
  return keepsCase ? unquote(spelling) : unquote(spelling).toLowerCase();
}

/** The parts of a TOK_TABNAME: `[table]`, `[db, table]` or `[db, table, branch]`. `` `db.t` `` has two. */
export function tableNameParts(name: AstNode): string[] {
  if (name.children.length > 1) return name.children.map(nameOf);
  const identifier = name.children.at(0) ?? name;
  const only = nameOf(identifier);
  return only.includes(".") && !isTemplated(identifier) ? only.split(".") : [only];
}

/** `db.table` for the parts of a name, with the current database filled in. */
export function qualifiedName(parts: readonly string[], database: string): string {
  return parts.length === 1 ? dotted(database, parts[0]) : dotted(parts[0], parts[1]);
}

const ESCAPE = /\\(?:u([0-9a-fA-F]{4})|([01][0-7]{2})|([^]))/g;

/** LIKE needs the backslash before `%` and `_`, so Hive keeps it. */
const ESCAPED: Readonly<Record<string, string>> = {
  0: "\0",
  b: "\b",
  n: "\n",
  r: "\r",
  t: "\t",
  Z: "\x1a",
  "%": "\\%",
  _: "\\_",
};

const QUOTED_PIECE = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"/g;

/** The value of a string token. Adjacent pieces are joined, so `'it''s'` is `its`. */
export function unescapeString(node: Pick<AstNode, "text" | "parts">): string {
  const token = node.text;
  // A placeholder may stand for the whole string, quotes and all.
  if (token[0] !== "'" && token[0] !== '"') return token;
  if (token.indexOf(token[0], 1) === token.length - 1) return unescapePiece(token.slice(1, -1));
  // A template may reuse the quote of the string around it.
  if (isTemplated(node)) return unescapePiece(token.slice(1, -1));
  return token.replace(QUOTED_PIECE, (piece) => unescapePiece(piece.slice(1, -1)));
}

function unescapePiece(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPE, (_, hex?: string, octal?: string, character?: string) => {
    if (character !== undefined) return ESCAPED[character] ?? character;
    return String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal!, 8));
  });
}

/** The value of a StringLiteral or TOK_STRINGLITERALSEQUENCE; of any other node, its text. */
export function stringOf(node: AstNode): string {
  if (node.type === "TOK_STRINGLITERALSEQUENCE") return node.children.map(stringOf).join("");
  return node.type === "StringLiteral" ? unescapeString(node) : node.text;
}

/** Whether the value that `stringOf` gives holds a placeholder. */
export function isTemplatedString(node: AstNode): boolean {
  return isTemplated(node) || node.children.some(isTemplated);
}

/** The value of a string token in Spark, where `r'..'` has no escapes and `''` is a quote. */
export function sparkStringOf({ text, parts }: AstNode): string {
  if (/^r/i.test(text)) return text.slice(2, -1);
  const [quote] = text;
  const inner = text.slice(1, -1).replace(/\\[^]|''|""/g, (pair) => (pair[0] === quote ? `\\${quote}` : pair));
  return unescapeString({ text: quote + inner + text.at(-1), parts });
}
