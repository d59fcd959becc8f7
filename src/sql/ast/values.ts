import type {
  AccessContext,
  BinaryContext,
  ParenthesizedContext,
  ValueContext,
} from "../../../generated/HiveParser.js";
import type { AstNode, NodeType, Span } from "../../base/ast.js";
import type { AstBuilder, VisitorMethods } from "./ast-builder.js";
import { reject } from "../../syntax/rejection.js";
import { foldChain } from "./chains.js";
import { call, leaf, marker, node, operation, rooted, spanning } from "./nodes.js";
import { continueQuery } from "./set-operations.js";
import { stringLiteral } from "./spark/expressions.js";
import { TOKEN_NUMBERS } from "./token-numbers.js";

const EXTRACTED_BY: Partial<Record<NodeType, string>> = { KW_WEEK: "weekofyear" };

const unitName = (unit: AstNode): string => unit.type.slice("KW_".length).toLowerCase();

/** In Hive a run of prefix operators nests inside out, and only the last one has the operand: `- ~a` is `(~ - a)`. */
export function prefixed(builder: AstBuilder, operators: readonly AstNode[], operand: AstNode, at: Span): AstNode {
  if (builder.settings.spark)
    return operators.reduceRight((inner, operator) => rooted(operator, spanning(operator, at), [inner]), operand);
  let earlier: AstNode[] = [];
  for (const operator of operators.slice(0, -1)) earlier = [rooted(operator, spanning(at, operator), earlier)];
  return rooted(operators.at(-1)!, at, [...earlier, operand]);
}

/** In the lists where a value may be left to its default, the bare word DEFAULT is no column. */
export function orDefault(item: AstNode): AstNode {
  if (item.type !== "TOK_TABLE_OR_COL" || item.end - item.start !== "default".length) return item;
  if (item.children[0].text.toLowerCase() !== "default") return item;
  return node("TOK_TABLE_OR_COL", item, [marker("TOK_DEFAULT_VALUE", item)]);
}

/** The query, if the list is nothing but a subquery. */
export function scalarSubquery(items: readonly AstNode[]): AstNode | undefined {
  const [item] = items;
  const isScalar = items.length === 1 && item.type === "TOK_SUBQUERY_EXPR" && item.children[0].children.length === 0;
  return isScalar ? item.children[1] : undefined;
}

export function parenthesizedItems(builder: AstBuilder, ctx: ParenthesizedContext): AstNode[] {
  const items = builder.all(ctx._items);
  if (!ctx._rest && !ctx._leading) return builder.settings.spark ? items : items.map(orDefault);
  const subquery = (query: AstNode): AstNode[] => [
    node("TOK_SUBQUERY_EXPR", ctx, [marker("TOK_SUBQUERY_OP", ctx), query]),
  ];
  if (!ctx._rest) return subquery(builder.visit(ctx._leading));
  const first = ctx._first ? builder.visit(ctx._first) : scalarSubquery(items);
  if (!first) reject(ctx._rest, "Expected `)`: only a query can be continued here");
  return subquery(continueQuery(builder, first, ctx._rest));
}

export function tokenNumber(type: AstNode): AstNode {
  return leaf("NumberLiteral", String(TOKEN_NUMBERS[type.type]), type);
}

/** Spark's `<<`, `>>` and `>>>` are lexed as single brackets, which also close types. */
function shiftFunction({ _operator: first, _shift: rest }: BinaryContext): string {
  if (rest.at(-1)!.end - first!.start > rest.length + 1)
    reject(rest[0], `Unexpected \`${rest[0].text}\`; expected a value`);
  return first!.type === "LESSTHAN" ? "shiftleft" : rest.length === 1 ? "shiftright" : "shiftrightunsigned";
}

function accessed(builder: AstBuilder, left: AstNode, ctx: AccessContext): AstNode {
  const operator = ctx._operator!;
  if (ctx._key) return call("variant_get", ctx, [left, stringLiteral(`$[${ctx._key.text}]`, ctx._key)]);
  const part = ctx._name ? builder.name(ctx._name) : builder.visit(ctx._index ?? ctx._type);
  if (ctx._type) return node(operator.type === "DOUBLE_COLON" ? "TOK_FUNCTION" : "TOK_TRY_CAST", ctx, [part, left]);
  if (operator.type === "COLON") return call("variant_get", ctx, [left, stringLiteral(`$.${part.text}`, part)]);
  if (operator.type === "KW_COLLATE") return call("collate", ctx, [left, stringLiteral(part.text, part)]);
  return operation(operator, ctx, [left, part]);
}

function combined(builder: AstBuilder, left: AstNode, ctx: BinaryContext): AstNode {
  const operator = ctx._operator!;
  const operands = [left, builder.visit(ctx._right)];
  if (ctx._shift.length > 0) return call(shiftFunction(ctx), ctx, operands);
  return operator.type === "CONCATENATE" ? call("concat", ctx, operands) : operation(operator, ctx, operands);
}

export const valueMethods = {
  visitColumnValue(ctx) {
    const name = this.name(ctx._name);
    return node("TOK_TABLE_OR_COL", name, [name]);
  },

  visitParenthesizedValue(ctx) {
    const items = parenthesizedItems(this, ctx._list!);
    return items.length === 1 ? items[0] : call("struct", ctx, items);
  },

  visitCastCall(ctx) {
    const operand = this.visit(ctx._operand);
    const type = this.visit(ctx._type);
    if (!ctx._format) return node("TOK_FUNCTION", ctx, [type, operand]);
    const length = type.children.slice(0, 1).map((first) => leaf(first.type, first.text, first));
    return call("cast_format", ctx, [tokenNumber(type), operand, ctx._format, ...length]);
  },

  visitCaseValue(ctx) {
    const children = ctx._subject ? [ctx._keyword!, this.visit(ctx._subject)] : [ctx._branches[0]._keyword!];
    for (const branch of ctx._branches) children.push(this.visit(branch._when), this.visit(branch._then));
    if (ctx._otherwise) children.push(this.visit(ctx._otherwise));
    return node("TOK_FUNCTION", ctx, children);
  },

  visitExtractValue(ctx) {
    const field = ctx._field!._token!;
    return call(EXTRACTED_BY[field.type] ?? unitName(field), ctx, [this.visit(ctx._source)]);
  },

  visitFloorValue(ctx) {
    const field = ctx._field?._token;
    if (field?.type === "KW_DAYOFWEEK") reject(field, "FLOOR cannot round to a day of the week");
    return call(field ? `floor_${unitName(field)}` : "floor", ctx, [this.visit(ctx._source)]);
  },

  visitAccess(ctx) {
    return foldChain(this, ctx, accessed);
  },

  visitUnary(ctx) {
    const operators: AstNode[] = [];
    let operand: ValueContext = ctx;
    for (; operand.rule === "unary"; operand = operand._operand!) operators.push(operand._operator!);
    return prefixed(this, operators, this.visit(operand), ctx);
  },

  visitBinary(ctx) {
    return foldChain(this, ctx, combined);
  },
} satisfies VisitorMethods;
