import type { JoinType } from "../../plan/plan.js";
import type { Value } from "../../types/values/value.js";
import { BATCH_SIZE, type Batches, collect, concatRows, type Row, rowKey, type RowSource, type Slot } from "../rows.js";

export interface JoinSide {
  readonly source: RowSource;
  /** How many values of its rows are output; computed keys follow them. */
  readonly width: number;
  readonly keys: readonly Slot[];
}

export interface JoinSpec {
  readonly joinType: JoinType;
  readonly left: JoinSide;
  readonly right: JoinSide;
  readonly build: "left" | "right";
  /** For each key, whether NULL matches NULL. */
  readonly nullSafe: readonly boolean[];
  readonly residual: ((left: Row, right: Row) => boolean) | undefined;
}

const END = -1;

/** Every join is a hash join. Without keys all rows share one bucket, which makes it a nested loop. */
export function join(spec: JoinSpec): RowSource {
  return () => joinedBatches(spec);
}

function* joinedBatches(spec: JoinSpec): Batches {
  const { joinType, left, right, residual } = spec;
  const buildsRight = spec.build === "right";
  const [build, probe] = buildsRight ? [right, left] : [left, right];
  const keepsBuild = joinType === "full" || joinType === spec.build;
  const keepsProbe = joinType === "full" || joinType === (buildsRight ? "left" : "right");
  const onlyTests = joinType === "semi" || joinType === "anti";
  const probeKey = rowKey(probe.keys);
  const matches = residual && (buildsRight ? residual : (probed: Row, built: Row) => residual(built, probed));
  const rightWidth = onlyTests ? 0 : right.width;
  const pair = (probed: Row | undefined, built: Row | undefined): Row =>
    buildsRight ? concatRows(probed, left.width, built, rightWidth) : concatRows(built, left.width, probed, rightWidth);
  const rows = collect(build.source);
  const { first, next } = hashRows(rows, build.keys, spec.nullSafe);
  const wasMatched = new Uint8Array(rows.length);
  const out: Row[] = [];
  for (const batch of probe.source()) {
    for (const row of batch) {
      let found = false;
      for (let at = first.get(probeKey(row)) ?? END; at !== END; at = next[at]) {
        if (matches && !matches(row, rows[at])) continue;
        found = true;
        if (onlyTests) break;
        wasMatched[at] = 1;
        out.push(pair(row, rows[at]));
        if (out.length >= BATCH_SIZE) yield out.splice(0);
      }
      if (found ? joinType === "semi" : keepsProbe || joinType === "anti") out.push(pair(row, undefined));
      if (out.length >= BATCH_SIZE) yield out.splice(0);
    }
  }
  for (const [at, row] of keepsBuild ? rows.entries() : []) {
    if (!wasMatched[at]) out.push(pair(undefined, row));
    if (out.length >= BATCH_SIZE) yield out.splice(0);
  }
  yield out;
}

/** Chains the rows of each key in their order. A row with a NULL that can match nothing is in no chain. */
function hashRows(
  rows: readonly Row[],
  keys: readonly Slot[],
  nullSafe: readonly boolean[],
): { first: Map<Value, number>; next: Int32Array } {
  const keyOf = rowKey(keys);
  const strict = keys.filter((_, at) => !nullSafe[at]);
  const first = new Map<Value, number>();
  const next = new Int32Array(rows.length);
  for (let at = rows.length - 1; at >= 0; at--) {
    const row = rows[at];
    if (strict.some(({ index }) => row[index] === null)) continue;
    const key = keyOf(row);
    next[at] = first.get(key) ?? END;
    first.set(key, at);
  }
  return { first, next };
}
