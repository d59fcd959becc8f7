import type { NodeType } from "../../base/ast.js";
import type { VisitorMethods } from "./ast-builder.js";
import { call, leaf, marker, node, typeFor } from "./nodes.js";
import { tokenNumber } from "./values.js";

export const constantMethods = {
  visitStringConstant(ctx) {
    return this.tree("TOK_STRINGLITERALSEQUENCE", ctx, [ctx._self, ctx._more]);
  },

  visitNullConstant(ctx) {
    return marker("TOK_NULL", ctx);
  },

  visitTypedConstant(ctx) {
    return leaf(`${typeFor(ctx._type!)}LITERAL` as NodeType, ctx._text!.text, ctx);
  },

  visitClockConstant(ctx) {
    return node("TOK_FUNCTION", ctx, [ctx._name!]);
  },

  visitCharsetConstant(ctx) {
    return node("TOK_CHARSETLITERAL", ctx, [ctx._charset!, ctx._text!]);
  },

  visitParameterConstant(ctx) {
    return leaf("TOK_PARAMETER", String(++this.parameterCount), ctx);
  },

  visitIntervalValue(ctx) {
    return call("internal_interval", ctx, [
      tokenNumber(this.visit(ctx._unit)),
      ctx._amount ?? this.visit(ctx._computed),
    ]);
  },

  visitIntervalConstant(ctx) {
    return call("internal_interval", ctx, [tokenNumber(this.visit(ctx._unit)), ctx._amount!]);
  },

  visitIntervalUnit(ctx) {
    if (!ctx._to) return marker(`${typeFor(ctx._from!, "TOK_INTERVAL_")}_LITERAL` as NodeType, ctx);
    return marker(
      ctx._to.type === "KW_MONTH" ? "TOK_INTERVAL_YEAR_MONTH_LITERAL" : "TOK_INTERVAL_DAY_TIME_LITERAL",
      ctx,
    );
  },
} satisfies VisitorMethods;
