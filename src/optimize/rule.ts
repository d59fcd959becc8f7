import type { Attribute, Expression } from "../plan/expression.js";
import { transformExpression } from "../plan/expression-tree.js";
import type { Plan } from "../plan/plan.js";
import { mapExpressions } from "../plan/plan-tree.js";
import type { DataType } from "../types/data-type.js";
import type { ValueContext } from "../types/values/value.js";

export interface RuleContext {
  /** Absent for a dialect whose values are not modelled. */
  readonly values: ValueContext | undefined;
  /** Whether the statement uses this CTE or view more than once. */
  isShared(target: Plan): boolean;
  /** A column with an id that nothing else in the statement has. */
  newAttribute(name: string, type: DataType): Attribute;
  /** @internal The statement's expressions that a rewrite has left as they were. */
  settledBy(rewrite: object): Set<Expression>;
}

/**
 * Rewrites one operator into a plan with the same rows and output columns. It returns the same object if it does not
 * apply: that is how a batch knows that it has reached its fixed point.
 */
export type OptimizerRule = (plan: Plan, context: RuleContext) => Plan;

/** Makes a rule that rewrites each expression of an operator, operands first. */
export function expressionRule(rewrite: (expression: Expression, context: RuleContext) => Expression): OptimizerRule {
  return (plan, context) => mapExpressions(plan, (root) => transformExpression(root, (node) => rewrite(node, context)));
}

/**
 * As `expressionRule`, for a rewrite that leaves columns and literals alone and sees only the expression. Operators move
 * far more often than their expressions change, so one that it has left as it was is not searched again.
 */
export function simplifyingRule(rewrite: (expression: Expression, context: RuleContext) => Expression): OptimizerRule {
  return (plan, context) => {
    const simple = context.settledBy(rewrite);
    const onNode = (node: Expression): Expression => rewrite(node, context);
    return mapExpressions(plan, (root) => {
      if (root.kind === "column" || root.kind === "literal" || simple.has(root)) return root;
      const rewritten = transformExpression(root, onNode);
      if (rewritten === root) simple.add(root);
      return rewritten;
    });
  };
}
