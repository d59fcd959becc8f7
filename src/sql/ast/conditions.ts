import type { EqualityContext, JunctionContext, RelationalTestContext } from "../../../generated/HiveParser.js";
import type { AstNode, NodeType, Span } from "../../base/ast.js";
import { concatenated } from "../../base/collections.js";
import type { AstBuilder, VisitorMethods } from "./ast-builder.js";
import { foldChain } from "./chains.js";
import { call, leaf, marker, node, operation, placeholder, rooted, wrap } from "./nodes.js";
import { parenthesizedItems, prefixed, scalarSubquery } from "./values.js";

const IS_TESTS: Partial<Record<NodeType, string>> = {
  KW_NULL: "null",
  KW_UNKNOWN: "null",
  KW_TRUE: "true",
  KW_FALSE: "false",
};

function subqueryTest(at: Span, operator: readonly AstNode[], query: AstNode, left: AstNode): AstNode {
  return node("TOK_SUBQUERY_EXPR", at, [node("TOK_SUBQUERY_OP", operator[0], operator), query, left]);
}

function affirmativeTest(builder: AstBuilder, ctx: RelationalTestContext, left: AstNode, at: Span): AstNode {
  const operator = ctx._operator!;
  const quantifier = ctx._quantifier;
  if (ctx._upper) {
    return call("between", at, [
      marker("KW_FALSE", operator),
      left,
      builder.visit(ctx._right),
      builder.visit(ctx._upper),
    ]);
  }
  if (ctx._escape) return rooted(operator, at, [left, builder.visit(ctx._right), ctx._escape]);
  if (ctx._right) return operation(operator, at, [left, builder.visit(ctx._right)]);
  if (ctx._list) {
    const items = parenthesizedItems(builder, ctx._list);
    const query = scalarSubquery(items);
    return query
      ? subqueryTest(at, [marker("KW_IN", operator)], query, left)
      : call("in", at, concatenated([left], items));
  }
  if (ctx._unknownList) {
    return call("in", at, [left, wrap("TOK_TABLE_OR_COL", placeholder(ctx._unknownList))]);
  }
  if (ctx._patterns) {
    const name = operator.text.toLowerCase() + (quantifier!.type === "KW_ALL" ? "all" : "any");
    return call(name, at, [left].concat(builder.all(ctx._patterns._cells)));
  }
  const scope = quantifier!.type === "KW_ANY" ? marker("KW_SOME", quantifier!) : quantifier!;
  return subqueryTest(at, [scope, operator], builder.visit(ctx._subquery), left);
}

function tested(builder: AstBuilder, left: AstNode, start: number, ctx: RelationalTestContext | undefined): AstNode {
  if (!ctx) return left;
  const at = { start, end: ctx.end };
  const test = affirmativeTest(builder, ctx, left, at);
  return ctx._not ? rooted(ctx._not, at, [test]) : test;
}

function equated(builder: AstBuilder, left: AstNode, start: number, ctx: EqualityContext): AstNode {
  const at = { start, end: ctx.end };
  const right = ctx._operand ?? ctx._exists!;
  const operands = [left, tested(builder, builder.visit(right), right.start, ctx._relational)];
  if (ctx._operator) return operation(ctx._operator, at, operands);
  const same = rooted(leaf("EQUAL_NS", "<=>", ctx._is!), at, operands);
  return ctx._not ? same : rooted(leaf("KW_NOT", "not", ctx._is!), at, [same]);
}

function joined(builder: AstBuilder, left: AstNode, ctx: JunctionContext): AstNode {
  return operation(ctx._operator!, ctx, [left, builder.visit(ctx._right)]);
}

export const conditionMethods = {
  visitCondition(ctx) {
    const operand = ctx._self ?? ctx._exists!;
    const start = ctx._nots.length === 0 ? ctx.start : operand.start;
    let result = tested(this, this.visit(operand), start, ctx._relational);
    for (const equality of ctx._equalities) result = equated(this, result, start, equality);
    const test = ctx._test;
    if (test)
      result = call(`is${test._not ? "not" : ""}${IS_TESTS[test._what!.type]}`, { start, end: ctx.end }, [result]);
    return ctx._nots.length > 0 ? prefixed(this, ctx._nots, result, ctx) : result;
  },

  visitExistsTest(ctx) {
    const keyword = ctx._keyword!;
    return node("TOK_SUBQUERY_EXPR", ctx, [node("TOK_SUBQUERY_OP", keyword, [keyword]), this.visit(ctx._subquery)]);
  },

  visitJunction(ctx) {
    return foldChain(this, ctx, joined);
  },
} satisfies VisitorMethods;
