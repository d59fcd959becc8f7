import { engineOf } from "../engine/profiles.js";
import { bindAggregate, bindScalar, bindTable } from "../functions/bind.js";
import type { BoundScalar, CallSite } from "../functions/implementation.js";
import { writtenName } from "../functions/registry.js";
import type { PhysicalPlan, PhysicalStatement } from "../physical/physical-plan.js";
import type { AggregateCall, Attribute, Call, Expression, Subquery } from "../plan/expression.js";
import { outerReferences, referencedAttributes } from "../plan/facts/references.js";
import type { Aggregate, Filter, Generate, Join, Plan, Project, Scan, Window } from "../plan/plan.js";
import { allColumns } from "../plan/table.js";
import type { DataType } from "../types/data-type.js";
import { refuse, type Value, type ValueContext } from "../types/values/value.js";
import type { Bindings } from "./codegen/expression-writer.js";
import { CodeGenerator, type Layout, layoutOf, WHOLE_ROW } from "./codegen/generator.js";
import { type RowAggregate, rowAggregate } from "./operators/accumulate.js";
import { aggregate } from "./operators/aggregate.js";
import { join, type JoinSide } from "./operators/join.js";
import { scan } from "./operators/scan.js";
import { setOperation } from "./operators/set-operation.js";
import { type SubqueryEvaluator, subqueryEvaluator } from "./operators/subquery.js";
import { generate, limit, mapBatches, shared, sort } from "./operators/unary.js";
import { window } from "./operators/window.js";
import { framedAggregate, windowFunction } from "./operators/window-functions.js";
import { computedCalls } from "./quirks.js";
import { Request } from "./request.js";
import type { RowSource } from "./rows.js";
import { bindStandIn, type StandIn } from "./stand-in.js";
import type { Store } from "./storage/store.js";

export interface Environment {
  readonly values: ValueContext;
  readonly store: Store;
  readonly standIns: ReadonlyMap<string, StandIn>;
}

/**
 * Turns a physical plan into sources of rows. Filters and projections, and whatever the next operator evaluates,
 * become generated code; the operators themselves only move and compare values.
 */
export class Compiler implements Bindings {
  readonly code = new CodeGenerator(this);
  readonly values: ValueContext;
  private readonly targets = new Map<PhysicalPlan, RowSource>();
  private readonly outerColumns = new Map<number, { value: Value }>();

  constructor(
    private readonly statement: PhysicalStatement,
    private readonly environment: Environment,
  ) {
    this.values = environment.values;
  }

  /** The rows of a sink's plan or of a subquery. */
  query(plan: Plan): RowSource {
    return this.rows(this.statement.queries.get(plan)!);
  }

  scalar(call: Call): BoundScalar {
    const standIn = this.environment.standIns.get(writtenName(call.name));
    const site = this.site(call.args, call.type);
    return standIn ? bindStandIn(call.name, standIn, site) : bindScalar(call.name, site);
  }

  subquery(subquery: Subquery): SubqueryEvaluator {
    const cells = outerReferences(subquery.plan).map(({ id }) => {
      if (!this.outerColumns.has(id)) this.outerColumns.set(id, { value: null });
      return this.outerColumns.get(id)!;
    });
    return subqueryEvaluator(subquery, this.query(subquery.plan), cells, this.values);
  }

  outerColumn({ id, name }: Attribute): { value: Value } {
    return this.outerColumns.get(id) ?? refuse(`reading \`${name}\` from an enclosing query at this place`);
  }

  /** Rows that hold exactly the requested values, by default the plan's output. */
  private rows(plan: PhysicalPlan, { expressions } = new Request(plan.operator.output, plan.operator)): RowSource {
    const steps: (Filter | Project)[] = [];
    for (; plan.operator.kind === "filter" || plan.operator.kind === "project"; plan = plan.inputs[0].plan) {
      steps.push(plan.operator);
    }
    const { operator } = plan;
    const source = this.operator(plan);
    const layout = operator.kind === "scan" ? storedLayout(operator, operator.output) : layoutOf(operator.output);
    const width = operator.kind === "scan" ? allColumns(operator.table).length : operator.output.length;
    const isAsRequested =
      steps.length === 0 &&
      expressions.length === width &&
      expressions.every((value, index) => value.kind === "column" && layout.get(value.attribute.id) === index);
    return isAsRequested ? source : mapBatches(source, this.code.pipeline(layout, steps.reverse(), expressions));
  }

  /** A scan gives its rows as they are stored. Any other operator gives its output. */
  private operator(plan: PhysicalPlan): RowSource {
    const { operator } = plan;
    const inputs = plan.inputs.map((input) => input.plan);
    const [input] = inputs;
    switch (operator.kind) {
      case "scan": {
        const { partitionFilter } = operator;
        const layout = partitionFilter && storedLayout(operator, referencedAttributes(partitionFilter));
        const test = partitionFilter && this.code.condition(layout!, new Map(), partitionFilter);
        return scan(operator, this.environment.store, (row) => !test || test(row, row));
      }
      case "values": {
        const rows = this.code.values(operator.rows);
        return () => [rows()];
      }
      case "reference":
        if (!this.targets.has(input)) this.targets.set(input, shared(this.rows(input)));
        return this.targets.get(input)!;
      case "join":
        return this.join(operator, plan);
      case "aggregate":
        return this.aggregate(operator, input);
      case "window":
        return this.window(operator, input);
      case "generate":
        return this.generate(operator, input);
      case "sort": {
        const request = new Request(operator.output, operator);
        const keys = operator.keys.map(request.sortSlot);
        const sorted = sort(this.rows(input, request), keys);
        const width = operator.output.length;
        if (request.expressions.length === width) return sorted;
        return mapBatches(sorted, (rows) => rows.map((row) => row.slice(0, width)));
      }
      case "distribute":
        return this.rows(input);
      case "limit":
        return limit(this.rows(input), operator.offset, operator.count ?? refuse("a LIMIT whose value is not known"));
      case "setOperation":
        return setOperation(
          operator,
          inputs.map((branch) => this.rows(branch)),
        );
      default:
        return refuse(`the operator ${operator.kind}`);
    }
  }

  private join(operator: Join, plan: PhysicalPlan): RowSource {
    const { keys, residual, build } = plan.join!;
    const side = (name: "left" | "right", input: PhysicalPlan): JoinSide => {
      const { output } = operator[name];
      const request = new Request(output, operator);
      const slots = keys.map((key) => request.slot(key[name]));
      return { source: this.rows(input, request), width: output.length, keys: slots };
    };
    return join({
      joinType: operator.joinType,
      left: side("left", plan.inputs[0].plan),
      right: side("right", plan.inputs[1].plan),
      build,
      nullSafe: keys.map((key) => key.nullSafe),
      residual:
        residual && this.code.condition(layoutOf(operator.left.output), layoutOf(operator.right.output), residual),
    });
  }

  private aggregate(operator: Aggregate, input: PhysicalPlan): RowSource {
    const request = new Request([], operator);
    const keys = operator.keys.map(({ value }) => request.slot(value));
    const aggregates = computedCalls(operator, this.values).map((call) => this.rowAggregate(call, request));
    return aggregate(this.rows(input, request), keys, aggregates, operator.groupingSets, engineOf(this.values).values);
  }

  private window(operator: Window, input: PhysicalPlan): RowSource {
    const request = new Request(operator.input.output, operator);
    const calls = operator.calls.map(({ value: call }) => ({
      evaluate:
        windowFunction(call, call.args.map(request.slot)) ??
        framedAggregate(call.name, this.rowAggregate({ ...call, order: [] }, request)),
      partitionBy: call.partitionBy.map(request.slot),
      orderBy: call.orderBy.map(request.sortSlot),
      frame: call.frame,
    }));
    return window(this.rows(input, request), operator.input.output.length, calls);
  }

  private generate(operator: Generate, input: PhysicalPlan): RowSource {
    const request = new Request(operator.input.output, operator);
    const args = operator.args.map(request.slot);
    const rowsOf = bindTable(operator.name, this.site(operator.args, { kind: "struct", fields: operator.generated }));
    return generate(operator, this.rows(input, request), rowsOf, args);
  }

  private rowAggregate({ name, args, type, distinct, order }: AggregateCall, request: Request): RowAggregate {
    const values = args.concat(order.map((key) => key.value));
    const bound = bindAggregate(name, { ...this.site(values, type), order });
    const keepsValues = distinct || /^(?:collect_|percentile)/.test(name);
    return { ...rowAggregate(bound, values.map(request.slot), distinct), keepsValues };
  }

  private site(args: readonly Expression[], type: DataType): CallSite {
    return { argumentTypes: args.map((arg) => arg.type), type, context: this.values };
  }
}

/** A column that the table does not store is `row__id`. */
function storedLayout({ table }: Scan, columns: Iterable<Attribute>): Layout {
  const places = new Map(allColumns(table).map(({ name }, index) => [name, index]));
  return new Map([...columns].map(({ id, name }) => [id, places.get(name) ?? WHOLE_ROW]));
}
