import { NONE } from "../base/collections.js";
import { type StatementLineage, TracedStatement } from "../lineage/statement.js";
import type { ResolvedStatement } from "../resolve/resolved-statement.js";

/** All that is known of one statement. */
export interface StatementAnalysis extends ResolvedStatement, StatementLineage {}

/** A resolved statement whose lineage is traced when first read, since lint and execution seldom need it. */
class LazilyTraced implements StatementLineage {
  #lineage: StatementLineage | undefined;

  get reads(): StatementLineage["reads"] {
    return this.#traced().reads;
  }

  get writes(): StatementLineage["writes"] {
    return this.#traced().writes;
  }

  get columns(): StatementLineage["columns"] {
    return this.#traced().columns;
  }

  get flows(): StatementLineage["flows"] {
    return this.#traced().flows;
  }

  #traced(): StatementLineage {
    this.#lineage ??= new TracedStatement(this as unknown as ResolvedStatement);
    return this.#lineage;
  }
}

export function completeAnalysis(resolved: ResolvedStatement): StatementAnalysis {
  const analysis = Object.assign(new LazilyTraced(), resolved);
  return resolved.inner ? Object.assign(analysis, { inner: resolved.inner.map(completeAnalysis) }) : analysis;
}

const OWN_LINEAGE = ["reads", "writes", "columns", "flows"].map((field) => {
  const { get } = Object.getOwnPropertyDescriptor(LazilyTraced.prototype, field) ?? {};
  return { field, get };
});

/** It does what `Object.defineProperty` does in about three quarters of the time. */
const { __defineGetter__: defineGetter } = Object.prototype as { __defineGetter__(key: string, get: unknown): void };

/** For the library's callers, who may spread or print an analysis. The commands need not pay for that. */
export function withOwnLineage(analysis: StatementAnalysis): StatementAnalysis {
  for (const inner of analysis.inner ?? NONE) withOwnLineage(inner as StatementAnalysis);
  for (const { field, get } of OWN_LINEAGE) defineGetter.call(analysis, field, get);
  return analysis;
}
