import { concatenated } from "../base/collections.js";
import type { Attribute, Expression } from "../plan/expression.js";
import type { Aggregate, FileScan, Plan, Reference, Scan, SetOperation, Window } from "../plan/plan.js";
import { inputsOf } from "../plan/plan-tree.js";
import { allColumns, type Table } from "../plan/table.js";
import { UNKNOWN } from "../types/data-type.js";
import { isComplex } from "../types/groups.js";
import { alignByPosition, type TracedColumn } from "./align.js";
import { Bindings } from "./bindings.js";
import {
  blurred,
  distinct,
  type IndirectKind,
  type Origin,
  type Origins,
  type Path,
  storedColumn,
  usedAs,
  WILDCARD,
} from "./origin.js";
import { partitionsNamedBy } from "./partitions.js";
import { keepsFieldNames } from "./parts.js";
import { Scope } from "./scope.js";

interface StoredColumns {
  readonly names: readonly string[];
  readonly origins: readonly Origins[];
}

const storedColumns = new WeakMap<Table, StoredColumns>();

function columnsOf(table: Table): StoredColumns {
  let columns = storedColumns.get(table);
  if (!columns) {
    const names = allColumns(table).map(({ name }) => name);
    columns = { names, origins: names.map((name) => [storedColumn(table, name, "exact")]) };
    storedColumns.set(table, columns);
  }
  return columns;
}

interface Visit {
  readonly plan: Plan;
  readonly scope: Scope;
  inputsTraced: boolean;
}

/** Works out the origins of every attribute of one statement, bottom up. It stops at views, as it does at tables. */
export class Tracer {
  /** A use of each view that was read. */
  readonly views = new Map<string, Reference>();
  private readonly sharedScopes = new Map<Plan, Scope>();
  /** The recursive CTEs whose origins are being, or have been, followed to the end. */
  private readonly recursions = new Set<Plan>();
  private scope = new Scope();
  private readonly bindings = new Bindings((plan) => this.scope.inner.push(this.trace(plan)));

  /** A long chain of CTEs or joins is a deep plan, so the stack is explicit. */
  trace(root: Plan): Scope {
    const enclosing = this.scope;
    const rootScope = new Scope();
    const stack: Visit[] = [{ plan: root, scope: rootScope, inputsTraced: false }];
    while (stack.length > 0) {
      const visit = stack[stack.length - 1];
      if (visit.inputsTraced) {
        stack.pop();
        this.scope = visit.scope;
        this.traceOperator(visit.plan);
      } else {
        visit.inputsTraced = true;
        this.pushInputs(visit, stack);
      }
    }
    this.scope = enclosing;
    return rootScope;
  }

  /** The output of a plan that has been traced. */
  output(plan: Plan): TracedColumn[] {
    return plan.output.map((attribute) => ({ name: attribute.name, origins: this.bindings.get(attribute) }));
  }

  private pushInputs({ plan, scope }: Visit, stack: Visit[]): void {
    if (plan.kind !== "reference") {
      const inputs = inputsOf(plan);
      for (let index = inputs.length - 1; index >= 0; index--)
        stack.push({ plan: inputs[index], scope, inputsTraced: false });
    } else if (!plan.view && !this.sharedScopes.has(plan.target)) {
      const shared = new Scope();
      this.sharedScopes.set(plan.target, shared);
      stack.push({ plan: plan.target, scope: shared, inputsTraced: false });
    }
  }

  private traceOperator(plan: Plan): void {
    const { bindings } = this;
    switch (plan.kind) {
      case "scan":
        return this.readTable(plan.table, plan);
      case "fileScan":
        return this.readFiles(plan);
      case "values":
        return plan.output.forEach((attribute, index) =>
          bindings.set(attribute, distinct(plan.rows.flatMap((row) => bindings.ofValue(row[index])))),
        );
      case "reference":
        return this.traceReference(plan);
      case "project":
        for (const { attribute, value } of plan.items) bindings.set(attribute, bindings.ofValue(value));
        return;
      case "filter":
        return this.restrict(plan.condition, "filter");
      case "join":
        return plan.condition && this.restrict(plan.condition, "join");
      case "aggregate":
        return this.traceAggregate(plan);
      case "window":
        return this.traceWindow(plan);
      case "generate":
        return bindings.ofGenerator(plan).forEach((origins, index) => bindings.set(plan.generated[index], origins));
      case "transform": {
        const origins = bindings.ofCall(plan.args, "transformation", plan.at);
        for (const attribute of plan.output) bindings.set(attribute, origins);
        return;
      }
      case "sort":
        for (const key of plan.keys) this.influence(key.value, "sort");
        return;
      case "distribute":
        for (const key of plan.keys) this.influence(key, "sort");
        return;
      case "limit":
        return;
      case "setOperation":
        return this.traceSetOperation(plan);
    }
  }

  /** Virtual columns, which follow the stored ones, have no origin. */
  private readTable(table: Table, { output }: Scan | Reference): void {
    this.scope.reads.push(table);
    const { names, origins } = columnsOf(table);
    for (let index = 0; index < output.length; index++) {
      const attribute = output[index];
      const { name } = attribute;
      if (attribute.wildcard) this.bindings.set(attribute, [storedColumn(table, WILDCARD, "inferred")]);
      else if (index < names.length && names[index] === name) this.bindings.set(attribute, origins[index]);
      // The query of a view over an undeclared table may name more columns than its definition lists.
      else if (table.kind === "view") this.bindings.set(attribute, [storedColumn(table, name, "exact")]);
    }
  }

  private readFiles({ path: name, output }: FileScan): void {
    const path: Path = { kind: "path", name, columns: output };
    this.scope.reads.push(path);
    for (const attribute of output) {
      this.bindings.set(attribute, [storedColumn(path, attribute.name, attribute.wildcard ? "inferred" : "exact")]);
    }
  }

  private traceReference(plan: Reference): void {
    if (plan.view) {
      this.views.set(plan.view.name, plan);
      return this.readTable(plan.view, plan);
    }
    if (plan.recursion?.whole === plan.target) this.reachFixedPoint(plan.target);
    this.scope.inner.push(this.sharedScopes.get(plan.target)!);
    // A recursive use reads the first branch and then, in later rounds, what the whole CTE has given.
    const whole = plan.recursion?.whole;
    const source = whole && this.recursions.has(whole) ? whole : plan.target;
    plan.output.forEach((attribute, index) =>
      this.bindings.set(attribute, this.bindings.get(source.output[index] ?? plan.target.output[index])),
    );
  }

  /** Traces a recursive CTE again for as long as that gives one of its columns a further origin. */
  private reachFixedPoint(cte: Plan): void {
    if (this.recursions.has(cte)) return;
    this.recursions.add(cte);
    const count = (): number =>
      this.output(cte).reduce(
        (sum, { origins }) => origins.reduce((all, { fields }) => all + (fields?.length ?? 1), sum),
        0,
      );
    for (let before = -1; count() > before;) {
      before = count();
      this.sharedScopes.set(cte, this.trace(cte));
    }
  }

  /** The later inputs of EXCEPT only remove rows: none of their values reaches the output. */
  private traceSetOperation({ operator, inputs, output }: SetOperation): void {
    if (operator !== "except") return this.mergeByPosition(output, inputs);
    this.mergeByPosition(output, [inputs[0]]);
    for (const input of inputs) {
      for (const attribute of input.output) {
        for (const origin of this.bindings.get(attribute)) this.scope.indirect.push(usedAs(origin, "filter", input.at));
      }
    }
  }

  private mergeByPosition(output: readonly Attribute[], inputs: readonly Plan[]): void {
    const names = output.map((attribute) => attribute.name);
    const merged = output.map((): Origin[] => []);
    for (const input of inputs) {
      alignByPosition(this.output(input), names).forEach(({ origins }, index) => {
        const own = input.output[index]?.type ?? UNKNOWN;
        const first = inputs[0].output[index]?.type ?? UNKNOWN;
        const fitsFirst = keepsFieldNames(own, first) && (own.kind !== "unknown" || !isComplex(first));
        for (const origin of origins) merged[index].push(fitsFirst ? origin : blurred(origin));
      });
    }
    output.forEach((attribute, index) => this.bindings.set(attribute, distinct(merged[index])));
  }

  private traceAggregate({ keys, aggregates }: Aggregate): void {
    const { bindings } = this;
    for (const { attribute, value } of keys) {
      // A key that is a bare column gets its position from the select item that shows it.
      const origins = value.kind === "column" ? bindings.get(value.attribute) : bindings.ofValue(value);
      for (const origin of origins) this.scope.indirect.push(usedAs(origin, "grouping", value.at));
      bindings.set(attribute, origins);
    }
    for (const { attribute, value } of aggregates) {
      bindings.set(
        attribute,
        bindings.ofAggregate(
          value,
          value.order.map((key) => key.value),
        ),
      );
    }
  }

  private traceWindow({ calls }: Window): void {
    for (const { attribute, value } of calls) {
      const keys = concatenated(
        value.partitionBy,
        value.orderBy.map((key) => key.value),
      );
      this.bindings.set(attribute, this.bindings.ofAggregate(value, keys));
    }
  }

  /** Each conjunct is recorded by itself, so that an edge points at the comparison that holds its column. */
  private restrict(condition: Expression, kind: IndirectKind): void {
    if (condition.kind === "and") return condition.args.forEach((conjunct) => this.restrict(conjunct, kind));
    this.influence(condition, kind);
    for (const value of partitionsNamedBy(condition, this.bindings)) this.scope.partitions.push(value);
  }

  private influence(expression: Expression, kind: IndirectKind): void {
    this.bindings.collect(expression, kind, expression.at, this.scope.indirect);
  }
}
