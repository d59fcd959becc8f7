/** Guards against short texts that stand for exponentially large plans. */
import type { Span } from "../base/ast.js";
import { LIMITS } from "../base/limits.js";
import { unknownValue } from "../plan/build.js";
import type { Expression } from "../plan/expression.js";
import { walkExpression } from "../plan/expression-tree.js";
import { type DataType, UNKNOWN } from "../types/data-type.js";
import { innerTypes, isComplex } from "../types/groups.js";
import type { Resolver } from "./resolver.js";

/** Counts further copies of an expression against the statement's limit. Past it, the value is unknown. */
export function repeated(expression: Expression, copies: number, at: Span, resolver: Resolver): Expression {
  const limit = LIMITS.repeatedNodes;
  if (resolver.repeatedNodes > limit) return unknownValue(at);
  walkExpression(expression, () => (resolver.repeatedNodes += copies) <= limit);
  if (resolver.repeatedNodes <= limit) return expression;
  const message = `macros, aliases and CASE may add at most ${limit} expression nodes to a statement`;
  return resolver.fail(at, "limit", message);
}

interface Extent {
  readonly size: number;
  readonly depth: number;
}

const extents = new WeakMap<DataType, Extent>();

function extentOf(type: DataType): Extent {
  let extent = extents.get(type);
  if (!extent) {
    extent = innerTypes(type)
      .map(extentOf)
      .reduce((all, one) => ({ size: all.size + one.size, depth: Math.max(all.depth, one.depth + 1) }), {
        size: 1,
        depth: 0,
      });
    extents.set(type, extent);
  }
  return extent;
}

/** The type of a call that builds a complex value; unknown if it is past the limit. */
export function boundedType(type: DataType, at: Span, resolver: Resolver): DataType {
  const inner = innerTypes(type);
  if (inner.length < LIMITS.columns && !inner.some(isComplex)) return type;
  const { size, depth } = extentOf(type);
  if (size <= LIMITS.columns && depth <= LIMITS.nestingDepth) return type;
  resolver.fail(at, "limit", `a value may have at most ${LIMITS.columns} fields, in ${LIMITS.nestingDepth} levels`);
  return UNKNOWN;
}

/** The columns of a star, if a select list that has `count` already can take them. Past the limit, they are unknown. */
export function boundedColumns(columns: Expression[], count: number, at: Span, resolver: Resolver): Expression[] {
  if (!resolver.hasTooManyColumns && count + columns.length <= LIMITS.columns) return columns;
  if (!resolver.hasTooManyColumns) resolver.fail(at, "limit", `a query may select at most ${LIMITS.columns} columns`);
  resolver.hasTooManyColumns = true;
  return [unknownValue(at, "*")];
}
