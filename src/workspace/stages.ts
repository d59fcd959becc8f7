// Small jobs go through each stage together: parsing, resolving, tracing, and then whatever reads them. One stage's code
// stays in the processor's caches, which that of all of them does not.
import type { StatementAnalysis } from "../analyzer/statement-analysis.js";
import type { Declarations } from "../catalog/catalog.js";
import type { WorkspaceJob } from "./job.js";
import type { JobRun, Needs } from "./job-run.js";

/** Characters of SQL. With more, the trees and plans of a batch live long enough for the garbage collector to copy them. */
const BATCH_LENGTH = 32_000;

/** Neighbouring jobs, in order. A long one is alone. */
export function* batchesOf(jobs: Iterable<WorkspaceJob>): Generator<WorkspaceJob[]> {
  let batch: WorkspaceJob[] = [];
  let room = BATCH_LENGTH;
  for (const job of jobs) {
    const length = job.scripts.reduce((sum, { text }) => sum + text.length, 0);
    if (length > room && batch.length > 0) {
      yield batch;
      batch = [];
      room = BATCH_LENGTH;
    }
    batch.push(job);
    room -= length;
  }
  if (batch.length > 0) yield batch;
}

/** The statements of each run. Those of a lone one, or of one that sources files, are analyzed only as they are read. */
export function analyzeInStages(
  runs: readonly JobRun[],
  startOf: (run: JobRun) => Declarations,
  needs: Needs,
): Iterable<StatementAnalysis>[] {
  const isStreamed = (run: JobRun): boolean => runs.length === 1 || run.sourced.length > 0;
  const parsed = runs.map((run) => (isStreamed(run) ? undefined : run.parseAhead(startOf(run), needs)));
  const resolved = parsed.map((resolve) => resolve?.());
  if (needs.needsLineage) for (const statements of resolved) statements?.forEach(({ flows }) => flows);
  return runs.map((run, index) => resolved[index] ?? run.statements(startOf(run), needs));
}
