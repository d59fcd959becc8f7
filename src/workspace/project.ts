import { Declarer } from "../analyzer/declarations/declarer.js";
import { type LookupKey, recording } from "../analyzer/declarations/lookups.js";
import type { Session } from "../analyzer/session.js";
import { NONE, seenBefore } from "../base/collections.js";
import type { FileReader, Options, ScriptFile } from "../base/options.js";
import { SetMap } from "../base/set-map.js";
import { Source } from "../base/source.js";
import type { Declarations } from "../catalog/catalog.js";
import { keysOf, type Repository } from "../hosts/job.js";
import type { Table } from "../plan/table.js";
import { byRank, Files, WorkspaceFile } from "./files.js";
import { type FileAnalysis, filesOf, type WorkspaceJob } from "./job.js";
import { JobFinder } from "./job-finder.js";
import { JobRun, type Needs } from "./job-run.js";
import type { Embedding, FileOptions, FrontEnds, ProjectScript, WorkspaceOptions } from "./options.js";
import { Setup } from "./setup.js";
import { analyzeInStages, batchesOf } from "./stages.js";

/** Works something out from a job's statements, which it reads to their end. It should keep no tree or plan. */
export interface Digest<Value> extends Needs {
  (analysis: FileAnalysis): Value;
}

/**
 * The part of `Workspace` that every command needs: files, the jobs that they start, and the catalog that those share. A
 * change is only noted. The next question reruns what it can reach.
 */
export class Project {
  readonly frontEnds: FrontEnds;
  private readonly common: FileOptions;
  private readonly supporting: Pick<WorkspaceOptions, "schema" | "init">;
  private readonly schemaFiles: ReadonlySet<string>;
  private readonly files: Files;
  private readonly finder: JobFinder;
  private readonly runs = new Map<WorkspaceJob, JobRun>();
  private readonly added = new Set<WorkspaceJob>();
  private readonly removed = new Set<WorkspaceJob>();
  /** Built when first asked for, as only an editor's questions need it. */
  private runsByFile: SetMap<string, JobRun> | undefined;
  private readonly runsByLookup = new SetMap<LookupKey, JobRun>();
  private readonly sourcers = new SetMap<string, JobRun>();
  private readonly setupDigests = new Map<unknown, unknown[]>();
  private readonly soughtKeys = new Set<string>();
  /** What `source` reads in place of these files, if they are not set. */
  private unsetTexts: ReadonlyMap<string, string> | undefined;
  private assumed: ReadonlyMap<string, Table> = new Map();
  /** A lone job has no others to tell what it declares, so that is worked out only if someone asks. */
  private declaresWhenLone = false;
  private sortedKeys: readonly string[] | undefined;
  private orderedJobs: readonly WorkspaceJob[] | undefined;
  private knownSetup: Setup | undefined;
  private declarer: Declarer | undefined;

  constructor(
    options: WorkspaceOptions = {},
    private readonly embedding: Embedding = {},
  ) {
    const { schema = [], init = [], ...common } = options;
    this.common = common;
    this.supporting = { schema, init };
    this.schemaFiles = new Set(schema.map(({ file }) => file));
    this.frontEnds = { ...embedding.frontEnds };
    this.files = new Files();
    this.finder = new JobFinder(this.files, this.frontEnds, {
      added: (job) => this.added.add(job),
      removed: (job) => this.added.delete(job) || this.removed.add(job),
    });
  }

  /** Adds or replaces a file. Its name and first line tell its language. `options` replace the workspace's own. */
  set(file: string, text: string, options?: FileOptions): void {
    const old = this.files.get(file);
    if (old?.source.text === text && old.given === options) return;
    this.put(file, new Source(text, file), options);
  }

  /** As `set`, for a script that need not have a name of its own. */
  add(source: Source, options?: FileOptions): void {
    const { file = "" } = source;
    this.put(this.files.get(file) ? `${file}\0${this.files.size}` : file, source, options);
  }

  delete(file: string): void {
    if (!this.files.get(file)) return;
    this.files.delete(file);
    this.touch(file, true);
  }

  /** Supplies the files that are no inputs, and that a launcher may still name. Call it before the first question. */
  surround(otherFiles: Repository): void {
    this.files.others = {
      named: (key) => {
        this.soughtKeys.add(key);
        return otherFiles.named(key);
      },
      read: (file) => {
        this.soughtKeys.add(keysOf(file)[0]);
        return otherFiles.read(file);
      },
    };
  }

  /** Another project, in which these files have other texts. They may be inputs, setup files or files around them. */
  withTexts(texts: ReadonlyMap<string, string>): Project {
    const changed = (script: ProjectScript): ProjectScript => ({
      ...script,
      text: texts.get(script.file) ?? script.text,
    });
    const { schema = [], init = [] } = this.supporting;
    const copy = new Project(
      { ...this.common, schema: schema.map(changed), init: init.map(changed) },
      { ...this.embedding, frontEnds: this.frontEnds, onProgress: undefined },
    );
    const { others } = this.files;
    if (others)
      copy.surround({ named: (key) => others.named(key), read: (file) => texts.get(file) ?? others.read(file) });
    for (const { key, source, given } of this.files.all()) {
      const text = texts.get(key);
      copy.put(key, text === undefined ? source : new Source(text, source.file), given);
    }
    copy.unsetTexts = texts;
    return copy;
  }

  /** A schema file or an init script, as it was given. */
  setupScript(file: string): ProjectScript | undefined {
    const { schema = [], init = [] } = this.supporting;
    return [...schema, ...init].find((script) => script.file === file);
  }

  file(name: string): WorkspaceFile | undefined {
    return this.files.get(name);
  }

  allFiles(): WorkspaceFile[] {
    if (this.embedding.keepsOrder) return [...this.files.all()];
    this.sortedKeys ??= [...this.files.all()].sort(byRank).map(({ key }) => key);
    return this.sortedKeys.flatMap((key) => this.files.get(key) ?? NONE);
  }

  /** The text of a file that is set, or that a launcher has named. */
  sourceOf(file: string): Source | undefined {
    return this.files.sourceOf(file);
  }

  /** Whether a launcher or a `source` command has looked for a file that this path may be. */
  hasLookedFor(path: string): boolean {
    return keysOf(path).some((key) => this.soughtKeys.has(key));
  }

  /** The same array, until a file is set or deleted. */
  jobs(): readonly WorkspaceJob[] {
    this.finder.update();
    this.orderedJobs ??= [...new Set(this.allFiles().flatMap(({ key }) => this.finder.startedBy(key)))];
    return this.orderedJobs;
  }

  /** The jobs that have some of their text in a file: its own, and those that launch or source it. */
  jobsIn(file: string): WorkspaceJob[] {
    this.update();
    if (!this.runsByFile) {
      this.runsByFile = new SetMap();
      for (const run of this.runs.values()) this.indexFiles("add", run);
    }
    return jobsOf(this.runsByFile.get(file));
  }

  /** The jobs that read, write, create or name `db.table`, themselves or through a view. */
  jobsUsing(table: string): WorkspaceJob[] {
    const declarer = this.update();
    for (const run of this.runs.values()) if (!run.lookups) Array.from(run.statements(this.recorded(run, declarer)));
    return jobsOf(this.runsByLookup.get(table));
  }

  /** The jobs that create or alter `db.table`. Unlike `jobsUsing`, this analyzes nothing. */
  jobsDeclaring(table: string): WorkspaceJob[] {
    const declarer = this.withAllDeclared();
    return jobsOf(declarer.scriptsChanging(table).filter((script) => script instanceof JobRun));
  }

  /** What the schema, the init scripts and the jobs leave behind. */
  get declarations(): Declarations {
    return this.withAllDeclared();
  }

  /** The permanent functions that the jobs declare. */
  functionNames(): string[] {
    return this.withAllDeclared().functionNames();
  }

  /** A table as the jobs alone leave it, even if the schema's definition wins. */
  ownTable(name: string): Table | undefined {
    return this.withAllDeclared().ownTable(name);
  }

  /** Takes these definitions over all others, until the next call. That makes every job be analyzed again. */
  assume(tables: ReadonlyMap<string, Table>): void {
    if (tables.size + this.assumed.size > 0) this.declarer = undefined;
    this.assumed = tables;
  }

  /** The files that a job reads with `source`. */
  sourcedBy(job: WorkspaceJob): readonly ScriptFile[] {
    this.update();
    return this.runOf(job).sourced;
  }

  /** The schema files, then the init scripts. Their statements can be read again and again. */
  get setupFiles(): readonly FileAnalysis[] {
    return this.setup.files;
  }

  /** A session as the init scripts leave it, which knows what the jobs declare. */
  openSession(options: Options): Session {
    return this.setup.openSession(options, this.update());
  }

  /** A session as the job starts with it. */
  sessionOf(job: WorkspaceJob): Session {
    const declarer = this.update();
    const run = this.runOf(job);
    return run.openSession(this.startOf(run, declarer));
  }

  /** Analyzes a job anew, a statement at a time. Read the statements before the next change. */
  analyze(job: WorkspaceJob, needs?: Needs): FileAnalysis {
    return this.analyzeTogether([job], needs)[0];
  }

  /** The setup files, then a few jobs at a time, so that nothing but the catalog is kept. */
  *analyzeAll(needs?: Needs): Generator<FileAnalysis> {
    yield* this.setupFiles;
    for (const jobs of batchesOf(this.withProgress())) yield* this.analyzeTogether(jobs, needs);
  }

  /** @internal As `analyze`, for one of the batches that `batchesOf` makes. */
  analyzeTogether(jobs: readonly WorkspaceJob[], needs: Needs = {}): FileAnalysis[] {
    const declarer = this.update();
    const runs = jobs.map((job) => this.runOf(job));
    return analyzeInStages(runs, (run) => this.startOf(run, declarer), needs);
  }

  /** What `digest` makes of a job. That is kept, under the function itself, until a change reaches the job. */
  digest<Value>(job: WorkspaceJob, digest: Digest<Value>): Value {
    return this.digestTogether([job], digest)[0];
  }

  /** The same for each setup file, which never changes. */
  digestSetup<Value>(digest: Digest<Value>): readonly Value[] {
    if (!this.setupDigests.has(digest)) this.setupDigests.set(digest, this.setupFiles.map(digest));
    return this.setupDigests.get(digest) as Value[];
  }

  /** The same for the setup files, and then for each job. */
  *digestAll<Value>(digest: Digest<Value>): Generator<Value> {
    yield* this.digestSetup(digest);
    for (const jobs of batchesOf(this.withProgress())) yield* this.digestTogether(jobs, digest);
  }

  private digestTogether<Value>(jobs: readonly WorkspaceJob[], digest: Digest<Value>): Value[] {
    const { isAskedOnce } = this.embedding;
    const declarer = this.update();
    const runs = jobs.map((job) => this.runOf(job));
    const fresh = runs.filter(({ digests }) => !digests?.has(digest));
    const startOf = (run: JobRun): Declarations =>
      isAskedOnce ? this.startOf(run, declarer) : this.recorded(run, declarer);
    const values = analyzeInStages(fresh, startOf, digest).map((analysis) => digest(analysis));
    if (isAskedOnce) return values;
    fresh.forEach((run, index) => (run.digests ??= new Map()).set(digest, values[index]));
    return runs.map(({ digests }) => digests?.get(digest) as Value);
  }

  private *withProgress(): Generator<WorkspaceJob> {
    const jobs = this.jobs();
    for (const [index, job] of jobs.entries()) {
      this.embedding.onProgress?.(index, jobs.length);
      yield job;
    }
    this.embedding.onProgress?.(jobs.length, jobs.length);
  }

  private recorded(run: JobRun, declarer: Declarer): Declarations {
    const lookups = (run.lookups ??= new Set());
    return recording(this.startOf(run, declarer), (key) => {
      if (!seenBefore(lookups, key)) this.runsByLookup.add(key, run);
    });
  }

  private get setup(): Setup {
    return (this.knownSetup ??= new Setup({ ...this.common, ...this.supporting }, this.frontEnds));
  }

  private put(key: string, source: Source, given: FileOptions | undefined): void {
    const isNew = !this.files.get(key);
    this.files.set(new WorkspaceFile(key, source, given ? { ...this.common, ...given } : this.common, given));
    this.touch(key, isNew);
  }

  private touch(key: string, cameOrWent: boolean): void {
    this.finder.touch(key);
    this.orderedJobs = undefined;
    if (cameOrWent) this.sortedKeys = undefined;
    // It decides which of the schema's tables are live.
    if (cameOrWent && this.schemaFiles.has(key)) this.declarer = undefined;
  }

  private runOf(job: WorkspaceJob): JobRun {
    const run = this.runs.get(job);
    if (!run) throw new Error(`This job of ${job.file.key} is from before the last change`);
    return run;
  }

  private withAllDeclared(): Declarer {
    if (!this.declaresWhenLone && this.runs.size === 1) this.declarer = undefined;
    this.declaresWhenLone = true;
    return this.update();
  }

  private startOf(run: JobRun, declarer: Declarer): Declarations {
    return this.runs.size > 1 || this.assumed.size > 0 ? declarer.atStartOf(run) : this.setup.declarations;
  }

  /** Takes in the changes since the last question. */
  private update(): Declarer {
    this.finder.update();
    if (this.declarer && this.added.size + this.removed.size === 0) return this.declarer;
    const isFresh = !this.declarer;
    const isInput = (file: string): boolean => this.files.get(file) !== undefined;
    const declarer = (this.declarer ??= new Declarer(
      this.setup.declarations,
      (name) => this.assumed.get(name) ?? this.setup.liveTable(name, isInput),
    ));
    const wasLone = this.runs.size <= 1;
    const unsure = new Set<JobRun>();
    for (const job of this.removed) this.endRun(this.runOf(job), declarer, unsure);
    for (const job of this.added) this.startRun(job, unsure);
    this.added.clear();
    this.removed.clear();

    const reachesAll = isFresh || wasLone || this.runs.size <= 1;
    for (const run of reachesAll ? this.runs.values() : unsure) {
      if (reachesAll) this.forget(run);
      if (!this.declares(run)) declarer.delete(run);
      else if (!declarer.has(run)) declarer.add(run);
    }
    const { lookups, scripts } = declarer.settle();
    for (const key of lookups) for (const run of [...this.runsByLookup.get(key)]) this.forget(run);
    for (const run of [...scripts, ...unsure]) if (run instanceof JobRun) this.forget(run);
    return declarer;
  }

  /** A file that another sources declares as part of that one. */
  private declares(run: JobRun): boolean {
    const isHeard = this.runs.size > 1 || this.declaresWhenLone;
    return isHeard && run.mayDeclare && this.runs.has(run.job) && !this.sourcers.has(run.job.file.key);
  }

  /** `unsure` gains the runs for which `declares` may have changed. */
  private startRun(job: WorkspaceJob, unsure: Set<JobRun>): void {
    const run = new JobRun(job, this.setup, this.fileReaderOf(job));
    this.runs.set(job, run);
    unsure.add(run);
    this.index("add", run, unsure);
  }

  private endRun(run: JobRun, declarer: Declarer, unsure: Set<JobRun>): void {
    this.runs.delete(run.job);
    this.forget(run);
    declarer.delete(run);
    this.index("delete", run, unsure);
  }

  private indexFiles(action: "add" | "delete", run: JobRun): void {
    if (!this.runsByFile) return;
    for (const file of filesOf(run.job)) this.runsByFile[action](file, run);
    for (const { file } of run.sourced) this.runsByFile[action](file, run);
  }

  private index(action: "add" | "delete", run: JobRun, unsure: Set<JobRun>): void {
    this.indexFiles(action, run);
    for (const { file } of run.sourced) {
      this.sourcers[action](file, run);
      for (const job of this.finder.startedBy(file)) {
        const sourced = this.runs.get(job);
        if (sourced) unsure.add(sourced);
      }
    }
  }

  private forget(run: JobRun): void {
    for (const key of run.lookups ?? NONE) this.runsByLookup.delete(key, run);
    run.lookups = undefined;
    run.digests = undefined;
  }

  /** It prefers the workspace's text of a file, which an editor may not have saved, and notes what was looked for. */
  private fileReaderOf({ file, options }: WorkspaceJob): FileReader | undefined {
    const readFile = options.readFile ?? (this.embedding.sourcesOwnFiles ? this.files.findSourced : undefined);
    if (!readFile) return undefined;
    return (path, from) => {
      this.soughtKeys.add(keysOf(path)[0]);
      this.finder.dependOn(file, path);
      const found = readFile(path, from);
      if (found) this.finder.dependOn(file, found.file);
      if (!found) return undefined;
      const newer = this.files.get(found.file)?.source.text ?? this.unsetTexts?.get(found.file);
      return { file: found.file, text: newer ?? found.text };
    };
  }
}

function jobsOf(runs: Iterable<JobRun>): WorkspaceJob[] {
  return Array.from(runs, ({ job }) => job).sort(byRank);
}
