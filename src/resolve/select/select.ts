import type { Span } from "../../base/ast.js";
import { concatenated, NONE } from "../../base/collections.js";
import { attributesOf, column, filter, sortedAs } from "../../plan/build.js";
import type { Expression, SortKey } from "../../plan/expression.js";
import { someExpression } from "../../plan/expression-tree.js";
import type { Plan, Window } from "../../plan/plan.js";
import { mapExpressions } from "../../plan/plan-tree.js";
import type * as Unresolved from "../../plan/unresolved.js";
import { BlockCalls } from "../expressions/block-calls.js";
import { bind, bindCondition } from "../expressions/expressions.js";
import { checkDistinctInHaving, checkOlderBlock } from "../older/blocks.js";
import { noteClause } from "../older/first-planner.js";
import { checkGroupingSets } from "../older/grouping-sets.js";
import { checkCorrelatedKeys } from "../older/join-conditions.js";
import { checkSortKeys } from "../older/sort-keys.js";
import { resolveRelation } from "../relations/relations.js";
import type { Resolver } from "../resolver.js";
import { ColumnSource } from "../scope.js";
import { type Aliases, Site } from "../site.js";
import { generate } from "./generators.js";
import { Grouping, isAll, mayAggregate } from "./grouping.js";
import { finishBlock } from "./projection.js";
import { bindSelectList, SelectList } from "./select-items.js";
import { withTimeWindows } from "./time-windows.js";

/** The keys that order or distribute a block's rows. */
export interface Ordering {
  readonly distributeBy: readonly Expression[];
  readonly sortBy: readonly SortKey[];
}

const NO_ORDERING: Ordering = { distributeBy: NONE, sortBy: NONE };

/**
 * Binds every clause against the block's input, which gathers its aggregates and windows. Then stacks the operators:
 * WHERE, the aggregate, HAVING, windows, QUALIFY, a table function or script, and the projection with its ordering.
 */
export function resolveSelect(node: Unresolved.Select, resolver: Resolver, outer: Site | undefined): Plan {
  let from = resolveRelation(node.from, resolver, outer);
  if (resolver.engine.timeWindows && resolver.names.virtual.has("window"))
    from = withTimeWindows(node, from, resolver, outer);
  if ((node.qualify || node.distinct) && resolver.setting("hive.cbo.enable") === "false")
    checkWithoutCbo(node, resolver);
  const where = new Site(resolver, "WHERE", from.sources, outer, undefined, undefined, undefined, node.items);
  const condition = node.where && bindCondition(node.where, where);
  if (outer && condition && resolver.engine.hiveVersion) checkCorrelatedKeys(condition, from.plan.output, resolver);
  let plan = filter(from.plan, condition);

  const calls = new BlockCalls(resolver, node.groupBy);
  const list = bindSelectList(node, where.in("SELECT", calls), from.leading);
  const selectsAggregates = calls.aggregates.length > 0;
  if (selectsAggregates && node.isPiped) {
    const message = "after `|>`, only AGGREGATE takes an aggregate";
    resolver.refuse(node.at, "misplaced-aggregate", "PIPE_OPERATOR_CONTAINS_AGGREGATE_FUNCTION", message);
  }
  const groupAliases = node.having && beforeWindows(list.aliases(false), calls);
  const having = node.having && bindCondition(node.having, where.in("HAVING", calls, groupAliases));
  const qualify = node.qualify && bindCondition(node.qualify, where.in("QUALIFY", calls, list.aliases(false)));
  let ordering = node.script ? NO_ORDERING : bindOrdering(node, list, where, calls);
  if (resolver.engine.olderSyntax) checkOlderBlock({ node, list, calls, filters: [condition, having] }, resolver);
  // Hive 2 takes it in the subquery of a condition.
  if (resolver.engine.olderSyntax && !outer) checkDistinctInHaving(node, calls, resolver);
  if (node.sort && resolver.engine.strictMode && !node.script) checkSortKeys(node, list, resolver);

  let { items, generators } = list;
  let windows = calls.windowLayers.map((layer) => windowOver(plan, layer, node.at));
  let windowFilter = qualify;
  if (aggregates(node, list, having, calls, resolver)) {
    const grouping = new Grouping(
      node.groupBy ?? keysOfDistinct(node, selectsAggregates, resolver),
      plan,
      calls,
      where,
      list,
    );
    const rewrite = (expression: Expression): Expression => grouping.rewrite(expression);
    items = items.map(({ name, value }) => ({ name, value: rewrite(value) }));
    generators = generators.map((generator) => ({ ...generator, args: generator.args.map(rewrite) }));
    if (generators.length > 1) {
      resolver.refuse(
        generators[1].at,
        "misplaced-table-function",
        "UNSUPPORTED_GENERATOR",
        "a query that aggregates may have only one table function",
      );
    }
    windows = windows.map(
      (window) => mapExpressions(window, (value) => grouping.rewrite(value, groupAliases)) as Window,
    );
    windowFilter &&= grouping.rewrite(windowFilter, list.aliases(false));
    ordering = {
      distributeBy: ordering.distributeBy.map(rewrite),
      sortBy: ordering.sortBy.map((key) => sortedAs(key, rewrite(key.value))),
    };
    const groupFilter = having && grouping.rewrite(having, groupAliases);
    const groups = grouping.operator(node.at);
    if (groups.groupingSets && resolver.engine.hiveVersion) checkGroupingSets(groups, resolver);
    plan = filter(groups, groupFilter);
  } else {
    plan = filter(plan, having);
  }
  for (const window of windows) plan = windowOver(plan, window.calls, node.at);
  plan = filter(plan, windowFilter);
  for (const generator of generators) plan = generate(plan, generator, false);
  if (!node.script) return finishBlock(node, plan, items, ordering, resolver);
  return runScript(
    node,
    node.script,
    plan,
    items.map(({ value }) => value),
    resolver,
  );
}

function windowOver(input: Plan, calls: Window["calls"], at: Span): Window {
  return { kind: "window", output: concatenated(input.output, attributesOf(calls)), at, input, calls };
}

/** In Hive, the HAVING of a SELECT DISTINCT without GROUP BY aggregates over the selected items. */
function keysOfDistinct(
  { distinct, having, at }: Unresolved.Select,
  selectsAggregates: boolean,
  { engine }: Resolver,
): Unresolved.GroupBy | undefined {
  if (!distinct || !having || selectsAggregates || engine.havingWithoutGroupBy) return undefined;
  return { at, keys: [{ kind: "star", at, qualifier: [], pattern: undefined }], sets: undefined };
}

/** The aliases of the items that need no window, which are all that HAVING can use. */
function beforeWindows(aliases: Aliases, calls: BlockCalls): Aliases {
  const get = (name: string): Expression | undefined => {
    const value = aliases.get(name);
    return value && calls.layersUsedBy([value]) === 0 ? value : undefined;
  };
  return { ...aliases, get };
}

function checkWithoutCbo({ qualify, distinct, groupBy }: Unresolved.Select, resolver: Resolver): void {
  const hint = "set hive.cbo.enable=true";
  if (qualify) resolver.fail(qualify.at, "needs-cbo", "QUALIFY needs the cost-based optimizer", 10433, hint);
  if (distinct && groupBy)
    resolver.fail(groupBy.at, "needs-cbo", "DISTINCT with GROUP BY needs the cost-based optimizer", undefined, hint);
}

function aggregates(
  node: Unresolved.Select,
  { items }: SelectList,
  having: Expression | undefined,
  calls: BlockCalls,
  resolver: Resolver,
): boolean {
  if (node.groupBy || calls.aggregates.length > 0) return true;
  if (!having) return false;
  if (resolver.engine.havingAggregates && !node.distinct) return true;
  const mayHoldOne = (root: Expression): boolean =>
    someExpression(root, (expression) => expression.kind === "opaque" || mayAggregate(expression, resolver));
  if (mayHoldOne(having) || items.some(({ value }) => mayHoldOne(value))) return true;
  if (!resolver.engine.havingWithoutGroupBy && !node.distinct) {
    resolver.fail(having.at, "invalid-having", "HAVING needs GROUP BY or an aggregate", undefined, "use WHERE");
  }
  return false;
}

function bindOrdering(
  { sort, distributeBy }: Unresolved.Select,
  list: SelectList,
  block: Site,
  calls?: BlockCalls,
): Ordering {
  if (!sort && distributeBy.length === 0) return NO_ORDERING;
  const site = block.in("ORDER BY", calls, list.aliases(true));
  const distribution = distributeBy.map((key) => bind(key, site));
  const sortBy: SortKey[] = [];
  for (const { value, descending, nullsFirst } of sort?.keys ?? NONE) {
    if (isAll(value)) {
      for (const item of list.items) sortBy.push({ value: item.value, descending, nullsFirst });
    } else {
      const item =
        sort?.global || (site.resolver.engine.sortByPositions && distributeBy.length === 0)
          ? list.atPosition(value, "ORDER BY", site.resolver)
          : undefined;
      sortBy.push({ value: item ?? bind(value, site), descending, nullsFirst });
    }
  }
  return { distributeBy: distribution, sortBy };
}

/** What follows a TRANSFORM sees only the columns that it declares. */
function runScript(
  node: Unresolved.Select,
  script: Unresolved.Script,
  input: Plan,
  args: Expression[],
  resolver: Resolver,
): Plan {
  const { at, program } = script;
  noteClause("TRANSFORM", resolver);
  const output = script.columns.map(({ name, type }) => resolver.attribute(name, type));
  const list = new SelectList(resolver);
  for (const attribute of output) list.items.push({ name: attribute.name, value: column(attribute, at) });
  const ordering = bindOrdering(
    node,
    list,
    new Site(resolver, "ORDER BY", [new ColumnSource(undefined, output)], undefined),
  );
  return finishBlock(node, { kind: "transform", output, at, input, program, args }, list.items, ordering, resolver);
}
