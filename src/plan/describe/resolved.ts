import { fold } from "../../base/fold.js";
import { formatType } from "../../types/data-type.js";
import type { Attribute, Expression, Named, SortKey, WindowCall } from "../expression.js";
import { operandsOf } from "../expression-tree.js";
import type { Aggregate, Plan, Sink, StatementPlan } from "../plan.js";
import { inputsOf, subqueriesOf } from "../plan-tree.js";
import * as notation from "./notation.js";
import { list, node, type PlanNode } from "./notation.js";

const WRITES = {
  append: "InsertInto",
  overwrite: "InsertOverwrite",
  create: "Create",
  update: "Update",
  delete: "Delete",
};

/** Words the plans of one statement. A column has the same number in all of them. */
export class PlanDescriber {
  private readonly columnNumbers = new Map<number, number>();
  private readonly subqueryNumbers = new Map<Plan, number>();
  private readonly texts = new Map<Expression, string>();

  trees({ sinks }: StatementPlan): PlanNode[] {
    const shown = new Set<Plan>();
    const tree = (plan: Plan): PlanNode => {
      if (plan.kind === "reference") {
        if (shown.has(plan.target)) return node(`${this.operator(plan)}, as above`);
        shown.add(plan.target);
      }
      const subqueries = subqueriesOf(plan).map((query) => node(`Subquery ${this.subquery(query)}`, tree(query)));
      const inputs = (plan.kind === "reference" ? [plan.target] : inputsOf(plan)).map(tree);
      return { label: this.operator(plan), children: subqueries.concat(inputs) };
    };
    this.subqueryNumbers.clear();
    this.texts.clear();
    return sinks.map((sink) => this.sink(sink, tree(sink.plan)));
  }

  sink({ target }: Sink, query: PlanNode): PlanNode {
    if (target.kind === "result") return query;
    if (target.kind === "path") return node(`InsertIntoDirectory ${target.path}`, query);
    return node(`${WRITES[target.mode]} ${target.table.name}${notation.partitionText(target.partition)}`, query);
  }

  operator(plan: Plan): string {
    switch (plan.kind) {
      case "scan": {
        const pruning = plan.partitionFilter ? `, partitions ${this.expression(plan.partitionFilter)}` : "";
        return `Relation ${plan.table.name} ${this.columns(plan.output)}${pruning}${plan.sample ? ", sampled" : ""}`;
      }
      case "fileScan":
        return `FileRelation ${plan.path} ${this.columns(plan.output)}`;
      case "values":
        if (plan.output.length === 0 && plan.rows.length === 1) return "OneRowRelation";
        return `LocalRelation ${this.columns(plan.output)}, ${plan.rows.length} rows`;
      case "reference":
        return `${plan.view ? "View" : "CTERelationRef"} ${plan.name} ${this.columns(plan.output)}`;
      case "project":
        return `Project ${this.items(plan.items)}`;
      case "filter":
        return `Filter ${this.expression(plan.condition)}`;
      case "join":
        return `Join ${notation.JOIN_NAMES[plan.joinType]}${plan.condition ? `, ${this.expression(plan.condition)}` : ""}`;
      case "aggregate":
        return `Aggregate ${this.grouping(plan)}`;
      case "window":
        return `Window ${list(plan.calls.map(({ attribute, value }) => `${this.windowCall(value)} AS ${this.column(attribute)}`))}`;
      case "generate": {
        const call = notation.callText(plan.name, plan.args.map(this.expression));
        return `Generate ${plan.outer ? "outer " : ""}${call}, ${this.columns(plan.generated)}`;
      }
      case "transform":
        return `ScriptTransformation ${plan.program}, ${list(plan.args.map(this.expression))}, ${this.columns(plan.output)}`;
      case "sort":
        return `Sort ${list(plan.keys.map(this.sortKey))}, ${plan.global}`;
      case "distribute":
        return `RepartitionByExpression ${list(plan.keys.map(this.expression))}`;
      case "limit":
        return notation.limitText(plan);
      case "setOperation":
        return `${notation.setOperationText(plan.operator, plan.all)} ${this.columns(plan.output)}`;
    }
  }

  grouping({ keys, aggregates, groupingSets }: Aggregate): string {
    const calls = aggregates.map(({ attribute, value: { name, distinct, args, order } }) => {
      const call = notation.aggregateText(name, distinct, args.map(this.expression), order.map(this.sortKey));
      return `${call} AS ${this.column(attribute)}`;
    });
    const sets = groupingSets?.map((set) => this.columns(set.map((key) => keys[key].attribute)));
    return `${this.items(keys)}, ${list(calls)}${sets ? `, grouping sets ${list(sets)}` : ""}`;
  }

  subquery(plan: Plan): string {
    return `subquery#${numberOf(this.subqueryNumbers, plan)}`;
  }

  /** The physical plan shows the optimized one's expressions again, some of them twice. */
  readonly expression = (root: Expression): string => {
    if (root.kind === "column") return this.column(root.attribute);
    const text = this.texts.get(root) ?? this.describe(root);
    this.texts.set(root, text);
    return text;
  };

  private describe(root: Expression): string {
    return fold<Expression, string>(root, operandsOf, (expression, operands) => {
      switch (expression.kind) {
        case "column":
          return this.column(expression.attribute);
        case "openColumn":
          return `${expression.name}#?`;
        case "literal":
          return notation.literalText(expression);
        case "opaque":
          return expression.text;
        case "call":
          return notation.callText(expression.name, operands);
        case "and":
        case "or":
          return notation.callText(expression.kind, operands);
        case "cast":
          return `cast(${operands[0]} as ${formatType(expression.type)})`;
        case "case":
          return notation.caseText(operands);
        case "field":
          return `${operands[0]}.${expression.name}`;
        case "subquery":
          return notation.subqueryText(expression.form, expression.operator, operands, this.subquery(expression.plan));
      }
    });
  }

  private readonly sortKey = (key: SortKey): string => notation.sortKeyText(this.expression(key.value), key);

  private windowCall({ name, distinct, args, ignoreNulls, partitionBy, orderBy, frame }: WindowCall): string {
    const call = notation.aggregateText(name, distinct, args.map(this.expression), []);
    const over = notation.overText(partitionBy.map(this.expression), orderBy.map(this.sortKey), frame);
    return `${call}${ignoreNulls ? " IGNORE NULLS" : ""}${over}`;
  }

  private column({ id, name }: Attribute): string {
    return `${name}#${numberOf(this.columnNumbers, id)}`;
  }

  private columns(attributes: readonly Attribute[]): string {
    return list(attributes.map((attribute) => this.column(attribute)));
  }

  private items(items: readonly Named[]): string {
    const item = ({ attribute, value }: Named): string =>
      value.kind === "column" && value.attribute.id === attribute.id
        ? this.column(attribute)
        : `${this.expression(value)} AS ${this.column(attribute)}`;
    return list(items.map(item));
  }
}

function numberOf<Key>(numbers: Map<Key, number>, key: Key): number {
  return numbers.get(key) ?? numbers.set(key, numbers.size + 1).size;
}
