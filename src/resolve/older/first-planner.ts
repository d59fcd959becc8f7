// The cost-based planner does not take every statement, and the first one cannot do all that it can.
import type { Span } from "../../base/ast.js";
import { errorAt, type Problem } from "../../base/diagnostic.js";
import { type Feature, FEATURES, needs } from "../../engine/features.js";
import type { Plan, Sink } from "../../plan/plan.js";
import { expressionsOf, walkPlan } from "../../plan/plan-tree.js";
import type { Resolver } from "../resolver.js";
import { checkFilteredViews } from "./lateral-views.js";
import { faultOfSubqueries, subqueriesIn } from "./subqueries.js";

export function noteClause(clause: string, resolver: Resolver): void {
  (resolver.plannerClauses ??= new Set()).add(clause);
}

export function hasClause(clause: string, resolver: Resolver): boolean {
  return resolver.plannerClauses?.has(clause) ?? false;
}

/** Why the statement is left to the first planner, if it is. */
export function whyUnplanned(resolver: Resolver): string | undefined {
  if (!resolver.isOn("hive.cbo.enable")) return "with hive.cbo.enable=false";
  const clauses = resolver.plannerClauses;
  const clause = clauses && resolver.engine.types.unplannedClauses.find((one) => clauses.has(one));
  return clause && `in ${resolver.engine.name}, in a statement with ${clause}`;
}

/** Hive 1 gives few statements to the cost-based planner, and is taken to give it none. */
export function usesFirstPlanner(resolver: Resolver): boolean {
  return !resolver.engine.has.freeSubquery || whyUnplanned(resolver) !== undefined;
}

/** Reports what no version's first planner does, if the statement is left to it. */
export function needsNewPlanner(resolver: Resolver, feature: Feature, at: Span): void {
  const reason = resolver.engine.has[feature] && whyUnplanned(resolver);
  if (reason) resolver.problems.push(needsPlanner(at, FEATURES[feature][1], reason));
  else needs(resolver, feature, at);
}

export function needsPlanner(at: Span, what: string, reason: string, hint?: string): Problem {
  return errorAt(at, "needs-cbo", `${what} needs the cost-based optimizer, which is not used ${reason}`, { hint });
}

/** A view was planned when it was made, and its places are in another script. */
function ownOperators(sinks: readonly Sink[]): Plan[] {
  const operators: Plan[] = [];
  walkPlan(
    sinks.map(({ plan }) => plan),
    (plan) => {
      if (plan.kind === "reference" && plan.view) return false;
      operators.push(plan);
      return true;
    },
  );
  return operators;
}

/** Hive 2 taught these to the first planner too. */
const LIFTED_IN_2: readonly Feature[] = ["unequalCorrelation", "outerOnlyTerm"];

function checkUnplanned(plan: Plan, reason: string, resolver: Resolver): void {
  const refuse = (at: Span, what: string): void => {
    resolver.problems.push(needsPlanner(at, what, reason));
  };
  if (plan.kind === "setOperation" && plan.operator !== "union") refuse(plan.at, plan.operator.toUpperCase());
  // Where the setting is to blame, the block has reported its QUALIFY.
  if (plan.kind === "filter" && plan.input.kind === "window" && resolver.isOn("hive.cbo.enable"))
    refuse(plan.condition.at, "QUALIFY");
  const subqueries = expressionsOf(plan).flatMap(subqueriesIn);
  const value = subqueries.find(({ form }) => plan.kind !== "filter" || form === "scalar");
  const fault = plan.kind === "filter" ? faultOfSubqueries(plan.condition) : undefined;
  if (value) refuse(value.at, "a subquery as a value");
  else if (fault && !LIFTED_IN_2.includes(fault.feature)) refuse(fault.at, FEATURES[fault.feature][1]);
}

export function checkFirstPlanner(sinks: readonly Sink[], resolver: Resolver): void {
  // Hive 1 has these limits everywhere, and they are reported as such.
  if (!resolver.engine.strictMode || !resolver.engine.has.freeSubquery) return;
  const clauses = resolver.plannerClauses;
  if (!clauses && resolver.isOn("hive.cbo.enable")) return;
  if (clauses?.has("SORT BY") && ownOperators(sinks).some(({ kind }) => kind === "limit"))
    clauses.add("SORT BY and LIMIT");
  const reason = whyUnplanned(resolver);
  if (reason) for (const plan of ownOperators(sinks)) checkUnplanned(plan, reason, resolver);
  else if (clauses?.has("LATERAL VIEW") && clauses.has("subquery")) checkFilteredViews(ownOperators(sinks), resolver);
}
