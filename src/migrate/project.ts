// Migrates the jobs of a workspace, and gathers the edits by the file that they are written in.
import { Room } from "../analyzer/session.js";
import { append, partition, seenBefore } from "../base/collections.js";
import { type TextEdit, warningAt } from "../base/diagnostic.js";
import type { Finding, Source } from "../base/source.js";
import { engineOf } from "../engine/profiles.js";
import { HostedSource } from "../workspace/hosted-source.js";
import { isPigJob, type WorkspaceJob } from "../workspace/job.js";
import type { Project } from "../workspace/project.js";
import { batchesOf } from "../workspace/stages.js";
import { JobMigration, type ScriptMigration } from "./job.js";
import type { Target } from "./rule.js";
import { verifier } from "./verify.js";

export interface MigratedJob {
  /** The file that starts it. */
  readonly file: string;
  /** The rules that changed it, once for each place. */
  readonly rewrites: readonly string[];
  readonly findings: readonly Finding[];
}

export interface Migration {
  readonly target: Target;
  readonly jobs: readonly MigratedJob[];
  /** In order and apart, for each file that changes. */
  readonly edits: ReadonlyMap<Source, readonly TextEdit[]>;
}

/** A script's edits in the files that hold its text. */
function writtenEdits({ source, edits }: ScriptMigration): Map<Source, TextEdit[]> {
  if (!(source instanceof HostedSource)) return new Map([[source, edits]]);
  const written = new Map<Source, TextEdit[]>();
  for (const wanted of edits) {
    const edit = source.hostText.edit(wanted, wanted.text);
    const file = edit && source.parts.get(edit.file);
    if (edit && file) append(written, file, { start: edit.start, end: edit.end, text: edit.text });
  }
  return written;
}

function isSameEdit(a: TextEdit, b: TextEdit): boolean {
  return a.start === b.start && a.end === b.end && a.text === b.text;
}

/** The edits of all jobs. Several may run the same text, and then they must agree on it. */
class EditBook {
  readonly edits = new Map<Source, TextEdit[]>();
  private readonly sources = new Map<string, Source>();
  private readonly wholeFiles = new Set<Source>();

  /** Returns a finding if the script's edits cannot be made beside those of an earlier job, and then makes none. */
  add(script: ScriptMigration): Finding | undefined {
    const isWhole = !(script.source instanceof HostedSource);
    const written = [...writtenEdits(script)].map(([given, edits]) => ({ source: this.sourceOf(given), edits }));
    for (const { source, edits } of written) {
      const clash = this.clashOf(source, edits, isWhole);
      if (!clash) continue;
      const message = "another job runs this text too, and needs another rewrite of it";
      return source.finding(
        source.locate({ ...warningAt(clash, "not-rewritten", message), hint: "give each job a copy" }),
      );
    }
    for (const { source, edits } of written) {
      const known = this.edits.get(source);
      const fresh =
        known || !isWhole
          ? edits.filter(
              (edit, index) => ![...(known ?? []), ...edits.slice(0, index)].some((other) => isSameEdit(edit, other)),
            )
          : edits;
      if (fresh.length > 0)
        this.edits.set(
          source,
          (known ?? []).concat(fresh).sort((a, b) => a.start - b.start),
        );
      if (isWhole) this.wholeFiles.add(source);
    }
    return undefined;
  }

  private clashOf(source: Source, edits: readonly TextEdit[], isWhole: boolean): TextEdit | undefined {
    const known = this.edits.get(source) ?? [];
    if (isWhole && this.wholeFiles.has(source)) {
      const differs = (edit: TextEdit, index: number, others: readonly TextEdit[]): boolean =>
        !others[index] || !isSameEdit(edit, others[index]);
      return edits.find((edit, index) => differs(edit, index, known)) ?? known[edits.length];
    }
    const overlaps = (a: TextEdit, b: TextEdit): boolean => !isSameEdit(a, b) && a.start < b.end && b.start < a.end;
    return edits.find(
      (edit) =>
        known.some((other) => overlaps(edit, other)) || (!isWhole && edits.some((other) => overlaps(edit, other))),
    );
  }

  /** A file that is read twice is one file. */
  private sourceOf(source: Source): Source {
    if (source.file === undefined) return source;
    const first = this.sources.get(source.file) ?? source;
    this.sources.set(source.file, first);
    return first;
  }
}

/** The scripts of each job, rewritten and checked. The jobs go through each step together: see workspace/stages.ts. */
function migrateTogether(project: Project, jobs: readonly WorkspaceJob[], target: Target): ScriptMigration[][] {
  const starts = jobs.map((job) => project.sessionOf(job));
  const migrated = project.analyzeTogether(jobs).map(({ statements }, index) => {
    const migration = new JobMigration(target, starts[index].catalog);
    for (const analysis of statements) migration.add(analysis);
    return [...migration.scripts.values()];
  });
  const room = jobs.length > 1 ? new Room() : undefined;
  const checks = migrated.map((scripts, index) => {
    // A sourced file runs in the middle of the one that names it, and mostly declares what that one uses.
    const [own, sourced] = partition(scripts, ({ source }) => jobs[index].scripts.includes(source));
    return verifier([...sourced, ...own], starts[index], target, sourced.length === 0 ? room : undefined);
  });
  for (const verify of checks) verify();
  return migrated;
}

function bookJob(job: WorkspaceJob, scripts: readonly ScriptMigration[], book: EditBook): MigratedJob {
  const findings = [...job.unread];
  for (const script of scripts) {
    const { source, problems } = script;
    const clash = book.add(script);
    if (clash) findings.push(clash);
    for (const problem of problems.sort((a, b) => a.start - b.start))
      findings.push(source.finding(source.locate(problem)));
  }
  const rewrites = scripts.flatMap((script) => {
    const places = new Set<string>();
    return script.rewrites.filter(({ rule, start }) => !seenBefore(places, `${rule} ${start}`)).map(({ rule }) => rule);
  });
  return { file: job.file.source.file ?? "", rewrites, findings };
}

/** Works out the migration of every Hive job. It changes nothing. */
export function migrateProject(project: Project, target: Target): Migration {
  const book = new EditBook();
  const hiveJobs = project.jobs().filter((job) => !isPigJob(job) && engineOf(job.options).dialect === "hive");
  const jobs = [...batchesOf(hiveJobs)].flatMap((batch) =>
    migrateTogether(project, batch, target).map((scripts, index) => bookJob(batch[index], scripts, book)),
  );
  return { target, jobs, edits: book.edits };
}
