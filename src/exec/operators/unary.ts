import type { BoundTable } from "../../functions/implementation.js";
import type { Generate } from "../../plan/plan.js";
import {
  BATCH_SIZE,
  type Batches,
  collect,
  concatRows,
  inBatches,
  type Row,
  rowComparator,
  type RowSource,
  type Slot,
  type SortSlot,
  valuesAt,
} from "../rows.js";
import { sizeOf } from "../size.js";

const PIECE_BYTES = 1 << 22;
const MOST_ROWS_IN_PIECE = 64;

/** A batch of huge computed rows could fill the memory before it is counted, so rows are changed a few at a time. */
export function mapBatches(source: RowSource, change: (rows: readonly Row[]) => readonly Row[]): RowSource {
  return () => changedBatches(source, change);
}

function* changedBatches(source: RowSource, change: (rows: readonly Row[]) => readonly Row[]): Batches {
  let count = 1;
  for (const batch of source()) {
    for (let start = 0; start < batch.length;) {
      const piece = change(batch.slice(start, start + count));
      start += count;
      const fitting = piece.length > 0 ? Math.ceil(PIECE_BYTES / sizeOf(piece[0])) : MOST_ROWS_IN_PIECE;
      count = Math.min(2 * count, fitting, MOST_ROWS_IN_PIECE);
      if (piece.length > 0) yield piece;
    }
  }
}

/** Computes the rows when they are first asked for, and keeps them. */
export function shared(source: RowSource): RowSource {
  let rows: Row[] | undefined;
  return () => inBatches((rows ??= collect(source)));
}

/** The sort is stable. SORT BY is total too, as with one reducer. */
export function sort(source: RowSource, keys: readonly SortSlot[]): RowSource {
  const compare = rowComparator(keys);
  return () => inBatches(collect(source).sort(compare));
}

export function limit(source: RowSource, offset: number, count: number): RowSource {
  return () => limitedBatches(source, offset, count);
}

function* limitedBatches(source: RowSource, offset: number, count: number): Batches {
  if (count === 0) return;
  let seen = 0;
  for (const batch of source()) {
    yield batch.slice(Math.max(offset - seen, 0), offset + count - seen);
    seen += batch.length;
    if (seen >= offset + count) return;
  }
}

/** A lateral view: each row is repeated beside each row that the table function makes of it. */
export function generate(plan: Generate, source: RowSource, rowsOf: BoundTable, args: readonly Slot[]): RowSource {
  return () => generatedBatches(plan, source, rowsOf, args);
}

function* generatedBatches(plan: Generate, source: RowSource, rowsOf: BoundTable, args: readonly Slot[]): Batches {
  const [width, added] = [plan.input.output.length, plan.generated.length];
  const out: Row[] = [];
  for (const batch of source()) {
    for (const row of batch) {
      const generated = rowsOf(...valuesAt(row, args));
      for (const values of plan.outer && generated.length === 0 ? [undefined] : generated) {
        out.push(concatRows(row, width, values, added));
        if (out.length >= BATCH_SIZE) yield out.splice(0);
      }
    }
  }
  yield out;
}
