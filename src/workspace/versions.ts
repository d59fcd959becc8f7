// Which versions of Hive accept a whole project.
import { Session } from "../analyzer/session.js";
import type { HiveVersion } from "../base/options.js";
import { isAnyHive, isRefusal, type TrialOptions } from "../engine/any-hive.js";
import { ScriptReader } from "../sql/script/reader.js";
import type { WorkspaceJob } from "./job.js";
import type { Project } from "./project.js";

/** What of the scripts was tried, and the versions that accept it. */
export interface Fit {
  readonly tried: "meaning" | "syntax";
  readonly versions: readonly HiveVersion[];
}

/** Characters of SQL. Analyzing more than this again for each version would make a run several times as long. */
const MOST_ANALYZED = 200_000;

/** Without a version, those that every Hive refuses. */
function refusedStatements(
  project: Project,
  job: WorkspaceJob,
  tried: Fit["tried"],
  hiveVersion?: HiveVersion,
): number {
  const start = project.sessionOf(job);
  const options = { ...start.options, hiveVersion };
  const syntaxOnly: TrialOptions = { ...options, isTrial: true };
  const reader = tried === "meaning" ? new Session(options, start.catalog) : new ScriptReader(syntaxOnly);
  let count = 0;
  for (const script of job.scripts) {
    const statements = reader instanceof Session ? reader.statements(script) : reader.read(script);
    for (const { diagnostics } of statements) if (diagnostics.some(isRefusal)) count++;
  }
  return count;
}

function hiveJobs(project: Project): WorkspaceJob[] {
  return project.jobs().filter((job) => isAnyHive(job.options));
}

/** Whether the version refuses no more than every Hive does. That costs a pass over the jobs, up to the first misfit. */
export function fits(project: Project, version: HiveVersion, tried: Fit["tried"] = "meaning"): boolean {
  return hiveJobs(project).every((job) => {
    const refused = refusedStatements(project, job, tried, version);
    return refused === 0 || refused <= refusedStatements(project, job, tried);
  });
}

/** The candidates that fit. For a large project, only the newest that parses it. */
export function versionsThatFit(project: Project, candidates: readonly HiveVersion[]): Fit {
  const size = hiveJobs(project)
    .flatMap(({ scripts }) => scripts)
    .reduce((sum, { text }) => sum + text.length, 0);
  if (size <= MOST_ANALYZED)
    return { tried: "meaning", versions: candidates.filter((version) => fits(project, version)) };
  const newest = candidates.findLast((version) => fits(project, version, "syntax"));
  return { tried: "syntax", versions: newest ? [newest] : [] };
}
