// IDENTIFIER(...) gives a name as a string. What is not constant in it becomes a placeholder, as an unbound variable does.
import type { AstNode, Span } from "../../../base/ast.js";
import type { Placeholder, TextPart } from "../../../base/placeholder.js";
import { noted } from "../../../syntax/masked-nodes.js";
import { reject } from "../../../syntax/rejection.js";
import { sparkStringOf, unquote } from "../../lower/text.js";
import { calleeOf, columnReference, isCall, operandsOfCall } from "../../tree/expression.js";
import type { VisitorMethods } from "../ast-builder.js";
import { leaf } from "../nodes.js";
import { columnPath } from "./expressions.js";

const NAME_PIECE = /`(?:[^`]|``)*`|[^.`]+|\./g;

function placeholderFor(name: string): Placeholder {
  return { kind: "variable", text: `\${${name.toLowerCase()}}` };
}

/** The pieces of a string expression: literal text, and placeholders for the rest. */
export function textPartsOf(value: AstNode): TextPart[] {
  const parts: TextPart[] = [];
  const pending = [value];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const column = columnReference(next);
    if (next.type === "StringLiteral") parts.push(sparkStringOf(next));
    else if (next.type === "TOK_STRINGLITERALSEQUENCE") parts.push(next.children.map(sparkStringOf).join(""));
    else if (next.type === "TOK_PARAMETER") parts.push(placeholderFor(next.text));
    else if (column) parts.push(placeholderFor(column.name.text));
    else if (!isCall(next) || calleeOf(next).text.toLowerCase() !== "concat") parts.push(placeholderFor("identifier"));
    else for (const operand of operandsOfCall(next).reverse()) pending.push(operand);
  }
  return parts;
}

/** An identifier that is spelled in pieces. */
export function spelledName(parts: readonly TextPart[], at: Span): AstNode {
  const name = leaf("Identifier", parts.map((part) => (typeof part === "string" ? part : part.text)).join(""), at);
  return parts.every((part) => typeof part === "string") ? name : noted({ ...name, parts });
}

/** Cuts the text of a name at its dots. */
export function dottedName(parts: readonly TextPart[]): TextPart[][] {
  const names: TextPart[][] = [[]];
  for (const part of parts) {
    for (const piece of typeof part === "string" ? (part.match(NAME_PIECE) ?? []) : [part]) {
      if (piece === ".") names.push([]);
      else names[names.length - 1].push(typeof piece === "string" ? unquote(piece.trim()) : piece);
    }
  }
  return names;
}

export function joinedByDots(names: readonly (readonly TextPart[])[]): TextPart[] {
  return names.flatMap((name, index) => (index === 0 ? name : [".", ...name]));
}

/** The children of a TOK_TABNAME. Everything before the table's own name is its database, but for Spark's default catalog. */
export function tableNameFrom(names: readonly (readonly TextPart[])[], at: Span): AstNode[] {
  const table = spelledName(names[names.length - 1], at);
  const inDefaultCatalog = names.length > 2 && spelledName(names[0], at).text.toLowerCase() === "spark_catalog";
  const database = names.slice(inDefaultCatalog ? 1 : 0, -1);
  return database.length > 0 ? [spelledName(joinedByDots(database), at), table] : [table];
}

/** The names that the argument of an IDENTIFIER clause stands for. */
export function identifiedNames(value: AstNode): TextPart[][] {
  if (value.type === "Number") reject(value, "IDENTIFIER takes a string");
  const parts = textPartsOf(value);
  const [text] = parts;
  if (parts.length === 1 && typeof text === "string" && /^[\w.]+\s+\w[\w.\s]*$/.test(text))
    reject(value, "This string is not a name", "put a name with a blank in backticks");
  const names = dottedName(parts);
  if (names.some((name) => name.every((piece) => piece === ""))) reject(value, "This string is not a name");
  return names;
}

export const identifierClauseMethods = {
  /** One name, with its dots. */
  visitIdentifierClause(ctx) {
    return spelledName(joinedByDots(identifiedNames(this.visit(ctx._name))), ctx);
  },

  /** A column, or a function's name before its arguments. */
  visitIdentifiedValue(ctx) {
    const { _name: name, _call: call } = ctx;
    if (!call) return columnPath(identifiedNames(this.visit(name!._name)).map((parts) => spelledName(parts, ctx)));
    const items = this.all(call._items);
    const isStar = items.length === 1 && items[0].type === "TOK_ALLCOLREF" && items[0].children.length === 0;
    const type = call._distinct ? "TOK_FUNCTIONDI" : isStar ? "TOK_FUNCTIONSTAR" : "TOK_FUNCTION";
    return this.tree(type, ctx, [name, type === "TOK_FUNCTIONSTAR" ? [] : items, call._window]);
  },
} satisfies VisitorMethods;
