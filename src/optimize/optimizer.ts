import { fold } from "../base/fold.js";
import type { Attribute, Expression } from "../plan/expression.js";
import { transformExpression } from "../plan/expression-tree.js";
import type { Plan, StatementPlan } from "../plan/plan.js";
import { inputsOf, mapExpressions, walkPlan, withInputs } from "../plan/plan-tree.js";
import type { DataType } from "../types/data-type.js";
import type { ValueContext } from "../types/values/value.js";
import type { OptimizerRule, RuleContext } from "./rule.js";
import { combineFilters } from "./rules/combine-filters.js";
import { combineProjections } from "./rules/combine-projections.js";
import { extractJoinConditions } from "./rules/extract-join-conditions.js";
import { foldConstants } from "./rules/fold-constants.js";
import { inlineReferences } from "./rules/inline-references.js";
import { outerToInnerJoin } from "./rules/outer-to-inner-join.js";
import { predicateSubqueryToJoin } from "./rules/predicate-subquery-to-join.js";
import { pruneColumns } from "./rules/prune-columns.js";
import { pruneFilters } from "./rules/prune-filters.js";
import { prunePartitions } from "./rules/prune-partitions.js";
import { pushDownJoinConditions } from "./rules/push-down-join-conditions.js";
import { pushDownLimits } from "./rules/push-down-limits.js";
import { pushDownPredicates } from "./rules/push-down-predicates.js";
import { scalarSubqueryToJoin } from "./rules/scalar-subquery-to-join.js";
import { simplifyBooleans } from "./rules/simplify-booleans.js";
import { simplifyNulls } from "./rules/simplify-nulls.js";

/** Rules by name, in the order in which they are tried. */
export type OptimizerRules = Readonly<Record<string, OptimizerRule>>;

interface Batch {
  readonly name: string;
  readonly rules: OptimizerRules;
  /** Its rules are given only the top operator of each query and subquery. */
  readonly rootsOnly?: true;
}

/** How many operators a rule changed within a batch. */
export interface FiredRule {
  readonly batch: string;
  readonly rule: string;
  readonly count: number;
}

export interface OptimizedPlan extends StatementPlan {
  readonly fired: readonly FiredRule[];
}

/** Every pass leaves a valid plan, so a batch that has not settled by now just ends. */
const MAX_PASSES = 100;

function batchesWith(customRules: OptimizerRules): Batch[] {
  return [
    { name: "Simplify", rules: { inlineReferences, foldConstants, simplifyNulls, simplifyBooleans } },
    { name: "Subqueries", rules: { predicateSubqueryToJoin, scalarSubqueryToJoin } },
    {
      name: "Operators",
      rules: {
        foldConstants,
        simplifyNulls,
        simplifyBooleans,
        pruneFilters,
        combineFilters,
        outerToInnerJoin,
        extractJoinConditions,
        pushDownJoinConditions,
        pushDownPredicates,
        combineProjections,
        pushDownLimits,
        ...customRules,
      },
    },
    { name: "Partitions", rules: { prunePartitions } },
    { name: "Columns", rules: { pruneColumns }, rootsOnly: true },
    { name: "Finish", rules: { combineProjections } },
  ];
}

/** Custom rules join the main batch, after the built-in ones. */
export function optimize(
  plan: StatementPlan,
  values: ValueContext | undefined,
  customRules: OptimizerRules = {},
): OptimizedPlan {
  const optimizer = new Optimizer(plan, values, batchesWith(customRules), Object.keys(customRules).length > 0);
  const sinks = plan.sinks.map((sink) => ({ ...sink, plan: optimizer.optimize(sink.plan) }));
  return { sinks, fired: [...optimizer.fired.values()] };
}

class Optimizer implements RuleContext {
  readonly fired = new Map<string, FiredRule>();
  private readonly uses = new Map<Plan, number>();
  private readonly optimizedTargets = new Map<Plan, Plan>();
  /** A WeakMap in each rule would carry every statement's plan into V8's old generation. */
  private readonly settledExpressions = new Map<object, Set<Expression>>();
  /** The resolver's ids count up from 0, so these count down. */
  private lastId = 0;

  constructor(
    { sinks }: StatementPlan,
    readonly values: ValueContext | undefined,
    private readonly batches: readonly Batch[],
    /** Whether to search expressions for subqueries. A rule of the caller's may make one; no built-in rule does. */
    private hasSubqueries: boolean,
  ) {
    walkPlan(
      sinks.map((sink) => sink.plan),
      (plan) => {
        if (plan.kind === "reference") this.uses.set(plan.target, (this.uses.get(plan.target) ?? 0) + 1);
      },
      ({ kind }) => {
        this.hasSubqueries ||= kind === "subquery";
      },
    );
  }

  isShared(target: Plan): boolean {
    return this.uses.get(target) !== 1;
  }

  newAttribute(name: string, type: DataType): Attribute {
    return { id: --this.lastId, name, type };
  }

  settledBy(rewrite: object): Set<Expression> {
    const settled = this.settledExpressions.get(rewrite) ?? new Set();
    if (settled.size === 0) this.settledExpressions.set(rewrite, settled);
    return settled;
  }

  optimize(root: Plan): Plan {
    const optimized = this.batches.reduce((plan, batch) => this.settle(plan, batch), root);
    return this.transformQueries(optimized, (plan) => {
      if (plan.kind !== "reference") return plan;
      if (!this.optimizedTargets.has(plan.target)) this.optimizedTargets.set(plan.target, this.optimize(plan.target));
      return { ...plan, target: this.optimizedTargets.get(plan.target)! };
    });
  }

  private settle(root: Plan, batch: Batch): Plan {
    const rules = Object.entries(batch.rules);
    const applyRules = (plan: Plan): Plan => {
      for (const [name, rule] of rules) {
        const rewritten = rule(plan, this);
        if (rewritten !== plan) this.record(batch.name, name);
        plan = rewritten;
      }
      return plan;
    };
    const settled = new Set<Plan>();
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const next = batch.rootsOnly
        ? this.transformQueries(root, same, applyRules)
        : this.transformQueries(root, applyRules, same, settled);
      if (next === root) break;
      root = next;
    }
    return root;
  }

  private record(batch: string, rule: string): void {
    const key = `${batch} ${rule}`;
    this.fired.set(key, { batch, rule, count: (this.fired.get(key)?.count ?? 0) + 1 });
  }

  /**
   * Rewrites every operator, inputs first, and then the root of each query: those of subqueries too. `settled` gathers the
   * operators at and beneath which nothing changed. A rule sees no more than that, so a later pass can skip them.
   */
  private transformQueries(root: Plan, onOperator: (plan: Plan) => Plan, onRoot = same, settled?: Set<Plan>): Plan {
    const inSubquery = (node: Expression): Expression => {
      if (node.kind !== "subquery") return node;
      const plan = this.transformQueries(node.plan, onOperator, onRoot, settled);
      return plan === node.plan ? node : { ...node, plan };
    };
    const rewrite = (operator: Plan, inputs: Plan[]): Plan => {
      let plan = withInputs(operator, inputs);
      if (this.hasSubqueries) plan = mapExpressions(plan, (expression) => transformExpression(expression, inSubquery));
      plan = onOperator(plan);
      if (plan === operator) settled?.add(plan);
      return plan;
    };
    return onRoot(fold(root, inputsOf, rewrite, (plan) => (settled?.has(plan) ? plan : undefined)));
  }
}

const same = (plan: Plan): Plan => plan;
