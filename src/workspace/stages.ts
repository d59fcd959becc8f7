// Small jobs go through each stage together: parsing, resolving, tracing, and then whatever reads them. One stage's code
// stays in the processor's caches, which that of all of them does not.
import { Room } from "../analyzer/session.js";
import type { Declarations } from "../catalog/catalog.js";
import { type FileAnalysis, isPigJob, type WorkspaceJob } from "./job.js";
import type { JobRun, Needs } from "./job-run.js";

/** Characters of SQL. With more, the trees and plans of a batch live long enough for the garbage collector to copy them. */
const BATCH_LENGTH = 32_000;

/**
 * So much is analyzed a job at a time first. V8 judges each kind of object once, by its first few: if those are alive
 * at a collection, as a first batch's are, it allocates all later ones as long-lived, and a run takes twice the memory.
 */
const UNBATCHED_LENGTH = 200_000;

/** Neighbouring jobs, in order. A long one is alone. */
export function* batchesOf(jobs: Iterable<WorkspaceJob>): Generator<WorkspaceJob[]> {
  let batch: WorkspaceJob[] = [];
  let room = 0;
  let passed = 0;
  for (const job of jobs) {
    const length = job.scripts.reduce((sum, { text }) => sum + text.length, 0);
    if (length > room && batch.length > 0) {
      yield batch;
      batch = [];
      room = passed < UNBATCHED_LENGTH ? 0 : BATCH_LENGTH;
    }
    batch.push(job);
    room -= length;
    passed += length;
  }
  if (batch.length > 0) yield batch;
}

function analysisOf({ job }: JobRun, statements: FileAnalysis["statements"]): FileAnalysis {
  const { file, options, unread, origins } = job;
  return { source: file.source, options, role: "script", statements, unread, origins };
}

/** A lone job, one that sources files, and a Pig script are analyzed only as their statements are read. */
export function analyzeInStages(
  runs: readonly JobRun[],
  startOf: (run: JobRun) => Declarations,
  needs: Needs,
): FileAnalysis[] {
  const isStreamed = (run: JobRun): boolean => runs.length === 1 || run.sourced.length > 0 || isPigJob(run.job);
  const room = new Room();
  const parsed = runs.map((run) => (isStreamed(run) ? undefined : run.parseAhead(startOf(run), needs, room)));
  const resolved = parsed.map((resolve) => resolve?.());
  for (const statements of resolved) {
    // Reading it traces it.
    if (needs.needsLineage && Array.isArray(statements)) for (const { flows } of statements) void flows;
  }
  return runs.map((run, index) => analysisOf(run, resolved[index] ?? run.statements(startOf(run), needs)));
}
