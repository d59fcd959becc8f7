import type {
  ColumnListContext,
  IdentifierContext,
  InlineTableContext,
  JoinContext,
  NamedCellContext,
  ParenthesizedRelationContext,
  RelationAliasContext,
  StreamSourceContext,
  TableNameContext,
  TableSourceContext,
} from "../../../../generated/HiveParser.js";
import type { AstNode, Span } from "../../../base/ast.js";
import { reject } from "../../../syntax/rejection.js";
import type { AstBuilder, VisitorMethods } from "../ast-builder.js";
import { call, leaf, marker, node, spanning, wrap } from "../nodes.js";
import { continueQuery, selectAll, selectOne } from "../set-operations.js";
import { orDefault } from "../values.js";

export const GENERATED_ALIAS = "__auto_generated_subquery_name";

function generatedAlias(builder: AstBuilder, at: Span): AstNode {
  return leaf("Identifier", `${GENERATED_ALIAS}${++builder.generatedAliasCount}`, at);
}

function tableAlias(ctx: IdentifierContext | undefined): IdentifierContext | undefined {
  const token = ctx?.rule === "identifier" ? ctx._relaxed?._token : undefined;
  return token?.type === "JOIN_WORD"
    ? reject(token, `Unexpected \`${token.text}\`: it cannot be a table's alias`)
    : ctx;
}

/** A query or other source under a name, as the subquery that Hive would need. */
export function aliased(
  builder: AstBuilder,
  source: AstNode,
  at: Span,
  alias?: IdentifierContext,
  columns?: ColumnListContext,
): AstNode {
  const query = source.type === "TOK_QUERY" ? source : selectAll(source, source);
  return builder.tree("TOK_SUBQUERY", at, [query, tableAlias(alias) ?? generatedAlias(builder, at), columns]);
}

/** A query in parentheses stays a TOK_QUERY for as long as a set operation may continue it. */
export function withGeneratedAlias(builder: AstBuilder, source: AstNode): AstNode {
  return source.type === "TOK_QUERY" ? aliased(builder, source, source) : source;
}

/** Everything before the table's own name is its database, but for Spark's default catalog. */
export function sparkTableName(builder: AstBuilder, ctx: TableNameContext): AstNode[] {
  const parts = builder.nodes([ctx._first, ctx._second, ctx._third, ctx._fourth]);
  const table = parts.pop()!;
  if (parts[0].text.toLowerCase() === "spark_catalog") parts.shift();
  return [leaf("Identifier", parts.map(({ text }) => text).join("."), spanning(parts[0], parts.at(-1)!)), table];
}

/** Delta's `@v12`, or `@` and a time in digits. */
function atVersion(suffix: AstNode | undefined): AstNode | undefined {
  if (!suffix) return undefined;
  const digits = leaf("Number", suffix.text.replace(/\D/g, ""), suffix);
  return wrap(/v/i.test(suffix.text) ? "TOK_AS_OF_VERSION" : "TOK_AS_OF_TIME", digits);
}

function calledTable(builder: AstBuilder, tableFunction: AstNode, at: Span, naming?: RelationAliasContext): AstNode {
  const query = selectOne(wrap("TOK_SELEXPR", tableFunction), undefined, tableFunction);
  return aliased(builder, query, at, naming?._name, naming?._columns);
}

/** A stream has the rows of its table, as they come. */
export function streamed(
  builder: AstBuilder,
  { _rows: rows }: StreamSourceContext,
  at: Span,
  naming?: RelationAliasContext,
): AstNode {
  if (rows!._call) return calledTable(builder, builder.visit(rows!._call), at, naming);
  const table = builder.tree("TOK_TABREF", at, [rows!._name, naming?._columns ? undefined : naming?._name]);
  return naming?._columns ? aliased(builder, table, at, naming._name, naming._columns) : table;
}

export function sparkTableSource(builder: AstBuilder, ctx: TableSourceContext, name: AstNode): AstNode {
  const table = builder.tree("TOK_TABREF", ctx, [
    name,
    ctx._fraction,
    ctx._columns ? undefined : tableAlias(ctx._alias),
    ctx._asOf ?? atVersion(ctx._at),
  ]);
  return ctx._columns ? aliased(builder, table, ctx, ctx._alias, ctx._columns) : table;
}

export function sparkParenthesizedRelation(builder: AstBuilder, ctx: ParenthesizedRelationContext): AstNode {
  let content = builder.visit(ctx._body ?? ctx._first ?? ctx._source);
  const rest = ctx._rest;
  if (rest && rest.end > rest.start) {
    if (content.type !== "TOK_QUERY") reject(rest, "Expected `)`: only a query can be continued here");
    content = continueQuery(builder, content, rest);
  }
  return ctx._alias ? aliased(builder, content, ctx, ctx._alias, ctx._columns) : content;
}

export function lateral(builder: AstBuilder, source: AstNode, keyword: AstNode): AstNode {
  const subquery = withGeneratedAlias(builder, source);
  if (subquery.type !== "TOK_SUBQUERY") reject(keyword, "LATERAL must be followed by a subquery or a table function");
  return node("TOK_SUBQUERY", spanning(keyword, subquery), [...subquery.children, keyword]);
}

function inlineRows(builder: AstBuilder, ctx: InlineTableContext): AstNode {
  const isStruct = (row: AstNode): boolean =>
    row.type === "TOK_FUNCTION" && /^(named_)?struct$/.test(row.children[0].text);
  const rows = builder
    .all(ctx._rows)
    .map((row) =>
      isStruct(row) ? node(row.type, row, row.children.map(orDefault)) : call("struct", row, [orDefault(row)]),
    );
  return selectOne(wrap("TOK_SELEXPR", call("inline", ctx, [call("array", ctx, rows)])), undefined, ctx);
}

function inlineRelation(builder: AstBuilder, ctx: InlineTableContext): AstNode {
  const table = aliased(builder, inlineRows(builder, ctx), ctx, ctx._alias?._name, ctx._alias?._columns);
  return ctx._joined.reduce((left, right) => node("TOK_JOIN", ctx, [left, inlineRelation(builder, right)]), table);
}

function namedCells(builder: AstBuilder, cells: readonly NamedCellContext[]): AstNode[] {
  return cells.map((cell) => builder.tree("TOK_SELEXPR", cell, [cell._cell, cell._alias]));
}

const spanOf = (items: readonly Span[]): Span => spanning(items[0], items.at(-1)!);

/** PIVOT, UNPIVOT and lateral views apply to all that was joined before them. */
export function extended(builder: AstBuilder, source: AstNode, ctx: JoinContext, at: Span): AstNode {
  const { _view: view, _pivot: pivot, _unpivot: unpivot } = ctx;
  if (view) {
    const alias = wrap("TOK_TABALIAS", builder.maybe(view._alias) ?? generatedAlias(builder, view));
    const select = wrap("TOK_SELECT", builder.tree("TOK_SELEXPR", view, [view._call, view._columns, alias]));
    return node(view._outer ? "TOK_LATERAL_VIEW_OUTER" : "TOK_LATERAL_VIEW", at, [select, source]);
  }
  const clause = pivot ?? unpivot!;
  const columns = clause._columns ?? builder.around("TOK_TABCOLNAME", clause._column);
  if (pivot) {
    const aggregates = node("TOK_SELECT", spanOf(pivot._aggregates), namedCells(builder, pivot._aggregates));
    const values = node("TOK_EXPLIST", spanOf(pivot._values), namedCells(builder, pivot._values));
    return builder.tree("TOK_PIVOT", at, [source, aggregates, columns, values]);
  }
  const { _sources: sources, _label: label, _nulls: nulls, _alias: alias } = unpivot!;
  const list = node("TOK_EXPLIST", spanOf(sources), namedCells(builder, sources));
  const result = builder.tree("TOK_UNPIVOT", at, [
    source,
    columns,
    label,
    list,
    nulls?.type === "KW_INCLUDE" ? nulls : undefined,
  ]);
  return alias ? aliased(builder, result, at, alias) : result;
}

export const sparkRelationMethods = {
  visitCallRelation(ctx) {
    return calledTable(this, this.visit(ctx._call), ctx, ctx._naming);
  },

  visitStreamRelation(ctx) {
    return streamed(this, ctx._stream!, ctx, ctx._naming);
  },

  /** As a table function, whose columns depend on the version of Delta. */
  visitHistoryRelation(ctx) {
    const history = ctx._history!;
    return calledTable(this, call(`describe_${history._kind!.text.toLowerCase()}`, history, []), ctx, ctx._naming);
  },

  visitInlineRelation(ctx) {
    return inlineRelation(this, ctx._inline!);
  },

  visitInlineQuery(ctx) {
    const inline = ctx._inline!;
    if (inline._joined.length > 0) reject(inline._joined[0], "Unexpected VALUES; expected a row");
    return inline._alias ? selectAll(inlineRelation(this, inline), ctx) : inlineRows(this, inline);
  },

  visitTableQuery(ctx) {
    return selectAll(wrap("TOK_TABREF", this.visit(ctx._name)), ctx);
  },

  visitSparkTimeTravel(ctx) {
    const byTime = ctx._kind!.type === "KW_SYSTEM_TIME" || ctx._kind!.type === "KW_TIMESTAMP";
    return this.tree(byTime ? "TOK_AS_OF_TIME" : "TOK_AS_OF_VERSION", ctx, [ctx._point]);
  },

  visitSparkSample(ctx) {
    if (ctx._bucket) return node("TOK_TABLEBUCKETSAMPLE", ctx, [ctx._bucket, ctx._buckets!]);
    const unit = marker(ctx._unit!.type === "KW_ROWS" ? "TOK_ROWCOUNT" : "TOK_PERCENT", ctx._unit!);
    return this.tree("TOK_TABLESPLITSAMPLE", ctx, [unit, ctx._amount]);
  },
} satisfies VisitorMethods;
