import type { Span } from "../base/ast.js";
import { concatenated, flattened, NONE } from "../base/collections.js";
import { isPlaceholderValue } from "../plan/build.js";
import type { AggregateCall, Attribute, Expression, OpenColumn, WindowCall } from "../plan/expression.js";
import { operandsOf } from "../plan/expression-tree.js";
import type { Generate, Plan } from "../plan/plan.js";
import type { DataType } from "../types/data-type.js";
import { isComplex } from "../types/groups.js";
import { type Arguments, columnsOfGenerator, partsOfCall } from "./calls.js";
import {
  blurred,
  carriedAs,
  copied,
  type DirectKind,
  distinct,
  doubted,
  type EdgeKind,
  inRole,
  narrowed,
  NO_ORIGINS,
  type Origin,
  type Origins,
  usedAs,
  WILDCARD,
} from "./origin.js";
import { keepsFieldNames, takeFrom, VALUES } from "./parts.js";

/** Whether the expression only hands a column on. A conversion that the user did not write changes nothing. */
function isCopy(expression: Expression): boolean {
  if (expression.kind === "cast") return expression.implicit && isCopy(expression.operand);
  if (expression.kind === "subquery") return expression.form === "scalar";
  return expression.kind === "column" || expression.kind === "openColumn";
}

/** Expressions nested deeper than this are not followed part by part, which would recurse. */
const DEEPEST_PART = 48;

function mayHaveParts(type: DataType): boolean {
  return type.kind === "unknown" || isComplex(type);
}

/** Whether it picks a part of a value, or the rows of an aggregate. */
function isSelective(expression: Expression): boolean {
  if (expression.kind === "call") return expression.name === "index";
  return expression.kind === "field" || (expression.kind === "case" && expression.picksRows === true);
}

function isChoice(expression: Expression): boolean {
  return (
    expression.kind === "case" ||
    (expression.kind === "call" &&
      (expression.name === "if" || expression.name === "nvl2") &&
      expression.args.length > 1)
  );
}

/** A wildcard or a placeholder may be any number of arguments, so positions say nothing. */
function standsForMany(value: Expression): boolean {
  return value.kind === "column" ? value.attribute.wildcard === true : isPlaceholderValue(value);
}

const WIDEST_GAP = 1024;
const FIRST_ROOM = 128;

/** The origins of the attributes met so far, and through them those of any expression. */
export class Bindings {
  /** Most of a statement's ids closely follow the first one met, so an array serves as their map. */
  private near = new Array<Origins | undefined>(FIRST_ROOM);
  private far: Map<number, Origins> | undefined = undefined;
  private firstId = -1;
  /** One stack serves every call of `collect`, including those for a subquery that it meets. */
  private readonly pending: Expression[] = [];
  private depth = 0;

  /** `traceSubquery` binds the attributes of a plan that an expression holds. */
  constructor(private readonly traceSubquery: (plan: Plan) => void) {}

  get(attribute: Attribute): Origins {
    const distance = attribute.id - this.firstId;
    const isNear = distance >= 0 && distance < this.near.length;
    return (isNear ? this.near[distance] : undefined) ?? this.far?.get(attribute.id) ?? NO_ORIGINS;
  }

  set(attribute: Attribute, origins: Origins): void {
    if (this.firstId < 0) this.firstId = attribute.id;
    const distance = attribute.id - this.firstId;
    if (distance >= 0 && distance < this.near.length) this.near[distance] = origins;
    else this.setOutside(attribute, distance, origins);
  }

  private setOutside({ id }: Attribute, distance: number, origins: Origins): void {
    const { near } = this;
    if (distance < 0 || distance > near.length + WIDEST_GAP) {
      (this.far ??= new Map()).set(id, origins);
      return;
    }
    this.near = near.concat(new Array<undefined>(distance));
    this.near[distance] = origins;
  }

  /** The origins of a select item or a key. */
  ofValue(value: Expression): Origins {
    if (value.kind === "column") return copied(this.get(value.attribute), value.at);
    return distinct(this.partsOf(value, isCopy(value) ? "identity" : "transformation", value.at));
  }

  /** The origins of what a function or program makes of its operands. */
  ofCall(operands: readonly Expression[], kind: DirectKind, at: Span): Origins {
    const found: Origin[] = [];
    for (const operand of operands) this.collect(operand, kind, at, found);
    return distinct(found);
  }

  /** The origins of an aggregate or window call. `keys` group or order its rows. */
  ofAggregate(call: AggregateCall | WindowCall, keys: readonly Expression[]): Origins {
    const { name, args, type, at } = call;
    const parts = mayHaveParts(type) ? this.ofParts(name, args, type, "aggregation", at) : undefined;
    const values = parts ?? this.ofCall(args, "aggregation", at);
    if (keys.length === 0) return parts ? distinct(parts) : values;
    const ofKeys = this.ofCall(keys, "aggregation", at);
    return distinct(
      concatenated(values, "partitionBy" in call ? ofKeys.map((origin) => inRole(origin, "window")) : ofKeys),
    );
  }

  /** The origins of each column that a table function gives. */
  ofGenerator({ name, args, generated, at }: Generate): Origins[] {
    const isPositional = !args.some(standsForMany) && !generated.some(({ wildcard }) => wildcard);
    const [first] = args;
    // The fields of `arrays_zip` need no names to be told apart.
    const zipped =
      name.startsWith("inline") && first?.kind === "call" && first.name === "arrays_zip" ? first.args : NONE;
    if (isPositional && zipped.length === generated.length && !zipped.some(standsForMany)) {
      return zipped.map((array) => distinct(this.partsOf(array, "transformation", at)));
    }
    const columns =
      isPositional && columnsOfGenerator(name, this.argumentsOf(args, "transformation", at), generated.length);
    if (columns) return columns.map(distinct);
    const origins = this.ofCall(args, "transformation", at);
    return generated.map(() => origins);
  }

  /** Adds the origins of every column in an expression, left to right. Operator chains are deep, hence the stack. */
  collect(root: Expression, kind: EdgeKind, at: Span, found: Origin[]): void {
    const { pending } = this;
    const floor = pending.length;
    for (pending.push(root); pending.length > floor;) {
      const expression = pending.pop()!;
      const form = expression.kind;
      if (form === "literal") continue;
      if (form === "column") {
        for (const origin of this.get(expression.attribute)) found.push(usedAs(origin, kind, at));
        continue;
      }
      if (form === "cast") {
        pending.push(expression.operand);
        continue;
      }
      if (form === "call" && !isSelective(expression) && !isChoice(expression)) {
        const { args } = expression;
        for (let index = args.length - 1; index >= 0; index--) pending.push(args[index]);
        continue;
      }
      const selected = isSelective(expression) ? this.takeApart(expression, kind, at) : undefined;
      if (!selected && isChoice(expression)) {
        pending.push(this.collectChoice(expression, kind, at, found));
        continue;
      }
      const origins = selected ?? this.ofLeaf(expression);
      for (let index = 0; index < origins.length; index++) found.push(usedAs(origins[index], kind, at));
      const operands = selected ? NONE : operandsOf(expression);
      for (let index = operands.length - 1; index >= 0; index--) pending.push(operands[index]);
    }
  }

  /** Leaves the last operand to the caller: Pig's CASE is a chain of choices, each in the last operand of the one before. */
  private collectChoice(choice: Expression, kind: EdgeKind, at: Span, found: Origin[]): Expression {
    const operands = operandsOf(choice);
    for (let index = 0; index < operands.length - 1; index++) {
      const isCondition = choice.kind === "case" ? index % 2 === 0 : index === 0;
      if (isCondition) this.collectCondition(operands[index], kind, at, found);
      else this.collect(operands[index], kind, at, found);
    }
    return operands[operands.length - 1];
  }

  private collectCondition(condition: Expression, kind: EdgeKind, at: Span, found: Origin[]): void {
    const first = found.length;
    this.collect(condition, kind, at, found);
    for (let index = first; index < found.length; index++) found[index] = inRole(found[index], "conditional");
  }

  /** The origins of a value, each at its place in it. */
  private partsOf(value: Expression, kind: EdgeKind, at: Span): Origins {
    if (
      value.kind === "column" ||
      value.kind === "openColumn" ||
      (value.kind === "subquery" && value.form === "scalar")
    ) {
      return this.ofLeaf(value).map((origin) => carriedAs(origin, kind, at));
    }
    const parts = mayHaveParts(value.type) ? this.takeApart(value, kind, at) : undefined;
    if (parts) return parts;
    const found: Origin[] = [];
    this.collect(value, kind, at, found);
    return kind === "identity" ? found.map(blurred) : found;
  }

  /** Undefined for an expression that mixes its operands. */
  private takeApart(value: Expression, kind: EdgeKind, at: Span): Origins | undefined {
    if (this.depth >= DEEPEST_PART) return undefined;
    this.depth++;
    const parts = this.partsByKind(value, kind, at);
    this.depth--;
    return parts;
  }

  private partsByKind(value: Expression, kind: EdgeKind, at: Span): Origins | undefined {
    switch (value.kind) {
      case "field": {
        const whole = this.partsOf(value.operand, kind, at);
        if (value.name === WILDCARD) return whole.map(blurred);
        return takeFrom(value.operand.type.kind === "map" ? VALUES : value.name.toLowerCase(), whole);
      }
      case "cast":
        return keepsFieldNames(value.operand.type, value.type) ? this.partsOf(value.operand, kind, at) : undefined;
      case "call":
        return this.ofParts(value.name, value.args, value.type, kind, at);
      case "case": {
        const conditions: Origin[] = [];
        for (const { when } of value.branches) {
          if (value.picksRows) this.collect(when, "filter", when.at, conditions);
          else this.collectCondition(when, kind, at, conditions);
        }
        const results = value.branches.map(({ then }) => this.partsOf(then, kind, at));
        if (value.otherwise) results.push(this.partsOf(value.otherwise, kind, at));
        return concatenated(conditions, flattened(results));
      }
      default:
        return undefined;
    }
  }

  private ofParts(
    name: string,
    args: readonly Expression[],
    type: DataType,
    kind: EdgeKind,
    at: Span,
  ): Origins | undefined {
    return args.some(standsForMany) ? undefined : partsOfCall(name, this.argumentsOf(args, kind, at), type);
  }

  /** Each argument is traced once, since that may trace a subquery. */
  private argumentsOf(values: readonly Expression[], kind: EdgeKind, at: Span): Arguments {
    const known: (Origins | undefined)[] = [];
    return { values, traced: (index) => (known[index] ??= this.partsOf(values[index], kind, at)) };
  }

  private ofLeaf(expression: Expression): Origins {
    switch (expression.kind) {
      case "column":
        return this.get(expression.attribute);
      case "openColumn":
        return this.ofCandidates(expression);
      case "subquery":
        this.traceSubquery(expression.plan);
        // EXISTS looks at no column of its subquery.
        return expression.form === "exists"
          ? NO_ORIGINS
          : flattened(expression.plan.output.map((column) => this.get(column)));
      default:
        return NO_ORIGINS;
    }
  }

  private ofCandidates({ name, candidates }: OpenColumn): Origins {
    const certainty = candidates.length === 1 ? "inferred" : "ambiguous";
    const origins: Origin[] = [];
    for (const wildcard of candidates) {
      for (const origin of this.get(wildcard)) origins.push(doubted(narrowed(origin, name), certainty));
    }
    return origins;
  }
}
