import type { Span } from "../../base/ast.js";
import { NONE } from "../../base/collections.js";
import { aggregate, attributesOf, column, passOn, project, sortedAs, unknownValue } from "../../plan/build.js";
import type { Attribute, Expression, Named } from "../../plan/expression.js";
import { ExpressionMap } from "../../plan/expression-keys.js";
import { replaceExpressions, someExpression } from "../../plan/expression-tree.js";
import type { Plan } from "../../plan/plan.js";
import type * as Unresolved from "../../plan/unresolved.js";
import { checkDistinct, checkOrdered } from "../expressions/orderable.js";
import { noteClause } from "../older/first-planner.js";
import type { Resolver } from "../resolver.js";
import { hasUnknownWidth } from "../scope.js";
import { observerOf } from "../watcher.js";
import type { Ordering } from "./select.js";
import { type Item, mayHoldMore } from "./select-items.js";

/** The top of a block: its projection, DISTINCT, and ordering. A key that is not selected rides along until then. */
export function finishBlock(
  node: Unresolved.Select,
  input: Plan,
  selected: readonly Item[],
  ordering: Ordering,
  resolver: Resolver,
): Plan {
  const plan = projectAndOrder(node, input, selected, ordering, resolver);
  // The items of a TRANSFORM are its input, and not these.
  const observer = node.script ? undefined : observerOf(resolver);
  return observer ? observer.block(node, selected, plan, resolver) : plan;
}

function projectAndOrder(
  node: Unresolved.Select,
  input: Plan,
  selected: readonly Item[],
  ordering: Ordering,
  resolver: Resolver,
): Plan {
  const { at, sort, distinct } = node;
  const items = selected.map((item): Named => ({ attribute: attributeFor(item, resolver), value: item.value }));
  if (resolver.engine.repeatsAreOneColumn) markRepeats(items, resolver);
  const { length } = items;
  let { distributeBy, sortBy } = ordering;
  for (const { value } of sortBy) checkOrdered(value, "a sort key", resolver);
  if (distributeBy.length + sortBy.length > 0) {
    // CLUSTER BY is both, with the same keys. It counts as the one that later versions plan.
    const clusters = node.distributeBy.length > 0 && node.distributeBy[0].at.start === sort?.keys[0].value.at.start;
    if (!sort?.global) noteClause(sort && !clusters ? "SORT BY" : "DISTRIBUTE BY", resolver);
    const mustBeSelected = distinct || (!sort?.global && !resolver.engine.distributeByUnselected);
    if (!resolver.engine.distributeByUnselected) checkSelectedNames(node.distributeBy, selected, resolver);
    const overOutput = keyRewriter(items, mustBeSelected, resolver);
    distributeBy = distributeBy.map(overOutput);
    sortBy = sortBy.map((key) => sortedAs(key, overOutput(key.value)));
  }
  let plan: Plan = project(input, items, at);
  const { output } = plan;
  if (distinct) {
    // Beside a window function, Hive computes the items first, and takes the distinct ones in a step of its own.
    const hasWindows = (input.kind === "filter" ? input.input : input).kind === "window";
    if (resolver.engine.restrictedSubqueries && !hasWindows) checkNoSubquery(items, resolver);
    for (const { value } of items) checkDistinct(value.type, value.at, "DISTINCT", resolver);
    const keys = [...new Set(output)].map((attribute) => passOn(attribute, at));
    plan = aggregate(plan, keys, NONE, at);
  }
  if (distributeBy.length > 0) plan = { kind: "distribute", output: plan.output, at, input: plan, keys: distributeBy };
  if (sort) plan = { kind: "sort", output: plan.output, at: sort.at, input: plan, keys: sortBy, global: sort.global };
  if (plan.output.length === length) return plan;
  return project(
    plan,
    items.slice(0, length).map(({ attribute, value }) => passOn(attribute, value.at)),
    at,
  );
}

/** Of the items that pass on one column under one name, that name means the first. */
function markRepeats(items: Named[], resolver: Resolver): void {
  const firsts = new Map<string, Expression>();
  items.forEach(({ attribute, value }, index) => {
    const { name, type, wildcard } = attribute;
    const first = firsts.get(name);
    if (!first) firsts.set(name, value);
    else if (!wildcard && isSameColumn(first, value, name))
      items[index] = { attribute: { ...resolver.attribute(name, type), repeat: true }, value };
  });
}

function isSameColumn(a: Expression, b: Expression, name: string): boolean {
  // An alias makes a new column.
  if (a.kind === "column" && b.kind === "column") return a.attribute === b.attribute && a.attribute.name === name;
  return (
    a.kind === "openColumn" &&
    b.kind === "openColumn" &&
    a.name === b.name &&
    a.candidates.some((one) => b.candidates.includes(one))
  );
}

function attributeFor({ name, value }: Item, resolver: Resolver): Attribute {
  if (value.kind === "column" && value.attribute.name === name) return value.attribute;
  return name === "*" ? resolver.wildcard() : resolver.attribute(name, value.type);
}

/** Rewrites a key over the input into one over the items, adding to them where that is allowed. */
function keyRewriter(items: Named[], mustBeSelected: boolean, resolver: Resolver): (key: Expression) => Expression {
  const selected = new ExpressionMap<Attribute>();
  for (const { attribute, value } of items.toReversed()) selected.set(value, attribute);
  const reuse = (node: Expression): Expression | undefined => {
    const attribute = selected.get(node);
    return attribute && column(attribute, node.at);
  };
  const carry = (value: Expression): Expression => {
    const attribute =
      value.kind === "column" ? value.attribute : resolver.attribute(`_order${items.length}`, value.type);
    items.push({ attribute, value });
    selected.set(value, attribute);
    return column(attribute, value.at);
  };
  if (!mustBeSelected) return (key) => reuse(key) ?? (key.kind === "literal" ? key : carry(key));

  const unselected = (node: Expression): Expression | undefined => {
    if (node.kind !== "column" && node.kind !== "openColumn") return undefined;
    const name = node.kind === "column" ? node.attribute.name : node.name;
    if (node.kind === "openColumn") {
      const namesake = items.find(({ value }) => value.kind === "openColumn" && value.name === name);
      if (namesake) return column(namesake.attribute, node.at);
      const candidates = node.candidates.flatMap((wildcard) => selected.get(column(wildcard, node.at)) ?? []);
      if (candidates.length > 0) return { ...node, candidates };
    }
    if (hasUnknownWidth(attributesOf(items))) return unknownValue(node.at, name);
    return notSelected(name, node.at, resolver);
  };
  return (key) =>
    replaceExpressions(key, (node) => (node.kind === "literal" ? node : (reuse(node) ?? unselected(node))));
}

function notSelected(name: string, at: Span, resolver: Resolver): Expression {
  return resolver.fail(at, "unknown-column", `\`${name}\` must be in the select list to be used here`, 10004);
}

/** In Hive, DISTRIBUTE BY sees a column only under the name that the select list gives it. */
function checkSelectedNames(keys: readonly Unresolved.Expression[], items: readonly Item[], resolver: Resolver): void {
  if (keys.length === 0 || mayHoldMore(items, resolver)) return;
  const names = new Set(items.map(({ name }) => name));
  for (const key of keys) {
    if (key.kind !== "name" || key.parts.some((part) => names.has(part) || resolver.isTemplated(part))) continue;
    notSelected(key.parts.at(-1)!, key.at, resolver);
  }
}

function checkNoSubquery(items: readonly Named[], resolver: Resolver): void {
  const item = items.find(({ value }) => someExpression(value, ({ kind }) => kind === "subquery"));
  if (item)
    resolver.fail(item.value.at, "unsupported-subquery", "Hive does not allow a subquery in SELECT DISTINCT", 10249);
}
