import type {
  GroupByClauseContext,
  LeadingQueryContext,
  QueryContext,
  ValuesRowContext,
} from "../../../generated/HiveParser.js";
import type { AstNode, Span } from "../../base/ast.js";
import { reject } from "../../syntax/rejection.js";
import { contentOf } from "../tree/children.js";
import type { AstBuilder, Part, VisitorMethods } from "./ast-builder.js";
import { tableRowFormat } from "./common.js";
import { call, leaf, node, placeholder, spanning, wrap } from "./nodes.js";
import {
  continueQuery,
  selectAll,
  selectFromSet,
  selectOne,
  setOperationType,
  temporaryDestination,
  withInsert,
} from "./set-operations.js";
import { orDefault } from "./values.js";

function withCtes(ctes: AstNode | undefined, query: AstNode, at: Span): AstNode {
  if (!ctes) return query;
  // Spark allows a WITH on each side of INSERT.
  const [first, ...rest] = query.children;
  const children =
    first.type === "TOK_CTE"
      ? [node("TOK_CTE", ctes, ctes.children.concat(first.children)), ...rest]
      : [ctes, first, ...rest];
  return node("TOK_QUERY", at, children);
}

function wholeQuery(builder: AstBuilder, ctx: QueryContext | LeadingQueryContext): AstNode {
  const ctes = builder.maybe(ctx._ctes);
  const destination = builder.maybe(ctx._insert);
  const query = builder.visit(ctx._select ?? ctx._inserted ?? ctx._fromFirst);
  return withCtes(
    ctes,
    destination ? withInsert(query, destination, (children) => children.with(0, destination)) : query,
    ctx,
  );
}

/** Hive makes no node for `GROUP BY ()`, and leaves its two parentheses in the tree. */
function groupBy(ctx: GroupByClauseContext | undefined): Part {
  return ctx?._open ? [ctx._open, ctx._close] : ctx;
}

export function valuesRow(builder: AstBuilder, ctx: ValuesRowContext): AstNode {
  return call("struct", ctx, builder.all(ctx._cells).map(orDefault));
}

export const queryMethods = {
  visitQuery(ctx) {
    if (ctx._change) reject(ctx._change, "Expected a query: UPDATE, DELETE and MERGE cannot be nested");
    return wholeQuery(this, ctx);
  },

  visitLeadingQuery(ctx) {
    return wholeQuery(this, ctx);
  },

  visitDefiningQuery(ctx) {
    return withCtes(this.maybe(ctx._ctes), this.visit(ctx._select ?? ctx._fromFirst), ctx);
  },

  visitInnerQuery(ctx) {
    return this.visit(ctx._leading);
  },

  visitWithClause(ctx) {
    return this.tree("TOK_CTE", ctx, [ctx._definitions, ctx._recursive]);
  },

  visitCommonTableExpression(ctx) {
    return this.tree("TOK_SUBQUERY", ctx, [ctx._body, ctx._name, ctx._columns]);
  },

  visitSelectStatement(ctx) {
    return continueQuery(this, this.visit(ctx._first ?? ctx._inner), ctx._rest!);
  },

  visitSelectQuery(ctx) {
    const clauses = [temporaryDestination(ctx), ctx._select!.accept(this)];
    const from = ctx._from?.accept(this);
    if (ctx._where) clauses.push(ctx._where.accept(this));
    if (ctx._groupBy || ctx._having || ctx._window || ctx._qualify) {
      for (const clause of this.nodes([groupBy(ctx._groupBy), ctx._having, ctx._window, ctx._qualify]))
        clauses.push(clause);
    }
    const insert = node("TOK_INSERT", ctx, clauses);
    return node("TOK_QUERY", ctx, from ? [from, insert] : [insert]);
  },

  visitValuesQuery(ctx) {
    return selectOne(wrap("TOK_SELEXPR", this.visit(ctx._rows)), undefined, ctx);
  },

  /** Read as a table of that name, which is all that is known of its rows. */
  visitUnknownQuery(ctx) {
    return selectAll(wrap("TOK_TABREF", wrap("TOK_TABNAME", placeholder(ctx._unknown!))), ctx);
  },

  visitFromFirstQuery(ctx) {
    let query = this.visit(ctx._operands[0]);
    ctx._operators.forEach((operator, index) => {
      const right = this.visit(ctx._operands[index + 1]);
      query = node(setOperationType(operator), spanning(ctx, right), [query, right]);
    });
    if (ctx._operators.length > 0) query = selectFromSet(this, query);
    if (ctx._pipes.length === 0) return query;
    // After a lone FROM, the tables keep their aliases.
    const from = ctx._operands[0]._from!;
    return this.continueWithPipes(query.end === from.end ? contentOf(contentOf(query)) : query, ctx._pipes);
  },

  visitFromFirstOperand(ctx) {
    if (ctx._branches.length > 0) return this.tree("TOK_QUERY", ctx, [ctx._from, ctx._branches]);
    const all = selectAll(contentOf(this.visit(ctx._from)), ctx);
    return withInsert(all, ctx, (children) => this.nodes([children, ctx._order, ctx._limit]));
  },

  visitFromFirstBranch(ctx) {
    const destination = ctx._insert ?? temporaryDestination(ctx);
    const first = this.nodes([destination, ctx._select, ctx._view, ctx._where, groupBy(ctx._groupBy), ctx._having]);
    // These come late in the tree, but their parameters are numbered in the order written.
    const late = this.nodes([ctx._window, ctx._qualify]);
    return this.tree("TOK_INSERT", ctx, [
      first,
      ctx._order,
      ctx._cluster,
      ctx._distribute,
      ctx._sort,
      late,
      ctx._limit,
    ]);
  },

  visitInsertInto(ctx) {
    return this.tree("TOK_INSERT_INTO", ctx, [ctx._table, ctx._columns]);
  },

  visitOverwriteTable(ctx) {
    return this.tree("TOK_DESTINATION", ctx, [ctx._table, ctx._guard]);
  },

  visitOverwriteDirectory(ctx) {
    const directory = this.tree("TOK_DIR", ctx, [ctx._path, ctx._local, tableRowFormat(this, ctx._rows), ctx._files]);
    return this.tree("TOK_DESTINATION", ctx, [directory, ctx._guard]);
  },

  /** `inline(array(struct(...), ...))`. If one cell of the first row has a name, all get one. */
  visitValuesClause(ctx) {
    const cells = ctx._cells;
    const firstRow = cells.some((cell) => cell._alias)
      ? cells.flatMap((cell, index) => [
          this.visit(cell._cell),
          wrap("TOK_ALIAS", this.maybe(cell._alias) ?? leaf("Identifier", `col${index + 1}`, cell)),
        ])
      : cells.map((cell) => orDefault(this.visit(cell._cell)));
    const rows = [call("struct", spanning(cells[0], cells.at(-1)!), firstRow)];
    for (const row of ctx._rows) rows.push(valuesRow(this, row));
    return call("inline", ctx, [call("array", ctx, rows)]);
  },
} satisfies VisitorMethods;
