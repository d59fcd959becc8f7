import type { AstNode } from "../base/ast.js";
import type { Problem } from "../base/diagnostic.js";
import type { Options } from "../base/options.js";
import type { Statement } from "../base/statement.js";
import type { Catalog } from "../catalog/catalog.js";
import { unknownValue } from "../plan/build.js";
import type { Expression } from "../plan/expression.js";
import type { StatementPlan } from "../plan/plan.js";
import type { Column } from "../plan/table.js";
import type * as Unresolved from "../plan/unresolved.js";
import { lowerExpression } from "../sql/lower/expressions.js";
import { type Lowering, specialNames } from "../sql/lower/lowering.js";
import { QueryLowering } from "../sql/lower/queries.js";
import { lowerStatement } from "../sql/lower/statements.js";
import type { QB } from "../sql/phase1/query-block.js";
import { bind } from "./expressions/expressions.js";
import { ONLY_STAR } from "./older/blocks.js";
import { checkFirstPlanner, noteClause } from "./older/first-planner.js";
import { CteScope } from "./relations/ctes.js";
import { resolveQuery } from "./relations/queries.js";
import { unknownRows } from "./relations/references.js";
import { selectsOnlyStar } from "./relations/relations.js";
import { Resolver } from "./resolver.js";
import { ColumnSource } from "./scope.js";
import { Site } from "./site.js";
import { checkStrictMode } from "./strict.js";
import { resolveChange } from "./writes/changes.js";
import { resolveInsert } from "./writes/insert.js";
import { checkDistinctTargets } from "./writes/partitions.js";

export interface QueryContext {
  readonly catalog: Catalog;
  readonly options: Options;
  readonly statement?: Pick<Statement, "templatedNames">;
  /** Receives every error found. */
  readonly problems: Problem[];
}

export interface QueryAnalysis {
  /** Phase 1's top block. UPDATE, DELETE and MERGE have none. */
  readonly queryBlock: QB | undefined;
  /** The plan before any name was looked up. */
  readonly parsed: Unresolved.Statement | undefined;
  /** Complete even if there are errors: what failed to resolve is opaque, and an unknown table is open. */
  readonly plan: StatementPlan;
}

/**
 * Analyzes a query, INSERT, UPDATE, DELETE or MERGE, or the query inside a CTAS or view definition. Strict mode does
 * not apply to a query that is only `stored`.
 */
export function analyzeQuery(ast: AstNode, context: QueryContext, stored = false): QueryAnalysis {
  return run<QueryAnalysis>(
    ast,
    context,
    (lowering, resolver) => {
      const { statement, queryBlock } = lowerStatement(ast, lowering);
      resolver.ctes = CteScope.of(statement.ctes, undefined);
      const [first] = statement.actions;
      const isQuery = resolver.engine.olderSyntax && first.kind === "insert" && first.destination.kind === "result";
      if (isQuery && selectsOnlyStar(first.query)) noteClause(ONLY_STAR, resolver);
      const sinks = statement.actions.map((action) =>
        action.kind === "insert" ? resolveInsert(action, resolver) : resolveChange(action, resolver),
      );
      resolver.ctes?.checkUnused(resolver);
      if (sinks.length > 1 && !resolver.engine.repeatedTargets) checkDistinctTargets(sinks, resolver);
      checkFirstPlanner(sinks, resolver);
      if (!stored) checkStrictMode(statement, sinks, resolver);
      return { queryBlock, parsed: statement, plan: { sinks } };
    },
    (resolver) => ({
      queryBlock: undefined,
      parsed: undefined,
      plan: { sinks: [{ target: { kind: "result" }, plan: unknownRows(ast, resolver), at: ast }] },
    }),
  );
}

/** Resolves an expression over the given columns: a macro's body, or a DEFAULT or CHECK constraint. */
export function resolveExpression(ast: AstNode, columns: readonly Column[], context: QueryContext): Expression {
  return run(
    ast,
    context,
    (lowering, resolver) => {
      const source = new ColumnSource(
        undefined,
        columns.map((column) => resolver.attributeFor(column)),
      );
      return bind(lowerExpression(ast, lowering), new Site(resolver, "VALUES", [source], undefined));
    },
    () => unknownValue(ast),
  );
}

function run<Result>(
  ast: AstNode,
  { catalog, options, statement, problems }: QueryContext,
  pass: (lowering: Lowering, resolver: Resolver) => Result,
  unknown: (resolver: Resolver) => Result,
): Result {
  const database = catalog.currentDatabase;
  const lowering = new QueryLowering(options, database, [], specialNames(statement?.templatedNames, database));
  const resolver = new Resolver(catalog, lowering, resolveQuery);
  let result: Result;
  try {
    result = pass(lowering, resolver);
  } catch (error) {
    // Each kind of nesting has its limit, but deep expressions in deep CTEs can together exhaust the stack.
    if (!(error instanceof RangeError)) throw error;
    resolver.fail(ast, "limit", "the statement's expressions, subqueries and CTEs are too deep in one another");
    result = unknown(resolver);
  }
  if (lowering.problems.length === 0) return result;
  // Text that is bound more than once, such as a named window or MERGE's ON, is reported once.
  const reported = new Set<string>();
  for (const problem of lowering.problems) {
    const key = `${problem.start} ${problem.end} ${problem.code}`;
    if (!reported.has(key)) problems.push(problem);
    reported.add(key);
  }
  return result;
}
