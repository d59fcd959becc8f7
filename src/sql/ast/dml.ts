import { reject } from "../../syntax/rejection.js";
import type { VisitorMethods } from "./ast-builder.js";
import { bareParentheses } from "./from-clause.js";
import { flag, node, rooted, spanning, typeFor, wrap } from "./nodes.js";
import { valuesRow } from "./query.js";
import { hint } from "./select-clause.js";
import { orDefault } from "./values.js";

const LOOSER_THAN_PLUS = new Set(["CONCATENATE", "AMPERSAND", "BITWISEOR"]);

export const dmlMethods = {
  visitUpdate(ctx) {
    return this.tree("TOK_UPDATE_TABLE", ctx, [ctx._table, ctx._set, ctx._where]);
  },

  visitSetColumnsClause(ctx) {
    return node("TOK_SET_COLUMNS_CLAUSE", ctx, this.all(ctx._assignments));
  },

  visitAssignment(ctx) {
    const assigned = ctx._assigned!;
    if (assigned.rule === "binary" && LOOSER_THAN_PLUS.has(assigned._operator!.type)) {
      reject(
        assigned._operator!,
        `\`${assigned._operator!.text}\` needs parentheses in SET`,
        "put the whole value in parentheses",
      );
    }
    const column = wrap("TOK_TABLE_OR_COL", this.visit(ctx._column));
    return rooted(ctx._operator!, ctx, [column, orDefault(this.visit(ctx._assigned))]);
  },

  visitDelete(ctx) {
    return this.tree("TOK_DELETE_FROM", ctx, [ctx._table, ctx._where]);
  },

  visitMerge(ctx) {
    const bare = bareParentheses(ctx._source!);
    if (bare) reject(bare, "The source of a MERGE must be a table, or a subquery with an alias");
    return this.tree("TOK_MERGE", ctx, [
      ctx._target,
      ctx._source,
      ctx._on,
      hint(ctx._hint),
      ctx._branches,
      ctx._otherwise,
    ]);
  },

  visitMergeTarget(ctx) {
    return this.tree("TOK_TABREF", ctx, [ctx._name, ctx._alias]);
  },

  visitWhenMatched(ctx) {
    const guard = this.maybe(ctx._guard);
    const action = this.tree(typeFor(ctx._action!), spanning(ctx._action!, ctx), [ctx._set]);
    return this.tree("TOK_MATCHED", ctx, [action, guard]);
  },

  visitWhenNotMatched(ctx) {
    const guard = this.maybe(ctx._guard);
    const action = this.tree("TOK_INSERT", spanning(ctx._action!, ctx), [ctx._columns, valuesRow(this, ctx._row!)]);
    return this.tree("TOK_NOT_MATCHED", ctx, [action, guard]);
  },

  visitLoad(ctx) {
    const format = ctx._format && node("TOK_INPUTFORMAT", spanning(ctx._format, ctx), [ctx._format, ctx._serde!]);
    return this.tree("TOK_LOAD", ctx, [ctx._path, ctx._table, ctx._local, ctx._overwrite, format]);
  },

  visitExport(ctx) {
    return this.tree("TOK_EXPORT", ctx, [ctx._table, ctx._path, ctx._replication]);
  },

  visitImportTable(ctx) {
    return this.tree("TOK_IMPORT", ctx, [ctx._path, ctx._table, ctx._external, ctx._location]);
  },

  visitTruncate(ctx) {
    const table = node("TOK_TABLE_PARTITION", ctx._table!, this.visit(ctx._table).children);
    return this.tree("TOK_TRUNCATETABLE", ctx, [table, ctx._columns, flag("TOK_FORCE", ctx._force)]);
  },

  visitPrepare(ctx) {
    return this.tree("TOK_PREPARE", ctx, [ctx._body, ctx._name]);
  },

  visitExecute(ctx) {
    const parameters = node("TOK_EXECUTE_PARAM_LIST", spanning(ctx._parameters[0], ctx), this.all(ctx._parameters));
    return this.tree("TOK_EXECUTE", ctx, [parameters, ctx._name]);
  },
} satisfies VisitorMethods;
