import type { Span } from "../../base/ast.js";
import { concatenated, NONE } from "../../base/collections.js";
import { needs } from "../../engine/features.js";
import { attributesOf, conjunction, join, passOn, project, unknownValue } from "../../plan/build.js";
import type { Expression } from "../../plan/expression.js";
import type { Plan } from "../../plan/plan.js";
import type * as Unresolved from "../../plan/unresolved.js";
import { applyOperator } from "../expressions/calls.js";
import { bindCondition } from "../expressions/expressions.js";
import { bindName } from "../expressions/names.js";
import { checkJoinCondition, checkJoinKeys } from "../older/join-conditions.js";
import type { Resolver } from "../resolver.js";
import { hasUnknownWidth, type ResolvedFrom, ColumnSource } from "../scope.js";
import { Site } from "../site.js";

type JoinClause = Pick<Unresolved.Join, "joinType" | "condition" | "using" | "at">;

export function joinRelations(
  node: JoinClause,
  left: ResolvedFrom,
  right: ResolvedFrom,
  resolver: Resolver,
  outer: Site | undefined,
): ResolvedFrom {
  if (node.using)
    return joinUsing(
      node,
      node.using === "natural" ? commonNames(left, right, node.at) : node.using,
      left,
      right,
      resolver,
    );
  const sources = concatenated(left.sources, right.sources);
  const condition = node.condition && bindCondition(node.condition, new Site(resolver, "ON", sources, outer));
  const plan = join(node.joinType, left.plan, right.plan, condition, node.at);
  if (resolver.engine.strictMode) checkJoinKeys(plan, resolver);
  if (resolver.engine.olderSyntax) checkJoinCondition(plan, resolver);
  if (hidesRight(node)) return { ...left, plan };
  if (resolver.engine.usingMergesColumns) return { plan, sources, leading: left.leading };
  for (const source of sources) source.merged = undefined;
  return { plan, sources, leading: NONE };
}

function commonNames(left: ResolvedFrom, right: ResolvedFrom, at: Span): Unresolved.Name[] {
  const namesOf = ({ sources }: ResolvedFrom): Set<string> =>
    new Set(sources.flatMap(({ columns }) => columns.map(({ name }) => name)));
  const rightNames = namesOf(right);
  return [...namesOf(left)]
    .filter((name) => name !== "*" && rightNames.has(name))
    .map((name) => ({ kind: "name", at, parts: [name] }));
}

function hidesRight({ joinType }: JoinClause): boolean {
  return joinType === "semi" || joinType === "anti";
}

/** Of the tables on one side that have the column, Spark takes the first. Hive, which merges no columns, takes the last. */
function keySources(
  { parts }: Unresolved.Name,
  sources: readonly ColumnSource[],
  { engine }: Resolver,
): readonly ColumnSource[] {
  if (engine.usingMergesColumns) {
    const first = sources.find((source) => !source.merged?.has(parts[0]) && source.find(parts[0]));
    return first ? [first] : sources;
  }
  const last = sources.findLastIndex((source) => source.find(parts[0]));
  if (last < 0) return sources;
  const unmerged = sources[last].map((attribute) => attribute);
  unmerged.merged = undefined;
  return [unmerged, ...sources.slice(last + 1)];
}

function isRepeated(key: Expression, { sources }: ResolvedFrom): boolean {
  return key.kind === "column" && sources.filter((source) => source.find(key.attribute.name)).length > 1;
}

/** Whether the key's table came in on the right of a LEFT or FULL join. */
function mayBeMissing(key: Expression, from: Plan): boolean {
  for (let plan = from; plan.kind === "join" && key.kind === "column"; plan = plan.left) {
    if (plan.right.output.includes(key.attribute)) return plan.joinType === "left" || plan.joinType === "full";
  }
  return false;
}

/** Of each pair of columns, `*` and a bare name mean the one on the side whose rows the join keeps. */
function joinUsing(
  node: JoinClause,
  using: readonly Unresolved.Name[],
  left: ResolvedFrom,
  right: ResolvedFrom,
  resolver: Resolver,
): ResolvedFrom {
  const { joinType, at } = node;
  needs(resolver, "chainedUsing", left.plan.kind === "join" && using[0]?.at, "write the condition with ON");
  const keysOf = ({ sources }: ResolvedFrom): Expression[] =>
    using.map((name) => bindName(name, new Site(resolver, "USING", keySources(name, sources, resolver), undefined)));
  const [leftKeys, rightKeys] = [keysOf(left), keysOf(right)];
  const pairs = (operator: string): Expression[] =>
    using.map(({ at }, index) => applyOperator(operator, [leftKeys[index], rightKeys[index]], at, resolver));
  const terms = pairs("=");
  // Open tables may have more columns in common.
  if (node.using === "natural" && hasUnknownWidth(left.plan.output.concat(right.plan.output)))
    terms.push(unknownValue(at, "NATURAL"));
  const joined = join(joinType, left.plan, right.plan, conjunction(terms), at);
  const usesMissingKey =
    !resolver.engine.usingMergesColumns &&
    leftKeys.some((key) => isRepeated(key, left) && mayBeMissing(key, left.plan));
  const plan = usesMissingKey ? { ...joined, usesMissingKey } : joined;
  if (hidesRight(node)) {
    const keys = resolver.engine.usingMergesColumns
      ? leftKeys.flatMap((key) => (key.kind === "column" ? key.attribute : []))
      : NONE;
    return { ...left, plan, leading: [...keys, ...left.leading] };
  }

  const names = using.map(({ parts }) => parts[0]);
  const hide = (sources: readonly ColumnSource[], hidden = names): void => {
    for (const source of sources) source.merged = new Set([...(source.merged ?? []), ...hidden]);
  };
  const sources = left.sources.concat(right.sources);
  const earlier = left.leading.filter(({ name }) => !names.includes(name));
  if (joinType === "full" && resolver.engine.usingMergesColumns) {
    const either = pairs("coalesce").map((value, index) => ({
      attribute: resolver.attribute(names[index], value.type),
      value,
    }));
    hide(sources);
    return {
      plan: project(plan, plan.output.map((attribute) => passOn(attribute, at)).concat(either)),
      sources: [new ColumnSource(undefined, attributesOf(either)), ...sources],
      leading: attributesOf(either).concat(earlier),
    };
  }
  const kept = (joinType === "right" ? rightKeys : leftKeys).flatMap((key) =>
    key.kind === "column" ? key.attribute : [],
  );
  hide((joinType === "right" ? left : right).sources);
  // `*` lists the kept columns as leading ones, and no namesake of theirs.
  if (!resolver.engine.usingMergesColumns) {
    for (const source of sources) for (const { name } of kept) if (source.find(name)) hide([source], [name]);
  }
  return { plan, sources, leading: kept.concat(earlier) };
}
