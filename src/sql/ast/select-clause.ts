import type { ScriptClauseContext, SelectListContext } from "../../../generated/HiveParser.js";
import type { AstNode, NodeType, Span } from "../../base/ast.js";
import { reject } from "../../syntax/rejection.js";
import type { AstBuilder, Part, VisitorMethods } from "./ast-builder.js";
import { leaf, marker, node, rooted, spanning, wrap } from "./nodes.js";

/** A hint's node holds the text between its delimiters. */
export function hint(token: AstNode | undefined): AstNode | undefined {
  return token && leaf("QUERY_HINT", token.text.slice("/*+".length, -"*/".length), token);
}

function transform(builder: AstBuilder, at: Span, inputs: AstNode, script: ScriptClauseContext): AstNode {
  // These nodes are there even when their clause is not.
  const slot = (type: NodeType, part: (Part & Span) | undefined): AstNode => builder.tree(type, part ?? script, [part]);
  const transformNode = builder.tree("TOK_TRANSFORM", at, [
    inputs,
    [slot("TOK_SERDE", script._inputFormat), slot("TOK_RECORDWRITER", script._writer), script._program],
    [slot("TOK_SERDE", script._outputFormat), slot("TOK_RECORDREADER", script._reader), script._outputs],
  ]);
  return wrap("TOK_SELEXPR", transformNode);
}

/** Spark also has a function named `transform`, so only the USING after the call makes it a script. */
function sparkTransform(builder: AstBuilder, ctx: SelectListContext, script: ScriptClauseContext): AstNode {
  const [item, ...others] = builder.all(ctx._items);
  const [call, alias] = item.children;
  const [name, ...inputs] = call.children;
  if (others.length > 0 || alias || !call.type.startsWith("TOK_FUNCTION") || name.text.toLowerCase() !== "transform") {
    reject(script, "Only TRANSFORM(...) can be followed by USING");
  }
  if (call.type === "TOK_FUNCTIONSTAR") inputs.push(marker("TOK_ALLCOLREF", call));
  return transform(builder, ctx, node("TOK_EXPLIST", call, inputs), script);
}

export const selectClauseMethods = {
  visitSelectList(ctx) {
    const items = ctx._script ? [sparkTransform(this, ctx, ctx._script)] : this.all(ctx._items);
    if (ctx._hint) items.unshift(hint(ctx._hint)!);
    return node(ctx._quantifier?.type === "KW_DISTINCT" ? "TOK_SELECTDI" : "TOK_SELECT", ctx, items);
  },

  visitSelectTransform(ctx) {
    return this.tree("TOK_SELECT", ctx, [hint(ctx._hint), transform(this, ctx, this.visit(ctx._inputs), ctx._script!)]);
  },

  visitSelectMapReduce(ctx) {
    return node("TOK_SELECT", ctx, [transform(this, ctx, this.visit(ctx._inputs), ctx._script!)]);
  },

  visitSelectItem(ctx) {
    const item = this.visit(ctx._item ?? ctx._columns);
    const aliases = ctx._aliases;
    if (aliases.length === 0) return node("TOK_SELEXPR", ctx, [item]);
    return node(
      "TOK_SELEXPR",
      ctx,
      aliases.length === 1 ? [item, this.name(aliases[0])] : [item, ...this.all(aliases)],
    );
  },

  visitAllColumns(ctx) {
    const parts = ctx._parts;
    const table = parts.length > 0 ? node("TOK_TABNAME", spanning(ctx, parts.at(-1)!), this.all(parts)) : undefined;
    return this.tree("TOK_ALLCOLREF", ctx, [table, ctx._except]);
  },

  visitArgumentList(ctx) {
    return node("TOK_EXPLIST", ctx, this.all(ctx._items));
  },

  visitArgument(ctx) {
    return this.visit(ctx._columns ?? ctx._special);
  },

  visitScriptColumns(ctx) {
    return this.tree(ctx._typed.length > 0 ? "TOK_TABCOLLIST" : "TOK_ALIASLIST", ctx, [ctx._typed, ctx._names]);
  },

  visitWindowClause(ctx) {
    return rooted(ctx._keyword!, ctx, this.all(ctx._definitions));
  },

  visitWindowDefinition(ctx) {
    return this.tree("TOK_WINDOWDEF", ctx, [ctx._name, ctx._window]);
  },

  visitWindowSpecification(ctx) {
    return this.tree("TOK_WINDOWSPEC", ctx, [ctx._base, ctx._partitioning, ctx._frame]);
  },

  visitPartitioningSpecification(ctx) {
    const partition = ctx._partition && node("TOK_DISTRIBUTEBY", ctx._partition, this.all(ctx._partition._keys));
    return this.tree("TOK_PARTITIONINGSPEC", ctx, [partition, ctx._order, ctx._distribute, ctx._sort, ctx._cluster]);
  },

  visitWindowFrame(ctx) {
    const direction = ctx._only?._direction;
    if (direction?.type === "KW_FOLLOWING" && !this.settings.spark) {
      reject(direction, "A frame with one bound cannot start after the current row", "write BETWEEN ... AND ...");
    }
    // Hive's names are the wrong way round.
    const type = ctx._unit!.type === "KW_ROWS" ? "TOK_WINDOWRANGE" : "TOK_WINDOWVALUES";
    return this.tree(type, ctx, [ctx._only, ctx._lower, ctx._upper]);
  },

  visitFrameBound(ctx) {
    return ctx._current ?? rooted(ctx._direction!, ctx, [ctx._amount ?? this.visit(ctx._computed)]);
  },
} satisfies VisitorMethods;
