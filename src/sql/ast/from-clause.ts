import type { JoinContext, ParenthesizedRelationContext, RelationContext } from "../../../generated/HiveParser.js";
import type { AstNode, NodeType, Span } from "../../base/ast.js";
import { PLACEHOLDER_MASK } from "../../base/placeholder.js";
import { reject } from "../../syntax/rejection.js";
import type { AstBuilder, VisitorMethods } from "./ast-builder.js";
import { leaf, marker, node, spanning, wrap } from "./nodes.js";
import { continueQuery, selectAll, selectOne } from "./set-operations.js";
import { identifiedNames, tableNameFrom } from "./spark/identifier-clause.js";
import {
  extended,
  lateral,
  sparkParenthesizedRelation,
  sparkTableName,
  sparkTableSource,
  withGeneratedAlias,
} from "./spark/relations.js";

const JOIN_TYPES: Partial<Record<NodeType, NodeType>> = {
  KW_CROSS: "TOK_CROSSJOIN",
  KW_LEFT: "TOK_LEFTOUTERJOIN",
  KW_RIGHT: "TOK_RIGHTOUTERJOIN",
  KW_FULL: "TOK_FULLOUTERJOIN",
  KW_SEMI: "TOK_LEFTSEMIJOIN",
  KW_BARE_SEMI: "TOK_LEFTSEMIJOIN",
  KW_ANTI: "TOK_LEFTANTISEMIJOIN",
};

/** A query in parentheses is a TOK_QUERY until its alias makes it a TOK_SUBQUERY. */
function requireAlias(builder: AstBuilder, source: AstNode): AstNode {
  if (source.type !== "TOK_QUERY") return source;
  if (builder.settings.spark) return withGeneratedAlias(builder, source);
  return reject(source, "A subquery in FROM needs an alias", "write a name after its closing parenthesis");
}

/** The parentheses that a relation starts with, if they have no alias. */
export function bareParentheses(ctx: RelationContext): ParenthesizedRelationContext | undefined {
  const primary = ctx.rule === "relation" ? ctx._self! : ctx;
  return primary.rule === "parenthesizedRelation" && !primary._alias ? primary : undefined;
}

function requireUnjoined(ctx: JoinContext): void {
  const bare = bareParentheses(ctx._right!);
  if (bare) reject(bare, "The right side of a join cannot be in parentheses, unless it is a subquery with an alias");
}

/** In `FROM (${query}) t`, the variable has parsed as a table's name. */
function isPlaceholderTable({ type, children }: AstNode): boolean {
  return type === "TOK_TABREF" && children.length === 1 && children[0].children[0].text.startsWith(PLACEHOLDER_MASK);
}

function parenthesizedContent(builder: AstBuilder, ctx: ParenthesizedRelationContext): AstNode {
  if (ctx._body) return builder.visit(ctx._body);
  const rest = ctx._rest!;
  if (ctx._first) return continueQuery(builder, builder.visit(ctx._first), rest);
  const source = builder.visit(ctx._source);
  if (source.type === "TOK_QUERY") {
    if (ctx._alias && rest._operations.length === 0)
      reject(ctx._source!, "A subquery in FROM takes one pair of parentheses");
    return continueQuery(builder, source, rest);
  }
  if (rest.end > rest.start) reject(rest, "Expected `)`: only a query can be continued here");
  if (!ctx._alias) return source;
  if (isPlaceholderTable(source)) return selectAll(source, source);
  return reject(ctx._alias, "A table or join in parentheses cannot have an alias");
}

/** A source, with a join, lateral view or pivot after it. */
export function joined(builder: AstBuilder, source: AstNode, join: JoinContext, at: Span): AstNode {
  if (!join._right) return extended(builder, source, join, at);
  const children = [source, requireAlias(builder, join._right.accept(builder))];
  if (!builder.settings.spark) requireUnjoined(join);
  const condition = join._on ?? join._columns;
  if (join._natural && (condition || join._kind?.type === "KW_CROSS"))
    reject(join._natural, "A NATURAL join has no condition, and is not CROSS");
  if (condition) children.push(builder.visit(condition));
  if (join._natural) children.push(marker("TOK_NATURAL", join._natural));
  return node(join._kind ? JOIN_TYPES[join._kind.type]! : "TOK_JOIN", at, children);
}

export const fromClauseMethods = {
  visitFromClause(ctx) {
    if (ctx._source) return node("TOK_FROM", ctx, [requireAlias(this, ctx._source.accept(this))]);
    const sources = ctx._unique.map((source) => [
      source._preserve,
      this.tree("TOK_TABREF", source, [source._name, source._sample, source._alias]),
      node("TOK_EXPLIST", source, this.all(source._keys)),
    ]);
    return wrap("TOK_FROM", this.tree("TOK_UNIQUEJOIN", ctx, sources));
  },

  visitJoinSource(ctx) {
    let source = ctx._self!.accept(this);
    let followsView = false;
    for (const join of ctx._joins) {
      if (followsView && join._right)
        reject(join, "Spark takes a lateral view only after the last join", "move it and its table into a subquery");
      followsView ||= join._view !== undefined;
      source = joined(this, requireAlias(this, source), join, spanning(ctx, join));
    }
    return source;
  },

  visitRelation(ctx) {
    let source = this.visit(ctx._self);
    if (ctx._lateral) return lateral(this, source, ctx._lateral);
    for (const view of ctx._views) {
      requireAlias(this, source);
      if (bareParentheses(ctx)) reject(view, "A lateral view cannot follow a join in parentheses");
      const { type, children } = this.visit(view);
      source = node(type, spanning(ctx, view), [...children, source]);
    }
    return source;
  },

  visitParenthesizedRelation(ctx) {
    if (this.settings.spark) return sparkParenthesizedRelation(this, ctx);
    const content = parenthesizedContent(this, ctx);
    return ctx._alias ? node("TOK_SUBQUERY", ctx, [content, this.visit(ctx._alias)]) : content;
  },

  /** `(SELECT inline(...) AS (columns) FROM (SELECT 0) alias) alias` */
  visitValuesRelation(ctx) {
    const aliased = (query: AstNode): AstNode => node("TOK_SUBQUERY", ctx, [query, this.visit(ctx._alias)]);
    const oneRow = selectOne(wrap("TOK_SELEXPR", leaf("IntegralLiteral", "0", ctx)), undefined, ctx);
    return aliased(selectOne(this.tree("TOK_SELEXPR", ctx, [ctx._rows, ctx._columns!._names]), aliased(oneRow), ctx));
  },

  visitFunctionRelation(ctx) {
    return this.visit(ctx._call);
  },

  visitTableSource(ctx) {
    const name = ctx._name!.accept(this);
    if (name.end === ctx.end) return node("TOK_TABREF", name, [name]);
    if (this.settings.spark) return sparkTableSource(this, ctx, name);
    return this.tree("TOK_TABREF", ctx, [name, ctx._properties, ctx._sample, ctx._alias, ctx._version]);
  },

  visitTableName(ctx) {
    if (ctx._computed)
      return node("TOK_TABNAME", ctx, tableNameFrom(identifiedNames(this.visit(ctx._computed._name)), ctx));
    if (ctx._third && this.settings.spark) return node("TOK_TABNAME", ctx, sparkTableName(this, ctx));
    const first = this.name(ctx._first);
    const parts = ctx._second ? [first, this.name(ctx._second)] : [first];
    if (ctx._third) parts.push(this.name(ctx._third));
    return node("TOK_TABNAME", ctx, parts);
  },

  visitBucketSample(ctx) {
    return this.tree("TOK_TABLEBUCKETSAMPLE", ctx, [ctx._bucket, ctx._buckets, ctx._keys]);
  },

  visitSplitSample(ctx) {
    const unit = ctx._size ? "TOK_LENGTH" : ctx._unit!.type === "KW_ROWS" ? "TOK_ROWCOUNT" : "TOK_PERCENT";
    return node("TOK_TABLESPLITSAMPLE", ctx, [marker(unit, ctx), ctx._size ?? ctx._amount!]);
  },

  visitTimeTravel(ctx) {
    return this.tree(ctx._kind!.type === "KW_SYSTEM_TIME" ? "TOK_AS_OF_TIME" : "TOK_AS_OF_VERSION", ctx, [ctx._point]);
  },

  visitLateralView(ctx) {
    const item = this.tree("TOK_SELEXPR", ctx, [
      ctx._call,
      ctx._rows,
      ctx._columns,
      this.around("TOK_TABALIAS", ctx._alias),
    ]);
    return wrap(ctx._outer ? "TOK_LATERAL_VIEW_OUTER" : "TOK_LATERAL_VIEW", wrap("TOK_SELECT", item));
  },

  visitPartitionedTableFunction(ctx) {
    const subquery =
      ctx._body && this.tree("TOK_SUBQUERY", spanning(ctx._body, ctx._bodyAlias!), [ctx._body, ctx._bodyAlias]);
    const source = ctx._table ?? ctx._call ?? subquery;
    return this.tree("TOK_PTBLFUNCTION", ctx, [ctx._name, ctx._alias, source, ctx._partitioning, ctx._parameters]);
  },
} satisfies VisitorMethods;
