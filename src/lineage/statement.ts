import type { Plan, Reference } from "../plan/plan.js";
import type { ResolvedStatement } from "../resolve/resolved-statement.js";
import { uniquelyNamed } from "./align.js";
import { type Flow, traceFlow } from "./flow.js";
import { blurred, distinct, narrowed, type Origins, WILDCARD } from "./origin.js";
import { putAt, takeFrom } from "./parts.js";
import { Tracer } from "./tracer.js";
import { transferOf } from "./transfers.js";

export interface StatementLineage {
  /** `db.table`, in lower case: views and the tables beneath them. */
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** Each `db.table.column` written, with the columns of base tables that its value comes from. */
  readonly columns: Readonly<Record<string, readonly string[]>>;
  /** The edges, with their kinds, certainty and positions, for each destination. */
  readonly flows: readonly Flow[];
}

/** A view in terms of base tables. */
interface ExpandedView {
  readonly reads: ReadonlySet<string>;
  readonly columns: ReadonlyMap<string, Origins>;
}

type Views = ReadonlyMap<string, Reference>;

const NO_VIEWS: Views = new Map();

const expandedViews = new WeakMap<Plan, ExpandedView>();

function expandView({ target, output }: Reference): ExpandedView {
  let expanded = expandedViews.get(target);
  if (!expanded) {
    const tracer = new Tracer();
    const scope = tracer.trace(target).flattened();
    const columns = uniquelyNamed(
      tracer.output(target).map(({ origins }, index) => ({ name: output[index].name, origins })),
    );
    expanded = {
      reads: tablesRead([scope], tracer.views),
      columns: new Map(columns.map(({ name, origins }) => [name, baseOrigins(origins, tracer.views)])),
    };
    expandedViews.set(target, expanded);
  }
  return expanded;
}

function tablesRead(readers: readonly Pick<Flow, "reads">[], views: Views): Set<string> {
  const names = new Set<string>();
  for (const { reads } of readers) for (const relation of reads) if (relation.kind !== "path") names.add(relation.name);
  for (const view of views.values()) for (const name of expandView(view).reads) names.add(name);
  return names;
}

function baseOrigins(origins: Origins, views: Views): Origins {
  if (views.size === 0) return origins;
  const expanded = origins.flatMap((origin) => {
    const view = views.get(origin.relation.name);
    if (!view) return origin;
    const { columns } = expandView(view);
    const whole =
      columns.get(origin.column) ?? columns.get(WILDCARD)?.map((base) => narrowed(base, origin.column)) ?? [];
    const read =
      origin.fields?.flatMap((path) => path.split(".").reduce((part, name) => takeFrom(name, part), whole)) ?? whole;
    const kept = origin.intact ? read : read.map(blurred);
    return origin.place.reduceRight((part, place) => putAt(place, part), kept);
  });
  return distinct(expanded);
}

function columnsWritten(flows: readonly Flow[], views: Views): Record<string, string[]> {
  const written = new Map<string, Set<string>>();
  for (const { target, columns } of flows) {
    if (!target) continue;
    for (const { name, origins } of columns) {
      const id = `${target.name}.${name}`;
      const sources = written.get(id) ?? new Set();
      for (const origin of baseOrigins(origins, views)) sources.add(origin.id);
      written.set(id, sources);
    }
  }
  return Object.fromEntries([...written].map(([id, sources]) => [id, [...sources]]));
}

/**
 * What one statement reads and writes, down to its columns. The summaries wait until asked for: a graph needs only
 * flows.
 */
export class TracedStatement implements StatementLineage {
  readonly flows: Flow[];
  private readonly views: Views;
  private knownReads: string[] | undefined = undefined;
  private knownColumns: Record<string, string[]> | undefined = undefined;

  constructor({ statement, plan, effects }: Pick<ResolvedStatement, "statement" | "plan" | "effects">) {
    const tracer = plan && new Tracer();
    this.views = tracer?.views ?? NO_VIEWS;
    this.flows = tracer ? plan.sinks.map((sink) => traceFlow(sink, tracer)) : [];
    for (const effect of effects) {
      const transfer = transferOf(effect, statement);
      if (transfer) this.flows.push(transfer);
    }
  }

  get reads(): string[] {
    return (this.knownReads ??= [...tablesRead(this.flows, this.views)]);
  }

  get writes(): string[] {
    return [...new Set(this.flows.flatMap(({ target }) => (target && target.kind !== "path" ? target.name : [])))];
  }

  get columns(): Record<string, string[]> {
    return (this.knownColumns ??= columnsWritten(this.flows, this.views));
  }
}
