import type { SetOperation } from "../../plan/plan.js";
import type { Value } from "../../types/values/value.js";
import {
  ascending,
  type Batches,
  collect,
  inBatches,
  type Row,
  rowComparator,
  rowKey,
  type RowSource,
  slotsOf,
} from "../rows.js";

function* batchesOfAll(inputs: readonly RowSource[]): Batches {
  for (const input of inputs) yield* input();
}

/** All but UNION ALL sort their rows, as Hive's grouping does. */
export function setOperation({ operator, all, output }: SetOperation, inputs: readonly RowSource[]): RowSource {
  const concatenated: RowSource = () => batchesOfAll(inputs);
  if (operator === "union" && all) return concatenated;
  const slots = slotsOf(output);
  const keyOf = rowKey(slots);
  const byValues = rowComparator(slots.map(ascending));

  const distinct = (rows: readonly Row[]): Row[] => [...new Map(rows.map((row) => [keyOf(row), row])).values()];

  /** Each row of the other input cancels, or confirms, one equal row. */
  const compare = (rows: readonly Row[], other: RowSource): Row[] => {
    const counts = new Map<Value, number>();
    for (const key of collect(other).map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
    return rows.filter((row) => {
      const key = keyOf(row);
      const count = counts.get(key) ?? 0;
      if (count > 0) counts.set(key, count - 1);
      return count > 0 === (operator === "intersect");
    });
  };

  return () => {
    const [first, ...others] = operator === "union" ? [concatenated] : inputs;
    const rows = collect(first);
    return inBatches(others.reduce(compare, all ? rows : distinct(rows)).sort(byValues));
  };
}
