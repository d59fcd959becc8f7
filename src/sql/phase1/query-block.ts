import type { AstNode } from "../../base/ast.js";
import { unquote } from "../lower/text.js";
import { calleeOf } from "../tree/expression.js";
import { selectItem } from "../tree/query.js";
import type { Branch, Limit } from "./branch-clauses.js";
import { aggregatesByKey, windowCallsByKey } from "./call-keys.js";

/** A query as a subquery holds it: one block, or a set operation over two more. */
export type QBExpr =
  | { readonly opcode: "NULLOP"; readonly alias: string; readonly qb: QB }
  | { readonly opcode: SetOpcode; readonly alias: string; readonly qbexpr1: QBExpr; readonly qbexpr2: QBExpr };

export type SetOpcode = "UNION" | "INTERSECT" | "INTERSECTALL" | "EXCEPT" | "EXCEPTALL";

export interface CTEClause {
  /** Its TOK_SUBQUERY. Phase 1 only registers it. */
  readonly node: AstNode;
  readonly query: AstNode;
  readonly columns: readonly string[];
}

export interface WindowingSpec {
  /** Window calls by generated name, such as `rank_window_0`. */
  readonly windowExpressions: Map<string, AstNode>;
  /** The TOK_WINDOWSPEC of each name in the WINDOW clause. */
  readonly windowSpecs: Map<string, AstNode>;
}

function hasWindows({ windowCalls, windowSpecs }: Branch): boolean {
  return windowCalls.length > 0 || windowSpecs !== undefined;
}

function windowingSpecOf({ windowCalls, windowSpecs = new Map() }: Branch): WindowingSpec {
  const calls = [...windowCallsByKey(windowCalls).values()];
  const named = calls.map((call, index) => [`${calleeOf(call).text}_window_${index}`, call] as const);
  return { windowExpressions: new Map(named), windowSpecs };
}

export interface TableSample {
  readonly numerator: number;
  readonly denominator: number;
  readonly exprs: readonly AstNode[];
}

/** A table, view or CTE in FROM. */
interface NamedSource {
  readonly alias: string;
  readonly parts: readonly string[];
  /** Its TOK_TABNAME. */
  readonly name: AstNode;
}

// A block fills few of its maps, so each starts as a shared empty one.
const NO_ENTRIES: ReadonlyMap<never, never> = new Map<never, never>();

/** Adds to one of a block's maps. The result takes its place. */
export function put<Key, Value>(map: ReadonlyMap<Key, Value>, key: Key, value: Value): ReadonlyMap<Key, Value> {
  return (map.size === 0 ? new Map<Key, Value>() : (map as Map<Key, Value>)).set(key, value);
}

/**
 * A block's clauses, by source alias and by destination (`insclause-0`). The field names are Hive's. Analysis reads
 * `branches`, so the maps over them are made only when they are read.
 */
export class QBParseInfo {
  /** The root of the join tree. */
  joinExpr: AstNode | undefined = undefined;
  /** TOK_FROM. Hive keeps it for the top block only. */
  queryFromExpr: AstNode | undefined = undefined;
  hints: AstNode | undefined = undefined;
  /** The destination node of each `db.table`. */
  insertIntoTables: ReadonlyMap<string, AstNode> = NO_ENTRIES;
  insertOverwriteTables: ReadonlyMap<string, AstNode> = NO_ENTRIES;
  nameToSample: ReadonlyMap<string, TableSample> = NO_ENTRIES;
  /** Innermost first. */
  aliasToLateralViews: ReadonlyMap<string, AstNode[]> = NO_ENTRIES;
  /** @internal */
  readonly branches: Branch[] = [];
  /** @internal */
  readonly tables: NamedSource[] = [];

  constructor(
    readonly alias: string | null,
    readonly isSubQ: boolean,
  ) {}

  get exprToColumnAlias(): ReadonlyMap<AstNode, string> {
    const items = this.branches.flatMap(({ select }) => select?.children.map(selectItem) ?? []);
    const named = items.filter(({ aliases }) => aliases.length === 1);
    return new Map(named.map(({ value, aliases }) => [value, unquote(aliases[0].text)]));
  }

  get aliasToSrc(): ReadonlyMap<string, AstNode> {
    return new Map(this.tables.map(({ alias, name }) => [alias, name]));
  }

  /** TOK_TAB or TOK_DIR. */
  get nameToDest(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ target }) => target);
  }

  /** The column list of an INSERT. */
  get nameToDestSchema(): ReadonlyMap<string, string[]> {
    return this.byDestination(({ columns }) => columns);
  }

  /** For each destination that is a table, whether it is overwritten. */
  get destToOpType(): ReadonlyMap<string, boolean> {
    return this.byDestination(({ overwrites }) => overwrites);
  }

  get destToSelExpr(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ select }) => select);
  }

  get destToWhereExpr(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ where }) => where);
  }

  get destToGroupby(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ groupBy }) => groupBy);
  }

  get destToHaving(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ having }) => having);
  }

  get destToQualify(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ qualify }) => qualify);
  }

  get destToOrderby(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ orderBy }) => orderBy);
  }

  get destToClusterby(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ clusterBy }) => clusterBy);
  }

  get destToDistributeby(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ distributeBy }) => distributeBy);
  }

  get destToSortby(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ sortBy }) => sortBy);
  }

  get destToLateralView(): ReadonlyMap<string, AstNode> {
    return this.byDestination(({ lateralView }) => lateralView);
  }

  get destToLimit(): ReadonlyMap<string, Limit> {
    return this.byDestination(({ limit }) => limit);
  }

  get destRollups(): ReadonlySet<string> {
    return this.destinations(({ groupBy }) => groupBy?.type === "TOK_ROLLUP_GROUPBY");
  }

  get destCubes(): ReadonlySet<string> {
    return this.destinations(({ groupBy }) => groupBy?.type === "TOK_CUBE_GROUPBY");
  }

  /** Those of Spark's `|> SELECT` and `|> EXTEND`. */
  get pipedDests(): ReadonlySet<string> {
    return this.destinations(({ isPiped }) => isPiped);
  }

  get destGroupingSets(): ReadonlySet<string> {
    return this.destinations(({ groupBy }) => groupBy?.type === "TOK_GROUPING_SETS");
  }

  /** Calls by their text as a lower-case s-expression. */
  get destToAggregationExprs(): ReadonlyMap<string, Map<string, AstNode>> {
    return this.byDestination(({ aggregates }) => aggregatesByKey(aggregates));
  }

  get destToDistinctFuncExprs(): ReadonlyMap<string, AstNode[]> {
    return this.byDestination(({ aggregates, beforeOrdering }) =>
      [...aggregatesByKey(aggregates.slice(0, beforeOrdering)).values()].filter(
        ({ type }) => type === "TOK_FUNCTIONDI",
      ),
    );
  }

  get destToWindowingExprs(): ReadonlyMap<string, Map<string, AstNode>> {
    return this.byDestination((branch) => (hasWindows(branch) ? windowCallsByKey(branch.windowCalls) : undefined));
  }

  /** @internal Of the branches that have a value. */
  byDestination<Value>(valueOf: (branch: Branch) => Value | undefined): Map<string, Value> {
    const values = new Map<string, Value>();
    this.branches.forEach((branch, index) => {
      const value = valueOf(branch);
      if (value !== undefined) values.set(`insclause-${index}`, value);
    });
    return values;
  }

  private destinations(test: (branch: Branch) => boolean): Set<string> {
    return new Set(this.byDestination((branch) => test(branch) || undefined).keys());
  }
}

/** A query block: one FROM and the destinations that it feeds. The field names are Hive's, except `ast`. */
export class QB {
  /** Its alias after those of the blocks around it, as in `a:b`. Null for the top block. */
  readonly id: string | null;
  readonly aliases = new Set<string>();
  aliasToSubq: ReadonlyMap<string, QBExpr> = NO_ENTRIES;
  /** The subqueries in expressions, as `__subexpr0`. */
  aliasToSubqExpr: ReadonlyMap<string, QBExpr> = NO_ENTRIES;
  aliasToProps: ReadonlyMap<string, Map<string, string>> = NO_ENTRIES;
  /** The AS OF clause of a table. */
  aliasToSystemVersion: ReadonlyMap<string, AstNode> = NO_ENTRIES;
  aliasToCTEs: ReadonlyMap<string, CTEClause> = NO_ENTRIES;
  /** The name and alias of each partitioned table function. */
  ptfNodeToSpec: ReadonlyMap<AstNode, { readonly name: string; readonly alias: string | undefined }> = NO_ENTRIES;
  numSels = 0;
  numSelDi = 0;
  readonly parseInfo: QBParseInfo;

  constructor(
    /** Its TOK_QUERY. */
    readonly ast: AstNode,
    outerId: string | null,
    alias: string | null,
  ) {
    this.id = outerId === null ? alias : `${outerId}:${alias}`;
    this.parseInfo = new QBParseInfo(alias, alias !== null);
  }

  /** `table` or `db.table`. A CTE or view counts as a table here. */
  get aliasToTabs(): ReadonlyMap<string, string> {
    return new Map(this.parseInfo.tables.map(({ alias, parts }) => [alias, parts.join(".")]));
  }

  get destToWindowingSpec(): ReadonlyMap<string, WindowingSpec> {
    return this.parseInfo.byDestination((branch) => (hasWindows(branch) ? windowingSpecOf(branch) : undefined));
  }
}
