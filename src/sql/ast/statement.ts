import type { VisitorMethods } from "./ast-builder.js";
import { keywordMarker } from "./nodes.js";

export const statementMethods = {
  visitSingleStatement(ctx) {
    return this.visit(ctx._script);
  },

  visitExplained(ctx) {
    const choices = ctx._choices.map(({ _token, _cost, _only, _detail }) => [
      _token,
      _cost,
      keywordMarker(_only),
      keywordMarker(_detail),
    ]);
    return this.tree("TOK_EXPLAIN", ctx, [ctx._body, choices]);
  },

  visitExplainedRewrite(ctx) {
    return this.tree("TOK_EXPLAIN_SQ_REWRITE", ctx, [ctx._body]);
  },

  visitPlainStatement(ctx) {
    const { _select: query } = ctx;
    if (query?._change) {
      const change = this.visit(query._change);
      return this.tree(
        change.type,
        query,
        change.type === "TOK_QUERY" ? [query._ctes, change.children] : [change.children, query._ctes],
      );
    }
    const ddl =
      ctx._table ?? ctx._alter ?? ctx._database ?? ctx._show ?? ctx._privileges ?? ctx._operations ?? ctx._plans;
    return this.visit(query ?? ctx._dml ?? ddl ?? ctx._index ?? ctx._sparkOther ?? ctx._delta ?? ctx._databricks);
  },
} satisfies VisitorMethods;
