import { NONE } from "../base/collections.js";
import type { Expression } from "../plan/expression.js";
import type { Bindings } from "./bindings.js";

/** A value that a statement names for a partition column. A dynamic partition has none. */
export interface PartitionValue {
  readonly table: string;
  readonly column: string;
  readonly value: string | undefined;
}

function uncast(expression: Expression): Expression {
  return expression.kind === "cast" ? uncast(expression.operand) : expression;
}

function constantText(expression: Expression): string | undefined {
  const constant = uncast(expression);
  return constant.kind === "literal" || constant.kind === "opaque" ? (constant.text ?? undefined) : undefined;
}

/** The partitions that a predicate such as `dt = '2024-01-31'` or `dt IN (...)` picks. */
export function partitionsNamedBy(predicate: Expression, bindings: Bindings): readonly PartitionValue[] {
  if (predicate.kind !== "call" || (predicate.name !== "=" && predicate.name !== "in")) return NONE;
  // A Pig function may be named `in` too.
  if (predicate.args.length < 2) return NONE;
  const reversed = predicate.name === "=" && constantText(predicate.args[0]) !== undefined;
  const subject = uncast(predicate.args[reversed ? 1 : 0]);
  if (subject.kind !== "column") return NONE;

  let named: PartitionValue[] | undefined;
  for (const { relation, column, kind } of bindings.get(subject.attribute)) {
    if (kind !== "identity" || relation.kind === "path") continue;
    if (!relation.partitionColumns.some(({ name }) => name === column)) continue;
    for (const value of predicate.args.map(constantText)) {
      if (value !== undefined) (named ??= []).push({ table: relation.name, column, value });
    }
  }
  return named ?? NONE;
}
