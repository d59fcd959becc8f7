import type { SortKey } from "../plan/expression.js";
import type { DataType } from "../types/data-type.js";
import { comparator, keyOf } from "../types/values/compare.js";
import type { Value } from "../types/values/value.js";
import { checkHeld, sizeOf } from "./size.js";

export type Row = readonly Value[];

/** Rows come in batches, so that generated code runs in tight loops. */
export type Batches = Iterable<readonly Row[]>;

/** Each call computes the rows afresh. */
export type RowSource = () => Batches;

export const BATCH_SIZE = 1024;

/** A place in a row. */
export interface Slot {
  readonly index: number;
  readonly type: DataType;
}

export type SortSlot = Slot & Pick<SortKey, "descending" | "nullsFirst">;

export function slotsOf(columns: readonly { readonly type: DataType }[]): Slot[] {
  return columns.map(({ type }, index) => ({ index, type }));
}

export function ascending(slot: Slot): SortSlot {
  return { ...slot, descending: false, nullsFirst: true };
}

export function collect(source: RowSource): Row[] {
  const rows: Row[] = [];
  let bytes = 0;
  for (const batch of source()) {
    for (const row of batch) {
      rows.push(row);
      bytes += sizeOf(row);
    }
    checkHeld(rows.length, bytes);
  }
  return rows;
}

export function* inBatches(rows: readonly Row[]): Generator<readonly Row[]> {
  for (let start = 0; start < rows.length; start += BATCH_SIZE) yield rows.slice(start, start + BATCH_SIZE);
}

/** The first values of one row, then the first of another. A missing row gives NULLs. */
export function concatRows(left: Row | undefined, leftWidth: number, right: Row | undefined, rightWidth: number): Row {
  const row = new Array<Value>(leftWidth + rightWidth);
  for (let index = 0; index < leftWidth; index++) row[index] = left ? left[index] : null;
  for (let index = 0; index < rightWidth; index++) row[leftWidth + index] = right ? right[index] : null;
  return row;
}

export function valuesAt(row: Row, slots: readonly Slot[]): Value[] {
  return slots.map(({ index }) => row[index]);
}

/** Gives rows the same Map key exactly when their values in these slots are the same, NULLs included. */
export function rowKey(slots: readonly Slot[]): (row: Row) => Value {
  if (slots.length === 0) return () => null;
  if (slots.length === 1 && !keyOf(slots[0].type)) {
    const [{ index }] = slots;
    return (row) => row[index];
  }
  const keyOfStruct = keyOf({ kind: "struct", fields: slots.map(({ type }) => ({ name: "", type })) })!;
  return (row) => keyOfStruct(valuesAt(row, slots));
}

export function rowComparator(slots: readonly SortSlot[]): (a: Row, b: Row) => number {
  const comparators = slots.map(({ type }) => comparator(type));
  return (a, b) => {
    for (let at = 0; at < slots.length; at++) {
      const { index, descending, nullsFirst } = slots[at];
      const left = a[index];
      const right = b[index];
      if (left === right) continue;
      if (left === null || right === null) return (left === null) === nullsFirst ? -1 : 1;
      const order = comparators[at](left, right);
      if (order !== 0) return descending ? -order : order;
    }
    return 0;
  };
}
