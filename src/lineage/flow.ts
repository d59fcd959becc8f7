import type { Span } from "../base/ast.js";
import { dynamicPartitionNames } from "../plan/facts/columns.js";
import type { Sink, TableTarget, Target } from "../plan/plan.js";
import { alignByPosition, isWildcard, type TracedColumn, uniquelyNamed, withDoubt } from "./align.js";
import { asWhole, copied, NO_ORIGINS, type Origin, type TableOrPath, WILDCARD } from "./origin.js";
import type { PartitionValue } from "./partitions.js";
import type { Tracer } from "./tracer.js";

/** The lineage of one destination: a query's result, or one INSERT or MERGE branch. Views are not expanded. */
export interface Flow extends Span {
  /** Undefined for the result of a SELECT. */
  readonly target: TableOrPath | undefined;
  /** `move` is for data that changes place or name without a query. */
  readonly mode: TableTarget["mode"] | "select" | "move";
  readonly reads: readonly TableOrPath[];
  /** The direct edges, by the column that they fill. */
  readonly columns: readonly TracedColumn[];
  /** The indirect edges, which bear on every column. A column is listed at each place that uses it. */
  readonly indirect: readonly Origin[];
  readonly partitionsRead: readonly PartitionValue[];
  readonly partitionsWritten: readonly PartitionValue[];
}

/** Between a table's known leading columns and its dynamic partitions, the query's own names are the best guess. */
function guessedColumns(output: readonly TracedColumn[], target: TableTarget): TracedColumn[] {
  const leading = target.table.columns.map(({ name }) => name);
  const dynamic = dynamicPartitionNames(target);
  const aligned = alignByPosition(output, [...leading, WILDCARD, ...dynamic]);
  const from = output.findIndex((column, index) => index === leading.length || isWildcard(column));
  const to = Math.max(output.length - dynamic.length, output.findLastIndex(isWildcard) + 1);
  const between = from < 0 ? [] : uniquelyNamed(output.slice(from, to));
  const guessed = between.map(({ name, origins }) => ({ name, origins: withDoubt(origins, "inferred") }));
  return [...aligned.slice(0, leading.length), ...guessed, ...aligned.slice(leading.length + 1)];
}

function tableColumns(output: readonly TracedColumn[], target: TableTarget): TracedColumn[] {
  const { table, mode, columns } = target;
  if (mode === "delete") return [];
  if (mode === "create" && table.open) return uniquelyNamed(output);
  if (!columns) return guessedColumns(output, target);
  const fillsAll = table.columns.every(({ name }, index) => name === columns[index]);
  if (fillsAll) return alignByPosition(output, columns);
  const listed = new Set(columns);
  const omitted = mode === "update" ? [] : table.columns.filter(({ name }) => !listed.has(name));
  return [...alignByPosition(output, columns), ...omitted.map(({ name }) => ({ name, origins: NO_ORIGINS }))];
}

type Destination = Pick<Flow, "target" | "mode" | "columns" | "partitionsWritten">;

function destinationOf(target: Target, output: readonly TracedColumn[]): Destination {
  if (target.kind === "table") {
    const { table, mode, partition } = target;
    const partitionsWritten = partition.map(({ name, value }) => ({ table: table.name, column: name, value }));
    return { target: table, mode, columns: tableColumns(output, target), partitionsWritten };
  }
  const columns = uniquelyNamed(output);
  return target.kind === "path"
    ? {
        target: { kind: "path", name: target.path, local: target.local, columns },
        mode: "overwrite",
        columns,
        partitionsWritten: [],
      }
    : { target: undefined, mode: "select", columns, partitionsWritten: [] };
}

export function traceFlow(sink: Sink, tracer: Tracer): Flow {
  const { reads, indirect, partitions } = tracer.trace(sink.plan).flattened();
  // A column that no select item has placed is placed at the destination.
  const output = tracer.output(sink.plan).map(({ name, origins }) => ({
    name,
    origins: copied(asWhole(origins), sink.at),
  }));
  const { target, mode, columns, partitionsWritten } = destinationOf(sink.target, output);
  const { start, end } = sink.at;
  return {
    target,
    mode,
    reads: [...new Set(reads)],
    columns,
    indirect,
    partitionsRead: partitions,
    partitionsWritten,
    start,
    end,
  };
}

/** The names in a flow. Flows with equal outlines make the same edges. */
export function outlineOf({
  target,
  mode,
  reads,
  columns,
  indirect,
  partitionsRead,
  partitionsWritten,
}: Flow): unknown {
  const uses = (origins: readonly Origin[]): string[] => origins.map(({ kind, id }) => `${kind} ${id}`);
  const edges = columns.map(({ name, origins }) => [name, uses(origins)]);
  return [target?.name, mode, reads.map(({ name }) => name), edges, uses(indirect), partitionsRead, partitionsWritten];
}
