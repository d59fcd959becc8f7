import type { Span } from "../../base/ast.js";
import { concatenated, NONE } from "../../base/collections.js";
import { attributesOf, call, column, literal } from "../../plan/build.js";
import type {
  Attribute,
  Call,
  ColumnReference,
  Expression,
  Junction,
  Named,
  OpenColumn,
  Subquery,
} from "../../plan/expression.js";
import { ExpressionMap, sameExpression } from "../../plan/expression-keys.js";
import { replaceExpressions, walkExpression } from "../../plan/expression-tree.js";
import type { Aggregate, Plan } from "../../plan/plan.js";
import { mapExpressions, transformPlan } from "../../plan/plan-tree.js";
import type * as Unresolved from "../../plan/unresolved.js";
import { INT } from "../../types/data-type.js";
import type { BlockCalls } from "../expressions/block-calls.js";
import { findCallee } from "../expressions/calls.js";
import { bind } from "../expressions/expressions.js";
import type { Resolver } from "../resolver.js";
import type { Aliases, Site } from "../site.js";
import { listGroupingSets } from "./grouping-sets.js";
import type { SelectList } from "./select-items.js";

type AnyColumn = ColumnReference | OpenColumn;

/** A call of a function of which we do not know the kind. */
export function mayAggregate(expression: Expression, resolver: Resolver): expression is Call {
  if (expression.kind !== "call") return false;
  const callee = findCallee(expression.name, resolver);
  return !callee || (callee.kind === "function" && !callee.resultType);
}

/** The ALL of GROUP BY ALL or ORDER BY ALL. */
export function isAll(key: Unresolved.Expression): boolean {
  return key.kind === "star" && key.pattern === undefined && key.qualifier.length === 0;
}

/** A block's GROUP BY. It rewrites expressions over the block's input into ones over its keys and aggregates. */
export class Grouping {
  private readonly keys: Named[] = [];
  private readonly positions = new ExpressionMap<number>();
  private readonly sets: number[][] | undefined;
  /** The first mention of each open column in the keys. */
  private readonly openColumns = new Map<string, OpenColumn[]>();
  /** A key is not known here, so any column may be one. */
  private hasUnknownKey = false;
  private inputs: ReadonlySet<Attribute> | undefined = undefined;
  private readonly resolver: Resolver;

  constructor(
    private readonly clause: Unresolved.GroupBy | undefined,
    private readonly input: Plan,
    private readonly calls: BlockCalls,
    private readonly site: Site,
    list: SelectList,
  ) {
    const resolver = (this.resolver = site.resolver);
    const aliases = resolver.engine.groupByAlias ? list.aliases(false) : undefined;
    const holdsCalls = (name: string): boolean => {
      const value = aliases?.get(name);
      return value !== undefined && this.survey(value).hasCalls;
    };
    const keySite = site.in("GROUP BY", undefined, aliases && { ...aliases, holdsCalls });
    const bindKey = (key: Unresolved.Expression): Expression => {
      const item = list.atPosition(key, "GROUP BY", resolver);
      const value = item ?? bind(key, keySite);
      if ((item || keySite.aliases) && this.survey(value).hasCalls) {
        const message = "this key stands for a select item that holds an aggregate";
        return resolver.fail(key.at, "misplaced-aggregate", message, 10128);
      }
      return this.withKnownOpenColumns(value, true);
    };
    const values = clause?.keys.some(isAll)
      ? list.items
          .filter(({ value }) => !this.survey(value).hasCalls)
          .map(({ value }) => this.withKnownOpenColumns(value, true))
      : (clause?.keys ?? NONE).map(bindKey);
    const positions = values.map((value) => this.addKey(value));
    const positionOf = (member: Unresolved.Expression): number => {
      const value = bindKey(member);
      if (
        positions.length > 0 &&
        this.positions.get(value) === undefined &&
        !this.hasUnknownKey &&
        !resolver.engine.looseGroupingSets &&
        value.kind !== "opaque"
      ) {
        resolver.fail(value.at, "not-in-group-by", "this key of a grouping set is not in GROUP BY", 10213);
      }
      return this.addKey(value);
    };
    this.sets = clause && listGroupingSets(clause, positions, positionOf, resolver);
  }

  /** In HAVING, a column that is no key gives way to the select item of its name. */
  rewrite(root: Expression, aliases?: Aliases): Expression {
    return replaceExpressions(this.withKnownOpenColumns(root, false), (node) => {
      if (node.kind === "literal") return node;
      const position = this.positions.get(node);
      if (position !== undefined) return this.keyColumn(position, node);
      if (node.kind === "subquery") return this.rewriteSubquery(node, (operand) => this.rewrite(operand, aliases));
      if (node.kind === "and" || node.kind === "or") return this.rewriteLeadingTerms(node, aliases);
      if (node.kind === "call" && node.name === "grouping") return this.rewriteGrouping(node);
      if (node.kind === "column" && node.attribute === this.calls.groupingIdAttribute && !this.sets) {
        if (this.resolver.engine.checksEveryClause) return this.withoutSets(node.at);
        return literal("0", node.type, node.at);
      }
      if (this.isInput(node)) {
        const item = aliases?.get(nameOf(node));
        return item ? this.rewrite(item) : this.notGrouped(node);
      }
      if (!mayAggregate(node, this.resolver)) return undefined;
      const { hasCalls, hasUngrouped } = this.survey(node);
      if (hasCalls || !hasUngrouped) return undefined;
      const { type, at, name, args } = node;
      return this.calls.addAggregate({ type, at, name, args, distinct: false, order: NONE });
    });
  }

  /** Call it after every rewrite, since a rewrite can add keys and aggregates. */
  operator(at: Span): Aggregate {
    const { keys, input, sets } = this;
    const { aggregates } = this.calls;
    const output = concatenated(attributesOf(keys), attributesOf(aggregates));
    if (sets) this.calls.groupingId(at);
    if (aggregates.length > 1) checkSkewedDistinct(aggregates, this.resolver);
    const groupingId = sets && this.calls.groupingIdAttribute;
    if (groupingId) output.push(groupingId);
    return {
      kind: "aggregate",
      output,
      at: this.clause?.at ?? at,
      input,
      keys,
      aggregates,
      groupingSets: sets,
      groupingId,
    };
  }

  /** A subquery can be correlated only to keys. */
  private rewriteSubquery(node: Subquery, rewriteOperand: (operand: Expression) => Expression): Expression {
    const rewriteInside = (root: Expression): Expression =>
      replaceExpressions(root, (inner) => {
        if (inner.kind === "subquery") return this.rewriteSubquery(inner, rewriteInside);
        return inner.kind === "column" && this.isInput(inner) ? this.rewrite(inner) : undefined;
      });
    const plan = transformPlan(node.plan, (operator) => mapExpressions(operator, rewriteInside));
    return { ...node, operands: node.operands.map(rewriteOperand), plan };
  }

  /** `a AND b AND c` is flat here, but it means `(a AND b) AND c`, of which the first part may be a key. */
  private rewriteLeadingTerms(node: Junction, aliases: Aliases | undefined): Expression | undefined {
    for (const { value } of this.keys) {
      if (value.kind !== node.kind || value.args.length >= node.args.length) continue;
      const leading = { ...node, args: node.args.slice(0, value.args.length) };
      if (this.positions.get(leading) === undefined) continue;
      return {
        ...node,
        args: [leading, ...node.args.slice(leading.args.length)].map((term) => this.rewrite(term, aliases)),
      };
    }
    return undefined;
  }

  private keyColumn(position: number, original: Expression): Expression {
    const { attribute } = this.keys[position];
    return original.kind === "column" && original.attribute === attribute ? original : column(attribute, original.at);
  }

  private addKey(value: Expression): number {
    let position = this.positions.get(value);
    if (position !== undefined) return position;
    this.positions.set(value, (position = this.keys.length));
    const mirror = this.resolver.engine.commutativeKeys ? mirrorOf(value) : undefined;
    if (mirror && this.positions.get(mirror) === undefined) this.positions.set(mirror, position);
    if (value.kind !== "column") {
      walkExpression(value, (node) => {
        if (node.kind === "opaque" && node.type.kind === "unknown") this.hasUnknownKey = true;
      });
    }
    const name = value.kind === "column" || value.kind === "openColumn" ? nameOf(value) : `_key${position}`;
    let attribute = value.kind === "column" ? value.attribute : this.resolver.attribute(name, value.type);
    // Grouping sets put NULL in a key, so it is no longer the input's column.
    if (value.kind === "column" && this.clause?.sets) attribute = this.resolver.copy(attribute);
    this.keys.push({ attribute, value });
    return position;
  }

  /** Without a schema, `a` and `t.a` may be one column. This gives all such mentions the same candidates. */
  private withKnownOpenColumns(root: Expression, learn: boolean): Expression {
    if (root.kind === "column" || (!learn && this.openColumns.size === 0)) return root;
    return replaceExpressions(root, (node) => {
      if (node.kind !== "openColumn") return undefined;
      if (!learn && this.positions.get(node) !== undefined) return node;
      const namesakes = this.openColumns.get(node.name) ?? [];
      const known = namesakes.find(({ candidates }) =>
        candidates.some((wildcard) => node.candidates.includes(wildcard)),
      );
      if (!known && learn) this.openColumns.set(node.name, [...namesakes, node]);
      return known ? { ...known, at: node.at } : node;
    });
  }

  /** A column of the block's own input: not an aggregate, and not from an enclosing query. */
  private isInput(node: Expression): node is AnyColumn {
    if (node.kind !== "column" && node.kind !== "openColumn") return false;
    const attribute = node.kind === "column" ? node.attribute : node.candidates[0];
    if (attribute.id >= this.calls.firstId) return false;
    return (this.inputs ??= new Set(this.input.output)).has(attribute);
  }

  private survey(root: Expression): { hasCalls: boolean; hasUngrouped: boolean } {
    const found = { hasCalls: false, hasUngrouped: false };
    walkExpression(root, (node) => {
      if (this.positions.get(node) !== undefined) return false;
      found.hasUngrouped ||= this.isInput(node);
      found.hasCalls ||= node.kind === "column" && node.attribute.id >= this.calls.firstId;
      return true;
    });
    return found;
  }

  /** After the select list, Spark no longer sees the input's columns at all. */
  private errorClassAt({ start }: Span): string {
    const listEnd = this.site.items?.at(-1)?.value.at.end ?? Infinity;
    if (start >= listEnd) return "UNRESOLVED_COLUMN";
    return this.clause ? "MISSING_AGGREGATION" : "MISSING_GROUP_BY";
  }

  /** The column becomes a key, so that it is reported once and the plan stays whole. */
  private notGrouped(node: AnyColumn): Expression {
    // Without a schema, a wildcard may hold only keys, and a name in a subquery may be the outer query's.
    const mayBeRight = node.kind === "column" ? node.attribute.wildcard : this.site.outer !== undefined;
    if (!mayBeRight && !this.hasUnknownKey) {
      const hasNumber = this.clause?.keys.some(({ kind }) => kind === "literal");
      const hint = hasNumber
        ? "a number in GROUP BY is a position only if hive.groupby.position.alias is true"
        : "add it to GROUP BY, or pass it to an aggregate";
      const message = `\`${nameOf(node)}\` is not in GROUP BY`;
      if (this.resolver.engine.numberedErrors) this.resolver.fail(node.at, "not-in-group-by", message, 10025, hint);
      else this.resolver.refuse(node.at, "not-in-group-by", this.errorClassAt(node.at), message, hint);
    }
    return this.keyColumn(this.addKey(node), node);
  }

  private withoutSets(at: Span): Expression {
    return this.resolver.refuse(
      at,
      "invalid-grouping",
      "UNSUPPORTED_GROUPING_EXPRESSION",
      "this needs ROLLUP, CUBE or GROUPING SETS",
    );
  }

  /** As in Hive, `grouping(a, b)` picks bits of the grouping id, in which bit 0 is the last key. */
  private rewriteGrouping({ args, type, at }: Call): Expression {
    if (!this.sets && this.resolver.engine.checksEveryClause) return this.withoutSets(at);
    const bits = args.map((arg) => {
      const position = this.positions.get(arg);
      if (position !== undefined) return literal(String(this.keys.length - 1 - position), INT, arg.at);
      if (this.hasUnknownKey || arg.kind === "opaque") return arg;
      return this.resolver.fail(arg.at, "not-in-group-by", "the argument of `grouping` is not in GROUP BY", 10409);
    });
    return this.sets ? call("grouping", [this.calls.groupingId(at)!, ...bits], type, at) : literal("0", type, at);
  }
}

const MIRRORED = new Map([
  ...["+", "*", "=", "!=", "<=>", "&", "|", "^"].map((name) => [name, name] as const),
  ["<", ">"],
  [">", "<"],
  ["<=", ">="],
  [">=", "<="],
]);

/** The same operation with its two operands the other way round. */
function mirrorOf(value: Expression): Expression | undefined {
  if (value.kind === "and" || value.kind === "or") return { ...value, args: value.args.toReversed() };
  const name = value.kind === "call" ? MIRRORED.get(value.name) : undefined;
  return value.kind === "call" && name !== undefined ? { ...value, name, args: value.args.toReversed() } : undefined;
}

function nameOf(node: AnyColumn): string {
  return node.kind === "column" ? node.attribute.name : node.name;
}

/** Against skew, Hive spreads the rows by the DISTINCT value, of which there can then be only one. */
function checkSkewedDistinct(aggregates: Aggregate["aggregates"], resolver: Resolver): void {
  if (!resolver.engine.hiveVersion || !resolver.isOn("hive.groupby.skewindata")) return;
  const [first, ...rest] = aggregates.map(({ value }) => value).filter(({ distinct }) => distinct);
  const bare = (arg: Expression): Expression => (arg.kind === "cast" && arg.implicit ? arg.operand : arg);
  const other = rest.find(
    ({ args }) =>
      args.length !== first.args.length ||
      args.some((arg, index) => !sameExpression(bare(arg), bare(first.args[index]))),
  );
  const message = "with hive.groupby.skewindata=true, all DISTINCT aggregates must take the same columns";
  if (other) resolver.fail(other.at, "invalid-distinct", message, 10022);
}
