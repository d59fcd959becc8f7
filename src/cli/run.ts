import type { Diagnostic } from "../base/diagnostic.js";
import { type Finding, Source } from "../base/source.js";
import { kindOf } from "../hosts/detect.js";
import { formatDiagnostic, printable } from "../report/diagnostics.js";
import { OlderHives } from "../report/older-hives.js";
import { PLAIN, type Palette } from "../report/palette.js";
import { Config } from "./config.js";
import { fileError, STATUS, UsageError, type FileError } from "./errors.js";
import type { SharedFlags } from "./flags.js";
import { favourMainThread } from "./helper-threads.js";
import { InputFinder, type Input } from "./inputs.js";
import { openOutput, overwriteRefusal } from "./io/file-output.js";
import { isScriptName, repositoryLister, type Search, statOf } from "./io/find-files.js";
import { OtherFiles } from "./io/other-files.js";
import type { Output } from "./io/output.js";
import { Progress } from "./io/progress.js";
import { fileIdentity, readText } from "./io/read-text.js";
import { allowPaths } from "./io/repository.js";
import { startOf } from "./io/sniff.js";
import { isTerminal, standardError, standardOutput } from "./io/standard-streams.js";

const SNIFFED_BYTES = 1 << 20;

export interface Script extends Input {
  readonly source: Source;
}

/** How a command's arguments become its inputs. */
export interface InputRules {
  /** A search of a folder also finds the shell scripts, Python files and workflows that run SQL. */
  readonly readsHosts?: boolean;
  /** The paths among the arguments, if not all are or if there is a default. */
  pathsIn?(args: readonly string[]): readonly string[];
}

/** One run of a command: its inputs, its output, its messages and its exit status. */
export class Run {
  readonly format: string;
  inputs: readonly Input[] = [];
  /** The configuration of the first input, which supplies the keys that hold for a whole run. */
  config = Config.EMPTY;
  /** Colours for the result; plain unless it goes to a terminal. */
  palette = PLAIN;
  status: number = STATUS.clean;
  /** The paths that could not be read or matched nothing. */
  readonly unread: { readonly file: string; readonly message: string }[] = [];
  readonly olderHives = new OlderHives();

  private output: Output = standardOutput;
  private messagePalette: Palette = PLAIN;
  private readonly finder: InputFinder;
  private readonly progress = new Progress();
  private readonly reported = new Set<string>();

  private constructor(
    /** The arguments that are no flags, as they were typed. */
    readonly args: readonly string[],
    private readonly flags: SharedFlags,
    private readonly search: Search,
    private readonly paths: readonly string[],
  ) {
    this.format = flags.format;
    this.finder = new InputFinder(flags, (error) => this.skip(error));
  }

  static async start(args: readonly string[], flags: SharedFlags, command: InputRules = {}): Promise<Run> {
    const paths = [...(flags.file ?? []), ...(command.pathsIn?.(args) ?? args)];
    const run = new Run(args, flags, command.readsHosts ? "hosts" : "scripts", paths);
    allowPaths(flags.allowPath ?? []);
    run.inputs = await run.findInputs(paths, run.search);
    favourMainThread();
    run.config = run.inputs[0].config;
    run.refuseAsOutput(run.inputs.flatMap(({ path }) => path ?? []));
    run.output = openOutput(flags.output, run.roots);
    run.palette = await run.output.palette();
    run.messagePalette = await standardError.palette();
    return run;
  }

  /** A run with the same arguments and output, and nothing reported yet. It may search for its inputs anew. */
  async again(searches: boolean): Promise<Run> {
    const run = new Run(this.args, this.flags, this.search, this.paths);
    run.inputs = searches ? await run.findInputs(this.paths, this.search) : this.inputs;
    run.config = run.inputs[0].config;
    run.output = this.output;
    run.palette = this.palette;
    run.messagePalette = this.messagePalette;
    return run;
  }

  /** The folders of the inputs' repositories. */
  get roots(): string[] {
    return [...new Set(this.inputs.map(({ repository }) => repository.root))];
  }

  /** Coverage is for a person who reads the result of many files. It goes to standard error. */
  get showsCoverage(): boolean {
    return this.format === "text" && this.inputs.some(({ isFound }) => isFound);
  }

  /** Reads one input at a time and shows progress. One that cannot be read is reported and left out. */
  *scripts(inputs: readonly Input[] = this.inputs): Generator<Script> {
    for (const [index, input] of inputs.entries()) {
      this.progress.update(index, inputs.length);
      const source = this.read(input);
      if (source) yield { ...input, source };
    }
    this.progress.clear();
  }

  /** Shows how far a later pass over the inputs has come. */
  showProgress(done: number, total: number): void {
    if (done < total) this.progress.update(done, total);
    else this.progress.clear();
  }

  /** The DDL of `--schema`, or else of the configuration. */
  async schemaScripts(): Promise<Script[]> {
    return this.supportingScripts("schemas", this.flags.schema, this.config.data.schema);
  }

  /** The scripts of `-i`, or else of the configuration. What they set holds at the start of each input. */
  async initScripts(): Promise<Script[]> {
    return this.supportingScripts("scripts", this.flags.init, this.config.data.init);
  }

  /** The input that a file of the first folder would be, if it were there. */
  async absentInput(path: string): Promise<Input | undefined> {
    return this.finder.absent(path, this.paths[0], this.inputs[0].repository);
  }

  /** The files around the inputs, which launchers may name. */
  async otherFiles(): Promise<OtherFiles> {
    return new OtherFiles(this.inputs, await repositoryLister(), (path) => this.finder.nameOf(path));
  }

  /** Throws if `-o` names one of these files, or a script. The output itself checks the files that are met on the way. */
  refuseAsOutput(paths: readonly string[]): void {
    const { output } = this.flags;
    const target = output === undefined ? undefined : statOf(output);
    if (output === undefined || !target?.isFile()) return;
    // `-o *.sql` makes the first script the output.
    if (isScriptName(output)) throw overwriteRefusal(output, "a script");
    for (const path of paths) {
      const stats = statOf(path);
      if (stats && fileIdentity(stats) === fileIdentity(target)) throw overwriteRefusal(output);
    }
  }

  /** Adds to the result, which goes to standard output or to `-o`. */
  write(text: string): void {
    if (this.output === standardOutput && standardOutput.isTerminal) this.progress.stop();
    this.output.write(text);
  }

  /** Prints diagnostics to standard error, each only once in a run. An error among them sets the status. */
  report(diagnostics: readonly Diagnostic[], source: Source | undefined): void {
    for (const diagnostic of diagnostics) this.reportFindings([source?.finding(diagnostic) ?? { diagnostic, source }]);
  }

  /** The same, for diagnostics that are already placed in the file as written. */
  reportFindings(findings: readonly (Pick<Finding, "diagnostic"> & Partial<Finding>)[]): void {
    for (const { diagnostic, source } of findings) {
      if (diagnostic.severity === "error") this.fail();
      const identity = `${diagnostic.file}:${diagnostic.start}:${diagnostic.message}`;
      if (this.reported.has(identity)) continue;
      this.reported.add(identity);
      if (!this.olderHives.takes(diagnostic)) this.note(formatDiagnostic(diagnostic, source, this.messagePalette));
    }
  }

  /** Prints text to standard error, after the result so far. */
  note(text: string): void {
    this.progress.clear();
    this.output.flush();
    standardError.print(text);
  }

  /** Sets status 1, unless it is already 2. */
  fail(): void {
    this.status = Math.max(this.status, STATUS.errors);
  }

  /** Reports an unusable file and sets status 2. The run goes on. */
  complain(message: string): void {
    this.status = STATUS.usage;
    this.note(`hiveql-ast: ${printable(message)}\n`);
  }

  finish(): void {
    const summary = this.olderHives.summary();
    if (summary) this.note(summary);
    this.progress.clear();
    this.output.finish();
  }

  abandon(): void {
    this.progress.clear();
    this.output.abandon();
  }

  private async findInputs(paths: readonly string[], search: Search): Promise<Input[]> {
    const texts = this.flags.execute ?? [];
    if (paths.length + texts.length === 0) {
      // In CI standard input is empty, and a command whose path was forgotten must not pass.
      const [input] = isTerminal("stdin") ? [] : await this.finder.find(["-"], search);
      const text = input && (input.text ?? readText(input.file, input.settings.encoding));
      // An editor that names its buffer may well send an empty one.
      if (text || input?.text === "") return [{ ...input, text }];
      throw new UsageError("name a file or folder, pipe a script in, or pass -e SQL; see --help");
    }
    const inputs = await this.finder.find(paths, search, true);
    for (const [index, text] of texts.entries()) {
      inputs.push(await this.finder.unsaved(texts.length > 1 ? `<-e ${index + 1}>` : "<-e>", text));
    }
    if (inputs.length > 0) return inputs;
    throw new UsageError(this.unread.length > 0 ? "nothing to read" : "the configuration ignores every file");
  }

  private async supportingScripts(
    search: Search,
    flag: string[] | undefined,
    configured: string[] = [],
  ): Promise<Script[]> {
    const { config, finder } = this;
    const paths = flag ?? configured.map((path) => config.resolve(path));
    return [...this.scripts(await finder.find(paths, search, false, flag ? undefined : config.repository))];
  }

  private skip({ file, reason, message }: FileError): void {
    this.unread.push({ file, message: reason });
    this.complain(message);
  }

  private read({ file, text, settings }: Input): Source | undefined {
    try {
      return new Source(text ?? readText(file, settings.encoding), file);
    } catch (error) {
      // A program in another encoding is no concern of ours, unless it shows some sign of SQL.
      const start = isScriptName(file) ? undefined : startOf(file, SNIFFED_BYTES);
      if (start === undefined || kindOf(file, start) !== "other") this.skip(fileError(file, error));
      return undefined;
    }
  }
}
