import type { IdentifierContext } from "../../../generated/HiveParser.js";
import type { AstNode, NodeType } from "../../base/ast.js";
import { reject } from "../../syntax/rejection.js";
import { MAX_LENGTH } from "../../types/groups.js";
import type { AstBuilder, VisitorMethods } from "./ast-builder.js";
import { node, placeholder } from "./nodes.js";

const SIMPLE_TYPES: Partial<Record<NodeType, NodeType>> = {
  KW_TINYINT: "TOK_TINYINT",
  KW_SMALLINT: "TOK_SMALLINT",
  KW_INT: "TOK_INT",
  KW_BIGINT: "TOK_BIGINT",
  KW_BOOLEAN: "TOK_BOOLEAN",
  KW_FLOAT: "TOK_FLOAT",
  KW_REAL: "TOK_FLOAT",
  KW_DOUBLE: "TOK_DOUBLE",
  KW_DECIMAL: "TOK_DECIMAL",
  KW_STRING: "TOK_STRING",
  KW_CHAR: "TOK_CHAR",
  KW_VARCHAR: "TOK_VARCHAR",
  KW_BINARY: "TOK_BINARY",
  KW_DATE: "TOK_DATE",
  KW_DATETIME: "TOK_DATETIME",
  KW_TIMESTAMP: "TOK_TIMESTAMP",
  KW_TIMESTAMPLOCALTZ: "TOK_TIMESTAMPLOCALTZ",
};

export const COMPLEX_TYPES = new Set<NodeType>(["TOK_LIST", "TOK_MAP", "TOK_STRUCT", "TOK_UNIONTYPE"]);

/** The name of a column that is being declared. */
export function declaredName(builder: AstBuilder, ctx: IdentifierContext): AstNode {
  const name = builder.name(ctx);
  if (name !== ctx && /[.:]/.test(name.text)) reject(name, "A column's name cannot hold `.` or `:`");
  return name;
}

export const typeMethods = {
  visitSimpleType(ctx) {
    const { type } = ctx._name!;
    // Spark's CHAR and VARCHAR have no longest length, and are strings to every expression.
    const longest = type === "KW_CHAR" ? MAX_LENGTH.char : type === "KW_VARCHAR" ? MAX_LENGTH.varchar : Infinity;
    if (this.settings.spark && Number(ctx._sizes[0]?.text) > longest) return node("TOK_STRING", ctx, []);
    return node(ctx._zone ? "TOK_TIMESTAMPLOCALTZ" : SIMPLE_TYPES[type]!, ctx, ctx._sizes);
  },

  visitArrayType(ctx) {
    return node("TOK_LIST", ctx, [this.visit(ctx._element)]);
  },

  visitMapType(ctx) {
    const key = this.visit(ctx._key);
    if (COMPLEX_TYPES.has(key.type) && !this.settings.spark) reject(key, "A map's key must have a primitive type");
    return node("TOK_MAP", ctx, [key, this.visit(ctx._element)]);
  },

  visitStructType(ctx) {
    return node("TOK_STRUCT", ctx, [node("TOK_TABCOLLIST", ctx, this.all(ctx._fields))]);
  },

  visitUnionType(ctx) {
    return node("TOK_UNIONTYPE", ctx, [node("TOK_COLTYPELIST", ctx, this.all(ctx._members))]);
  },

  visitUnknownType(ctx) {
    return placeholder(ctx._unknown!);
  },

  visitStructField(ctx) {
    return this.tree("TOK_TABCOL", ctx, [ctx._name, ctx._type, ctx._comment]);
  },

  visitTypedColumn(ctx) {
    return this.tree("TOK_TABCOL", ctx, [declaredName(this, ctx._name!), ctx._type, ctx._comment]);
  },

  visitTypedColumnList(ctx) {
    return node("TOK_TABCOLLIST", ctx, this.all(ctx._columns));
  },
} satisfies VisitorMethods;
