import type { StatementAnalysis } from "../analyzer/statement-analysis.js";
import { errorAt } from "../base/diagnostic.js";
import { Source } from "../base/source.js";
import { type FileAnalysis, isPigJob } from "../workspace/job.js";
import type { Embedding, FileOptions, ProjectScript } from "../workspace/options.js";
import { Project } from "../workspace/project.js";
import { versionsThatFit } from "../workspace/versions.js";
import { UsageError } from "./errors.js";
import type { Input } from "./inputs.js";
import { paceOptimizerFor } from "./optimizer-pace.js";
import type { Run, Script } from "./run.js";

export interface Loading {
  /** The options of an input, if a command adds to them. */
  readonly optionsOf?: (input: Input) => FileOptions;
  /** Files will change, and questions be asked again. */
  readonly isLive?: boolean;
  /** `--schema` and `-i`, if the command has read them already. */
  readonly setup?: { readonly schema: readonly Script[]; readonly init: readonly Script[] };
}

export function projectScripts(scripts: readonly Script[]): ProjectScript[] {
  return scripts.map(({ file, source, options }) => ({ file, text: source.text, options }));
}

/** Loads the readers of host files and of Pig, if some file needs them. Call it again after files are set. */
export async function loadFrontEnds(
  project: Project,
  run: Run | undefined,
  init: readonly Input[] = [],
): Promise<void> {
  const { frontEnds } = project;
  if (!frontEnds.readHost && project.allFiles().some(({ isHost }) => isHost)) {
    frontEnds.readHost = (await import("../hosts/read-host.js")).readHost;
    if (run) project.surround(await run.otherFiles());
  }
  if (!frontEnds.pig && (project.jobs().some(isPigJob) || init.some(({ options }) => options.dialect === "pig"))) {
    frontEnds.pig = (await import("../analyzer/pig.js")).analyzePig;
  }
}

/** Reads the inputs, `--schema` and `-i`. */
export async function loadProject(run: Run, { optionsOf, isLive, setup }: Loading = {}): Promise<Project> {
  const { schema, init } = setup ?? { schema: await run.schemaScripts(), init: await run.initScripts() };
  const embedding: Embedding = {
    keepsOrder: true,
    isAskedOnce: !isLive,
    onProgress: (done, total) => run.showProgress(done, total),
  };
  const project = new Project(
    { hideSecrets: true, schema: projectScripts(schema), init: projectScripts(init) },
    embedding,
  );
  for (const script of run.scripts()) project.add(script.source, optionsOf?.(script) ?? script.options);
  if (run.unread.length === 0 && project.allFiles().every(({ kind }) => kind === "other")) {
    throw new UsageError("found no SQL or Pig script, and no file that runs Hive or Spark");
  }
  await loadFrontEnds(project, run, init);
  paceOptimizerFor(project.allFiles().reduce((sum, { source }) => sum + source.text.length, 0));
  run.olderHives.fitting = (candidates) => versionsThatFit(project, candidates);
  return project;
}

/** The inputs that could not be read, each as a job that is one gap. */
export function unreadableFiles(run: Run): FileAnalysis[] {
  return run.unread.map(({ file, message }) => {
    const source = new Source("", file);
    const diagnostic = source.locate(errorAt({ start: 0, end: 0 }, "unreadable", message));
    return { role: "script", source, options: {}, statements: [], unread: [{ diagnostic, source }] };
  });
}

/** The inputs' statements, one at a time. All diagnostics are reported, each after its statement has been handled. */
export function* analyzeScripts(project: Project, run: Run): Generator<StatementAnalysis> {
  for (const { role, statements, unread } of project.analyzeAll()) {
    run.reportFindings(unread);
    for (const analysis of statements) {
      if (role === "script") yield analysis;
      run.report(analysis.diagnostics, analysis.statement.source);
    }
  }
}
