import { someExpression } from "../../plan/expression-tree.js";
import type { Scan } from "../../plan/plan.js";
import { DEFAULT_PARTITION } from "../../plan/table.js";
import { refuse } from "../../types/values/value.js";
import { type Batches, inBatches, type Row, type RowSource } from "../rows.js";
import type { Store } from "../storage/store.js";

/** `isWanted` is asked about one row of each partition. */
export function scan(plan: Scan, store: Store, isWanted: (row: Row) => boolean): RowSource {
  return () => storedBatches(plan, store, isWanted);
}

function* storedBatches(
  { table, sample, partitionFilter }: Scan,
  store: Store,
  isWanted: (row: Row) => boolean,
): Batches {
  const testsForNull =
    partitionFilter && someExpression(partitionFilter, (node) => node.kind === "call" && node.name === "isnotnull");
  const partitions = store.read(table).filter((rows) => isWanted(rows[0]));
  // Hive's metastore takes that partition for NULL and its queries do not, so the rows depend on which does the test.
  if (testsForNull && partitions.some((rows) => rows[0].includes(DEFAULT_PARTITION))) {
    refuse(`IS NOT NULL on the partitions of a table that has a ${DEFAULT_PARTITION}`);
  }
  // Hive takes that many rows from each split, and we do not know how it would combine several partitions.
  if (sample && partitions.length > 1) refuse("TABLESAMPLE over several partitions");
  for (const rows of partitions) yield* inBatches(sample?.kind === "rows" ? rows.slice(0, sample.count) : rows);
}
