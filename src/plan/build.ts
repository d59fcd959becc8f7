import type { Span } from "../base/ast.js";
import { concatenated } from "../base/collections.js";
import { BOOLEAN, type DataType, UNKNOWN } from "../types/data-type.js";
import type {
  AggregateCall,
  Attribute,
  Call,
  ColumnReference,
  Expression,
  Literal,
  Named,
  Opaque,
  SortKey,
} from "./expression.js";
import type { Aggregate, Join, JoinType, Plan, Project } from "./plan.js";

export function column(attribute: Attribute, at: Span): ColumnReference {
  return { kind: "column", type: attribute.type, at, attribute };
}

export function literal(text: string | null, type: DataType, at: Span): Literal {
  return { kind: "literal", type, at, text };
}

export function opaque(text: string, type: DataType, at: Span): Opaque {
  return { kind: "opaque", type, at, text };
}

/** Stands for a value that could not be worked out. Its type is unknown, so it causes no further errors. */
export function unknownValue(at: Span, text = "?"): Opaque {
  return opaque(text, UNKNOWN, at);
}

export function placeholderValue(at: Span, text: string): Opaque {
  return { kind: "opaque", type: UNKNOWN, at, text, placeholder: true };
}

export function isPlaceholderValue(value: Expression): value is Opaque {
  return value.kind === "opaque" && value.placeholder === true;
}

export function call(name: string, args: readonly Expression[], type: DataType, at: Span): Call {
  return { kind: "call", type, at, name, args };
}

/** Joins conditions with AND; undefined if there are none. */
export function conjunction(terms: readonly Expression[]): Expression | undefined {
  return terms.length > 1 ? { kind: "and", type: BOOLEAN, at: terms[0].at, args: terms } : terms[0];
}

/** An output that only passes a column on. */
export function passOn(attribute: Attribute, at: Span): Named {
  return { attribute, value: column(attribute, at) };
}

/** A key with the same direction, on another value. */
export function sortedAs({ descending, nullsFirst }: SortKey, value: Expression): SortKey {
  return { value, descending, nullsFirst };
}

export function attributesOf(items: readonly Named<unknown>[]): Attribute[] {
  return items.map((item) => item.attribute);
}

export function project(input: Plan, items: readonly Named[], at: Span = input.at): Project {
  return { kind: "project", output: attributesOf(items), at, input, items };
}

/** The input itself if there is no condition. */
export function filter(input: Plan, condition: Expression | undefined, at?: Span): Plan {
  return condition ? { kind: "filter", output: input.output, at: at ?? condition.at, input, condition } : input;
}

export function join(joinType: JoinType, left: Plan, right: Plan, condition: Expression | undefined, at: Span): Join {
  const output = joinType === "semi" || joinType === "anti" ? left.output : concatenated(left.output, right.output);
  return { kind: "join", output, at, joinType, left, right, condition };
}

/** A plain GROUP BY, without grouping sets. */
export function aggregate(
  input: Plan,
  keys: readonly Named[],
  aggregates: readonly Named<AggregateCall>[],
  at: Span,
): Aggregate {
  const output = concatenated(attributesOf(keys), attributesOf(aggregates));
  return { kind: "aggregate", output, at, input, keys, aggregates, groupingSets: undefined, groupingId: undefined };
}
