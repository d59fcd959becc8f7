import { concatenated, NONE } from "../../base/collections.js";
import { literal, unknownValue } from "../../plan/build.js";
import type { Expression, Frame, SortKey, WindowCall } from "../../plan/expression.js";
import { someExpression } from "../../plan/expression-tree.js";
import type * as Unresolved from "../../plan/unresolved.js";
import { BIGINT, formatType, INT, UNKNOWN } from "../../types/data-type.js";
import { isInterval, isNumeric, isTemporal } from "../../types/groups.js";
import type { Resolver } from "../resolver.js";
import type { Site } from "../site.js";
import { applyFunction, bindArguments, type Callee, isBuiltIn } from "./calls.js";
import { bind, bindCondition } from "./expressions.js";
import { checkOrdered } from "./orderable.js";

const RANDOM = new Set(["rand", "randn", "uuid", "monotonically_increasing_id", "input_file_name"]);

function bindSortKeys(keys: readonly Unresolved.SortKey[], site: Site): SortKey[] {
  return keys.map(({ value, descending, nullsFirst }) => ({ value: bind(value, site), descending, nullsFirst }));
}

/** Aggregates skip NULL, so `f(x) FILTER (WHERE c)` is `f(CASE WHEN c THEN x END)`. */
function onlyWhere(args: Expression[], when: Expression | undefined): Expression[] {
  if (!when) return args;
  const [then = literal("1", INT, when.at), ...rest] = args;
  return [
    { kind: "case", type: then.type, at: then.at, branches: [{ when, then }], otherwise: undefined, picksRows: true },
    ...rest,
  ];
}

function checkCount({ args, star, distinct, at }: Unresolved.Call, resolver: Resolver): void {
  if (args.length === 0 && !star)
    resolver.fail(at, "argument-count", "`count` takes an argument", undefined, "write count(*)");
  if (args.length > 1 && !distinct)
    resolver.fail(at, "argument-count", "`count` takes several arguments only with DISTINCT");
}

export function bindAggregate(node: Unresolved.Call, callee: Callee, site: Site): Expression {
  const { resolver, calls } = site;
  const { at, distinct } = node;
  if (!calls) {
    // A subquery in HAVING may use the aggregates of the query around it.
    if (site.outer?.calls && site.clause === "WHERE") return bindAggregate(node, callee, site.outer);
    const hint = site.clause === "WHERE" ? "filter on it in HAVING" : undefined;
    const message = `\`${node.name}\` cannot be used in ${site.clause}`;
    if (site.clause === "WHERE" && !resolver.engine.numberedErrors)
      return resolver.refuse(at, "misplaced-aggregate", "INVALID_WHERE_CONDITION", message, hint);
    return resolver.fail(at, "misplaced-aggregate", message, 10128, hint);
  }
  const star = resolver.engine.starsInAggregates ? undefined : node.args.find(({ kind }) => kind === "star");
  if (star) {
    const message = "Hive does not allow this `*` in an aggregate";
    const hint = "use count(*), or name the columns";
    return resolver.fail(star.at, "misplaced-star", message, undefined, hint);
  }
  const inner = site.in("an aggregate");
  const given = onlyWhere(
    bindArguments(node, inner, false),
    node.filter ? bindCondition(node.filter, inner) : calls.condition,
  );
  const isRandom =
    resolver.engine.checksEveryClause &&
    isBuiltIn(callee) &&
    given.some((arg) => someExpression(arg, (part) => part.kind === "call" && RANDOM.has(part.name)));
  if (isRandom) {
    const message = `the argument of \`${node.name}\` must be deterministic`;
    resolver.refuse(
      at,
      "misplaced-aggregate",
      "AGGREGATE_FUNCTION_WITH_NONDETERMINISTIC_EXPRESSION",
      message,
      "compute it in a subquery",
    );
  }
  if (callee?.name === "count" && resolver.engine.hiveVersion) checkCount(node, resolver);
  if (node.withinGroup.length === 0 && callee?.kind !== "window") {
    const { name, args, type } = applyFunction(node.name, callee, given, at, resolver);
    return calls.addAggregate({ type, at, name, args, distinct, order: NONE });
  }
  const order = bindSortKeys(node.withinGroup, inner);
  if (callee?.kind === "window" || callee?.name === "listagg") {
    const { type: own } = applyFunction(node.name, callee, callee.kind === "window" ? [] : given, at, resolver);
    // The rank that a row would have is wider than that of a row in a window.
    const type = own.kind === "int" ? BIGINT : own;
    return calls.addAggregate({ type, at, name: callee.name, args: given, distinct, order });
  }
  const values = given.concat(order.map(({ value }) => value));
  const { name, args, type } = applyFunction(node.name, callee, values, at, resolver);
  const converted = order.map((key, index) => ({ ...key, value: args[given.length + index] }));
  return calls.addAggregate({ type, at, name, args: args.slice(0, given.length), distinct, order: converted });
}

function isBounded(frame: Frame | undefined): boolean {
  return frame !== undefined && (Number.isFinite(frame.from) || Number.isFinite(frame.to));
}

/** A ranking or offset function has a frame of its own, which a window may only repeat. A computed bound is not known here. */
function mayBeOwnFrame(name: string, { unit, from, to }: Frame): boolean {
  if (name === "nth_value" || Number.isNaN(from) || Number.isNaN(to)) return true;
  if (name === "lead" || name === "lag") return unit === "rows" && from === to;
  return from === -Infinity && to === 0 && (unit === "range") === (name === "cume_dist");
}

/** Spark's rules for a window. */
function checkWindow(
  { at, name, distinct, filter }: Unresolved.Call,
  callee: Callee,
  window: Pick<WindowCall, "partitionBy" | "orderBy" | "frame">,
  resolver: Resolver,
): void {
  const { partitionBy, orderBy, frame } = window;
  const refuse = (message: string, errorClass?: string, hint?: string): unknown =>
    resolver.refuse(at, "invalid-window", errorClass, message, hint);
  for (const key of partitionBy) checkOrdered(key, "a window's key", resolver, "EXPRESSION_TYPE_IS_NOT_ORDERABLE");
  for (const { value } of orderBy) checkOrdered(value, "a window's key", resolver);
  if (distinct)
    refuse(
      "a window function cannot take DISTINCT",
      "DISTINCT_WINDOW_FUNCTION_UNSUPPORTED",
      "to count, use size(collect_set(...) OVER ...)",
    );
  if (filter) refuse("a window function cannot take FILTER", undefined, "pass it a CASE");
  if (callee?.kind === "window" && orderBy.length === 0) refuse(`\`${name}\` needs ORDER BY in its window`);
  else if (callee?.kind === "window" && frame && !mayBeOwnFrame(name, frame)) refuse(`\`${name}\` takes no frame`);
  const key = orderBy.at(0)?.value.type ?? UNKNOWN;
  const distances =
    frame?.unit === "range"
      ? [frame.from, frame.to].filter((bound) => bound !== 0 && Math.abs(bound) !== Infinity)
      : NONE;
  // A distance that is computed is NaN here, and may be an interval.
  const measures = (distance: number): boolean =>
    isNumeric(key) || key.kind === "date" || (Number.isNaN(distance) && (isTemporal(key) || isInterval(key)));
  if (key.kind !== "unknown" && !distances.every(measures))
    refuse(`a RANGE frame cannot measure ${formatType(key)} so`, "DATATYPE_MISMATCH");
}

export function bindWindowCall(node: Unresolved.Call, over: Unresolved.Window, callee: Callee, site: Site): Expression {
  const { resolver, calls } = site;
  const { at, distinct } = node;
  if (!calls || site.clause === "HAVING") {
    const hint = site.clause === "WHERE" ? "filter on it in QUALIFY, or in a query around this one" : undefined;
    return resolver.fail(at, "misplaced-window", `a window function cannot be used in ${site.clause}`, undefined, hint);
  }
  if (isBuiltIn(callee) && callee.kind !== "aggregate" && callee.kind !== "window") {
    return resolver.fail(at, "invalid-window", `\`${node.name}\` cannot be used with OVER`, 10011);
  }
  const takesFrame = callee?.kind !== "window" || callee.name.endsWith("_value") || !resolver.engine.restrictedWindows;
  if (!takesFrame && isBounded(over.frame)) {
    resolver.fail(at, "invalid-window", `\`${node.name}\` works on its whole partition, and takes no frame`);
  }
  const { insideWindow } = calls;
  calls.insideWindow = true;
  const given = onlyWhere(bindArguments(node, site, false), node.filter && bindCondition(node.filter, site));
  const partitionBy = over.partitionBy.map((key) => bind(key, site));
  const orderBy = bindSortKeys(over.orderBy, site);
  // A window call has no place for the direction of WITHIN GROUP, so DESC marks it as inexact.
  const order = bindSortKeys(node.withinGroup, site);
  const values = concatenated(
    given,
    order.map(({ value }) => value),
  );
  const { name, args, type } = applyFunction(node.name, callee, values, at, resolver);
  const offset = name === "lead" || name === "lag" ? given.at(1) : undefined;
  if (resolver.engine.restrictedWindows && offset?.kind === "literal" && Number(offset.text) < 0) {
    const hint = `use ${name === "lag" ? "lead" : "lag"}()`;
    resolver.fail(offset.at, "argument-value", `\`${name}\` takes no negative offset`, undefined, hint);
  }
  if (order.some(({ descending }) => descending)) partitionBy.push(unknownValue(at, "DESC"));
  const { frame, ignoreNulls } = over;
  if (resolver.engine.orderedWindows) checkWindow(node, callee, { partitionBy, orderBy, frame }, resolver);
  calls.insideWindow = insideWindow;
  return calls.addWindow({ type, at, name, args, distinct, ignoreNulls, partitionBy, orderBy, frame });
}
