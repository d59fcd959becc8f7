import { dirname, isAbsolute, join, relative } from "node:path";
import { type FileReader, isPigFile, type Options } from "../base/options.js";
import { ConfigFinder, mergeSettings, type Config } from "./config.js";
import type { Settings } from "./config-schema.js";
import { FileError, fileError } from "./errors.js";
import { settingsOf, type SharedFlags } from "./flags.js";
import { findFiles, statOf, type FoundFile, type Search } from "./io/find-files.js";
import { readText, STANDARD_INPUT } from "./io/read-text.js";
import { OutsideError, realPathOf, Repository } from "./io/repository.js";

/** A script that has been found but not yet read. */
export interface Input {
  /** Its name in messages: the path, `<stdin>` or `<-e>`. */
  readonly file: string;
  /** Absent unless it is a file. */
  readonly path?: string;
  /** A search of a folder or a glob found it. */
  readonly isFound?: boolean;
  /** The text of `-e`, or of standard input once it has been read. */
  readonly text?: string;
  /** The configuration and the flags, as they hold for this script. */
  readonly settings: Settings;
  /** The same, for the library. */
  readonly options: Options;
  readonly config: Config;
  /** What the paths that it names must stay inside. */
  readonly repository: Repository;
}

/** Turns arguments into inputs, each with the settings that hold for it. */
export class InputFinder {
  private readonly configs: ConfigFinder;
  private readonly flagSettings: Settings;
  private readonly stdinFilename: string | undefined;
  /** One name for each file, however it was reached. */
  private readonly namesByRealPath = new Map<string, string>();

  constructor(
    flags: SharedFlags,
    private readonly onError: (error: FileError) => void,
  ) {
    this.configs = new ConfigFinder(flags.config);
    this.stdinFilename = flags.stdinFilename;
    this.flagSettings = settingsOf(flags);
  }

  /**
   * Each file once, in the order of the arguments. A configuration's `ignore` holds only if `skipIgnored` is set.
   * `namedBy` is the repository that gave the arguments, if the user did not type them.
   */
  async find(args: readonly string[], search: Search, skipIgnored = false, namedBy?: Repository): Promise<Input[]> {
    const inputs = new Map<string, Input>();
    for (const argument of args) {
      if (argument === "-" && !namedBy) {
        const input = await this.standardInput();
        inputs.set(input.file, input);
        continue;
      }
      for (const { path, root, repository, realPath } of await this.filesOf(argument, search, namedBy)) {
        const config = await this.configs.find(dirname(path));
        if (skipIgnored && root !== undefined && config.ignores(path)) continue;
        const name = this.nameOf(path, realPath);
        if (!inputs.has(name))
          inputs.set(name, {
            file: name,
            path: name,
            isFound: root !== undefined,
            ...this.configure(config, repository, path, root),
          });
      }
    }
    return [...inputs.values()];
  }

  /** A file that a search of the folder would find, if it were there. Nothing if the configuration ignores it. */
  async absent(path: string, root: string, repository: Repository): Promise<Input | undefined> {
    const config = await this.configs.find(dirname(path));
    return config.ignores(path) ? undefined : { file: path, ...this.configure(config, repository, path, root) };
  }

  /** Standard input, or the text of `-e`. */
  async unsaved(file: string, text?: string): Promise<Input> {
    return { file, text, ...this.configure(await this.configs.find("."), Repository.ofFolder(".")) };
  }

  /** Under `--stdin-filename` it stands for that file, which need not exist and is never written. */
  private async standardInput(): Promise<Input> {
    const name = this.stdinFilename;
    if (name === undefined) return this.unsaved(STANDARD_INPUT);
    const configured = this.configure(await this.configs.find(dirname(name)), Repository.ofFile(name), name);
    return { file: this.nameOf(name), text: readText(STANDARD_INPUT, configured.settings.encoding), ...configured };
  }

  private async filesOf(argument: string, search: Search, namedBy: Repository | undefined): Promise<FoundFile[]> {
    try {
      return await findFiles(argument, this.onError, namedBy, search);
    } catch (error) {
      this.onError(fileError(argument, error));
      return [];
    }
  }

  /** The first name by which the file was reached. */
  nameOf(path: string, realPath = realPathOf(path)): string {
    if (!this.namesByRealPath.has(realPath)) this.namesByRealPath.set(realPath, path);
    return this.namesByRealPath.get(realPath)!;
  }

  private configure(config: Config, repository: Repository, path?: string, root = "."): Omit<Input, "file"> {
    const settings = mergeSettings(config.settings(path), this.flagSettings);
    const { hiveVersion, variables, conf, database, complete, encoding } = settings;
    const dialect = isPigFile(path) ? "pig" : settings.dialect;
    const readFile = this.fileReader([".", root, config.resolve(".")], repository, encoding);
    return {
      settings,
      config,
      repository,
      options: { dialect, hiveVersion, variables, conf, database, complete, readFile },
    };
  }

  /** Hive looks in the folder it was started in, which a repository does not record, so the likely ones are tried. */
  private fileReader(folders: readonly string[], repository: Repository, encoding: string | undefined): FileReader {
    return (path, from) => {
      const beside = (folder: string): string => relative(".", join(folder, path));
      const candidates = isAbsolute(path) ? [path] : [dirname(from ?? "."), ...folders].map(beside);
      const found = candidates.find((candidate) => repository.contains(candidate) && statOf(candidate));
      // The answer must not tell whether a file outside exists.
      if (found === undefined && !repository.contains(candidates[0])) throw new OutsideError(path);
      if (found === undefined) return undefined;
      if (!statOf(found)?.isFile()) throw new FileError(found, "not a regular file");
      return { file: this.nameOf(found), text: readText(found, encoding) };
    };
  }
}
