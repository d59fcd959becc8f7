import type { FunctionCallContext } from "../../../generated/HiveParser.js";
import type { AstNode, NodeType } from "../../base/ast.js";
import { reject } from "../../syntax/rejection.js";
import type { AstBuilder, VisitorMethods } from "./ast-builder.js";
import { call, marker, node } from "./nodes.js";
import { sparkSpecialCall } from "./spark/calls.js";

const TRIM_FUNCTIONS: Partial<Record<NodeType, string>> = {
  KW_LEADING: "ltrim",
  KW_TRAILING: "rtrim",
  KW_BOTH: "trim",
};

/** `TRIM([side] [characters] FROM text)`. The grammar reads it as any call, as only FROM tells it from one. */
function trim(builder: AstBuilder, ctx: FunctionCallContext, name: AstNode): AstNode {
  const side = ctx._quantifier;
  const trimFunction = side ? TRIM_FUNCTIONS[side.type] : "trim";
  const isTrim =
    name.text.toLowerCase() === "trim" &&
    trimFunction &&
    ctx._items.length <= 1 &&
    !ctx._length &&
    !ctx._placing &&
    !ctx._window &&
    !ctx._order;
  if (!isTrim || !ctx._trimmed) {
    reject(
      ctx._from ?? side ?? ctx._placing!,
      "Only TRIM([LEADING | TRAILING | BOTH] [characters] FROM text) takes these words",
    );
  }
  const characters = builder.all(ctx._items);
  return call(trimFunction, ctx, [builder.visit(ctx._trimmed), ...characters]);
}

export const callMethods = {
  visitFunctionCall(ctx) {
    const name = this.visit(ctx._name);
    const { spark } = this.settings;
    const special = spark && sparkSpecialCall(this, ctx, name);
    if (special) return special;
    const quantifier = ctx._quantifier?.type;
    if (ctx._trimmed || ctx._placing || (quantifier && quantifier in TRIM_FUNCTIONS)) return trim(this, ctx, name);
    const items = ctx._items;
    const children = new Array<AstNode>(items.length + 1);
    children[0] = name;
    for (let index = 0; index < items.length; index++) children[index + 1] = this.visit(items[index]);
    if (ctx._filter) children.push(this.tree("TOK_FILTER", ctx._filter, [ctx._filter._condition]));
    // Hive drops WITHIN GROUP after `*`, and DISTINCT before WITHIN GROUP.
    if (ctx._order && !ctx._star) children.push(this.around("TOK_WITHIN_GROUP", ctx._order)!);
    if (ctx._window) {
      const window = this.visit(ctx._window);
      children.push(ctx._nulls ? this.tree(window.type, window, [window.children, ctx._nulls]) : window);
    } else if (ctx._nulls) {
      children.push(this.visit(ctx._nulls));
    }
    const isDistinct = quantifier === "KW_DISTINCT" && (spark || !ctx._order);
    return node(ctx._star ? "TOK_FUNCTIONSTAR" : isDistinct ? "TOK_FUNCTIONDI" : "TOK_FUNCTION", ctx, children);
  },

  visitNullTreatment(ctx) {
    return marker(ctx._kind!.type === "KW_IGNORE" ? "TOK_IGNORE_NULLS" : "TOK_RESPECT_NULLS", ctx);
  },
} satisfies VisitorMethods;
