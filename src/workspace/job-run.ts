import type { DeclaringScript } from "../analyzer/declarations/nodes.js";
import type { LookupKey } from "../analyzer/declarations/lookups.js";
import { type Step, stepsOf } from "../analyzer/declarations/steps.js";
import type { Recall, Room, Session } from "../analyzer/session.js";
import type { StatementAnalysis } from "../analyzer/statement-analysis.js";
import { NONE } from "../base/collections.js";
import { hasErrors } from "../base/diagnostic.js";
import type { FileReader, Options, ScriptFile } from "../base/options.js";
import type { Statement } from "../base/statement.js";
import type { Declarations } from "../catalog/catalog.js";
import type { TrialOptions } from "../engine/any-hive.js";
import type { Binding } from "../hosts/job.js";
import type { ResolvedStatement } from "../resolve/resolved-statement.js";
import { ScriptReader } from "../sql/script/reader.js";
import type { StatementFilter } from "../sql/script/reading.js";
import { isPigJob, withBindings, type WorkspaceJob } from "./job.js";
import { KnownCreates } from "./known-creates.js";
import type { Setup } from "./setup.js";

const MAY_DECLARE = /\b(?:create|alter|import|source|replace\s+table)\b|!run\b/i;
/** The word comes first, as V8 then skips ahead to it. */
const MAY_SOURCE = /(?:source|!run)(?<=(?:^|;)[ \t\uFEFF]*(?:source|!run))\s/im;
const IS_DDL = /^(?:create|alter|drop|use|import|replace|cache|declare|begin|set\s+catalog)\b/i;

export interface Needs {
  /** A CREATE TABLE for whose text this is false may come without its tree, which saves parsing it a second time. */
  readonly needsTree?: (text: string, options: Options) => boolean;
  /** It reads every statement's lineage. */
  readonly needsLineage?: boolean;
}

/** Reads and analyzes one job, and holds what the workspace remembers of it. */
export class JobRun implements DeclaringScript {
  readonly file: string | undefined;
  readonly rank: string;
  readonly mayDeclare: boolean;
  /** The files that it reads with `source`. */
  readonly sourced: readonly ScriptFile[];
  /** What its last analysis asked of the shared catalog, if that was recorded. */
  lookups: Set<LookupKey> | undefined = undefined;
  /** What has been worked out from its statements, by the function that did. It holds as long as those answers do. */
  digests: Map<unknown, unknown> | undefined = undefined;
  private creates: KnownCreates | undefined = undefined;

  constructor(
    readonly job: WorkspaceJob,
    private readonly setup: Setup,
    private readonly readFile: FileReader | undefined,
  ) {
    this.file = job.file.source.file;
    this.rank = job.rank;
    this.mayDeclare = !isPigJob(job) && job.scripts.some(({ text }) => MAY_DECLARE.test(text));
    this.sourced = this.mayDeclare && job.scripts.some(({ text }) => MAY_SOURCE.test(text)) ? this.findSourced() : NONE;
  }

  steps(): Step[] {
    const options = this.setup.afterInit(this.optionsWith(this.job.bindings));
    // Why a statement does not parse is found out when the job is analyzed. An older Hive refuses more on trial.
    const quiet: TrialOptions = (options.hiveVersion ?? 4) === 4 ? { ...options, isTrial: true } : options;
    const reader = new ScriptReader(quiet);
    this.creates = new KnownCreates();
    return stepsOf(this.readDdl(reader, this.creates), reader);
  }

  onStatement(resolved: ResolvedStatement): void {
    this.creates?.add(resolved);
  }

  statements(declarations: Declarations, needs: Needs = {}): Iterable<StatementAnalysis> {
    const { bindings } = this.job;
    const statements = this.analyze(bindings, declarations, this.recallFor(needs));
    return bindings.some(isExample) ? this.withoutErrorsOfExamples(statements, declarations) : statements;
  }

  /** As `statements` in two stages, for SQL: this parses the job, and the result resolves it. */
  parseAhead(declarations: Declarations, needs: Needs, room: Room): () => Iterable<StatementAnalysis> {
    const { job } = this;
    const resolve = this.openSession(declarations).parseAhead(job.scripts, room, this.recallFor(needs));
    return job.bindings.some(isExample) ? () => this.withoutErrorsOfExamples(resolve(), declarations) : resolve;
  }

  openSession(declarations: Declarations, bindings = this.job.bindings): Session {
    return this.setup.openSession(this.optionsWith(bindings), declarations);
  }

  private recallFor({ needsTree }: Needs): Recall | undefined {
    const { creates, sourced, job } = this;
    // The pass over the DDL does not check that a database exists, and has its own copy of a sourced file.
    if (!needsTree || !creates || creates.isEmpty || job.options.complete || sourced.length > 0) return undefined;
    return (text) => (/^create/i.test(text) && !needsTree(text, job.options) ? creates.recall(text) : undefined);
  }

  private optionsWith(bindings: readonly Binding[]): Options {
    const options = withBindings(this.job.options, bindings);
    return this.readFile ? { ...options, readFile: this.readFile } : options;
  }

  private *read(reader: ScriptReader, wanted: StatementFilter): Generator<Statement> {
    for (const script of this.job.scripts) yield* reader.read(script, wanted);
  }

  private *readDdl(reader: ScriptReader, creates: KnownCreates): Generator<Statement> {
    let offered = "";
    const isDdl = (text: string): boolean => {
      offered = text;
      return IS_DDL.test(text);
    };
    for (const statement of this.read(reader, isDdl)) {
      if (statement.ast?.type === "TOK_CREATETABLE") creates.expect(statement, offered);
      yield statement;
    }
  }

  private findSourced(): ScriptFile[] {
    const options = this.setup.afterInit(this.optionsWith(this.job.bindings));
    const files = new Map<string, ScriptFile>();
    const readFile: FileReader = (path, from) => {
      const found = options.readFile?.(path, from);
      if (found) files.set(found.file, found);
      return found;
    };
    Array.from(this.read(new ScriptReader({ ...options, readFile }), () => false));
    return [...files.values()];
  }

  private *analyze(
    bindings: readonly Binding[],
    declarations: Declarations,
    recall?: Recall,
  ): Generator<StatementAnalysis> {
    const session = this.openSession(declarations, bindings);
    for (const script of this.job.scripts) yield* session.statements(script, recall);
  }

  /** A usage example names things, and never causes an error: a statement that fails only with it is read without it. */
  private *withoutErrorsOfExamples(
    statements: Iterable<StatementAnalysis>,
    declarations: Declarations,
  ): Generator<StatementAnalysis> {
    const placeOf = ({ statement }: StatementAnalysis): string => `${statement.source.file}:${statement.start}`;
    let unbound: Map<string, StatementAnalysis> | undefined;
    for (const analysis of statements) {
      if (!hasErrors(analysis.diagnostics)) {
        yield analysis;
        continue;
      }
      const certain = this.job.bindings.filter((binding) => !isExample(binding));
      unbound ??= new Map(Array.from(this.analyze(certain, declarations), (one) => [placeOf(one), one]));
      const other = unbound.get(placeOf(analysis));
      yield other && !hasErrors(other.diagnostics) ? other : analysis;
    }
  }
}

function isExample({ origin }: Binding): boolean {
  return origin === "example";
}
