import { append, seenBefore } from "../../base/collections.js";
import { maskedText } from "../../base/secrets.js";
import type { Source } from "../../base/source.js";
import type { Effect } from "../../catalog/effect.js";
import type { Table } from "../../plan/table.js";
import { type Flow, outlineOf } from "../flow.js";
import { fieldsOfBoth, type Origin, type TableOrPath } from "../origin.js";
import { CoverageTally } from "./coverage.js";
import { Datasets, type Draft } from "./datasets.js";
import { LineageGraph } from "./graph.js";
import { type Lifetime, Lifetimes } from "./lifetimes.js";
import { type ColumnEdge, type Dataset, type Gap, placeOf, type Step, type StepStatement, UNNAMED } from "./model.js";
import { scheduleScripts } from "./run-order.js";
import type { ScriptLineage, TracedChange } from "./script.js";
import { type Located, sharingSteps } from "./shared-locations.js";

/** A flow whose names cannot be tied to datasets until every script has been read. */
interface PendingStep {
  readonly flow: Flow;
  readonly statement: StepStatement;
  readonly source: Source;
  readonly scheduled: boolean;
  /** For each of the flow's reads. */
  readonly read: readonly (Lifetime | undefined)[];
  readonly written: Lifetime | undefined;
}

interface Definition {
  readonly table: Table;
  readonly lifetime: Lifetime | undefined;
  readonly statement: StepStatement;
  readonly creates: boolean;
}

function isTable(relation: TableOrPath | undefined): relation is Table {
  return relation !== undefined && relation.kind !== "path";
}

/** Joins the lineage of single statements into one graph. It keeps no tree or plan. */
export class GraphBuilder {
  private readonly lifetimes = new Lifetimes();
  private readonly datasets = new Datasets();
  private readonly pending: PendingStep[] = [];
  private readonly definitions: Definition[] = [];
  private readonly gaps = new Map<string, Gap>();
  private readonly scheduled = new Set<string>();
  private readonly hasSeveralJobs = new Set<string>();
  private readonly tally = new CoverageTally();

  add({ script, scheduled, changes, gaps, tally }: ScriptLineage): void {
    if (scheduled && seenBefore(this.scheduled, script)) this.hasSeveralJobs.add(script);
    this.lifetimes.startScript();
    this.tally.add(tally);
    for (const gap of gaps) this.gaps.set(`${placeOf(gap)}:${gap.column}`, gap);
    for (const change of changes) this.addChange(change, scheduled);
  }

  finish(): LineageGraph {
    const { declarers, located } = this.defineTables();
    const seen = new Set<string>();
    const kept = this.pending.filter((step) => this.isKept(step) && !this.isRepeat(step, seen));
    const targets = kept.map((step) => this.targetOf(step));
    const stated = kept.flatMap((step, index) => this.stepOf(step, targets[index]) ?? []);
    const steps = stated.concat(sharingSteps(located, stated));
    const scripts = [...this.scheduled];
    return new LineageGraph({
      datasets: this.datasets.all(),
      steps,
      gaps: [...this.gaps.values()],
      coverage: this.tally.coverage(),
      foci: [],
      // A closure would keep the builder alive as long as the graph.
      runOrder: scheduleScripts.bind(undefined, scripts, steps, declarers),
    });
  }

  private addChange({ statement, source, flows, effects }: TracedChange, scheduled: boolean): void {
    // A statement reads tables as they were before it, and writes them as they are after it.
    const reads = flows.map((flow) =>
      flow.reads.map((read) => (isTable(read) ? this.lifetimes.read(read, statement) : undefined)),
    );
    for (const effect of effects) this.apply(effect, statement);
    flows.forEach((flow, index) => {
      const written = isTable(flow.target) ? this.lifetimes.write(flow.target, statement) : undefined;
      this.pending.push({
        flow,
        statement,
        source,
        scheduled,
        read: reads[index],
        written,
      });
    });
  }

  private apply(effect: Effect, statement: StepStatement): void {
    this.lifetimes.apply(effect, statement);
    if (effect.kind !== "create" && effect.kind !== "alter") return;
    const table = effect.kind === "create" ? effect.table : effect.after;
    const lifetime = this.lifetimes.current(table.name);
    this.definitions.push({ table, lifetime, statement, creates: effect.kind === "create" });
  }

  /** A file that is both schema and input counts once, as input. */
  private isKept({ flow, statement, scheduled, written }: PendingStep): boolean {
    if (!scheduled && this.scheduled.has(statement.script)) return false;
    return flow.mode !== "move" || !this.isDiscarded(written);
  }

  /** The jobs of one file often run the same statement to the same effect. */
  private isRepeat({ flow, statement, read, written }: PendingStep, seen: Set<string>): boolean {
    const { script, file, start } = statement;
    if (!this.hasSeveralJobs.has(script)) return false;
    if ([written, ...read].some((lifetime) => lifetime && this.lifetimes.isTemporary(lifetime))) return false;
    return seenBefore(seen, JSON.stringify([script, file, start, outlineOf(flow)]));
  }

  /** Such as the old copy of a swapped table, which is renamed only to be dropped. */
  private isDiscarded(lifetime: Lifetime | undefined): boolean {
    return lifetime !== undefined && lifetime.ended && !lifetime.read && lifetime.table.location === undefined;
  }

  private defineTables(): { declarers: Map<Dataset, Set<string>>; located: Located[] } {
    const declarers = new Map<Dataset, Set<string>>();
    const located: Located[] = [];
    for (const { table, lifetime, statement, creates } of this.definitions) {
      if (this.isDiscarded(lifetime)) continue;
      const { location } = table;
      const draft = this.tableOf(table, lifetime);
      if (creates) declarers.set(draft.dataset, (declarers.get(draft.dataset) ?? new Set()).add(statement.script));
      if (location === undefined) continue;
      this.datasets.locate(draft, location, statement.script);
      located.push({ draft, table, location, statement });
    }
    return { declarers, located };
  }

  private tableOf(table: Table, lifetime: Lifetime | undefined): Draft {
    return lifetime && this.lifetimes.isTemporary(lifetime)
      ? this.datasets.temporary(table, lifetime)
      : this.datasets.lasting(table);
  }

  private targetOf({ flow: { target, columns }, statement, written }: PendingStep): Draft {
    if (!target) return this.datasets.result(statement, columns);
    return isTable(target) ? this.tableOf(target, written) : this.datasets.written(target, statement.script);
  }

  private stepOf({ flow, statement, source, read }: PendingStep, target: Draft): Step | undefined {
    const drafts = new Map<TableOrPath, Draft>();
    flow.reads.forEach((relation, index) => {
      drafts.set(
        relation,
        isTable(relation) ? this.tableOf(relation, read[index]) : this.datasets.read(relation, statement.script),
      );
    });
    // Adding a partition that lies inside the table's own directory moves nothing.
    if (flow.mode === "move" && !isTable(flow.reads[0]) && drafts.get(flow.reads[0]) === target) return undefined;

    const edges: ColumnEdge[] = [];
    const addEdge = (origin: Origin, toColumn: string | undefined): void => {
      const { relation, kind, certainty } = origin;
      const { source: written, start, end } = source.asWritten(origin);
      const from = drafts.get(relation)!;
      const { line, column } = written.position(start);
      const fromColumn = columnOf(from, relation, origin.column);
      const { file = UNNAMED } = written;
      edges.push({
        from: from.dataset,
        fromColumn,
        fromFields: origin.fields,
        to: target.dataset,
        toColumn,
        kind,
        certainty,
        role: origin.role,
        file,
        line,
        column,
        start,
        end,
        sql: maskedText(written).slice(start, end),
      });
    };
    const columns = flow.columns.map(({ name, origins }) => {
      const column = columnOf(target, flow.target, name);
      for (const origin of origins) addEdge(origin, column);
      return column;
    });
    for (const origin of firstUses(flow.indirect)) addEdge(origin, undefined);

    const sources = [...new Set([...drafts.values()].map((draft) => draft.dataset))];
    const { mode, partitionsRead, partitionsWritten } = flow;
    return { statement, mode, sources, target: target.dataset, columns, edges, partitionsRead, partitionsWritten };
  }
}

function columnOf(draft: Draft, relation: TableOrPath | undefined, name: string): string {
  return relation?.kind === "path" ? draft.columnFor(relation, name) : draft.mention(name);
}

/** One origin for each column and kind of use. */
function firstUses(origins: readonly Origin[]): Origin[] {
  const first: Origin[] = [];
  const usesOf = new Map<string, number[]>();
  for (const origin of origins) {
    const at = usesOf.get(origin.id)?.find((index) => first[index].kind === origin.kind);
    if (at === undefined) append(usesOf, origin.id, first.push(origin) - 1);
    else if (first[at].fields) first[at] = { ...first[at], fields: fieldsOfBoth(first[at], origin) };
  }
  return first;
}
