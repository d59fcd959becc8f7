export type Dialect = "hive" | "spark" | "pig";
export type HiveVersion = 1 | 2 | 3 | 4;

export interface ScriptFile {
  readonly file: string;
  readonly text: string;
}

/**
 * Supplies the file that the script `from` names in `source` or Pig's IMPORT. It gives one file the same name each time,
 * so that cycles are seen. It returns nothing for a missing file, and may throw to say why one cannot be read.
 */
export type FileReader = (path: string, from: string | undefined) => ScriptFile | undefined;

export interface Options {
  /** Default `"hive"`. */
  readonly dialect?: Dialect;
  /** Left out, it means any Hive: an error is what every version refuses. `parseStatement` and `Warehouse` take 4. */
  readonly hiveVersion?: HiveVersion;
  /** As `--hivevar`, or Pig's `-param`. */
  readonly variables?: Readonly<Record<string, string>>;
  /** As `--hiveconf`. A script's SET overrides it. */
  readonly conf?: Readonly<Record<string, string>>;
  /** Every table and function is declared, so an unknown one is an error. */
  readonly complete?: boolean;
  /** The current database at the start of a script. Default `"default"`. */
  readonly database?: string;
  /** Without it, `source` is listed as a command and not followed. */
  readonly readFile?: FileReader;
  /** Keeps passwords, keys and tokens out of trees and commands, and so out of all that is made from them. */
  readonly hideSecrets?: boolean;
  /** @internal What RESET goes back to, if `conf` already holds what an init script set. */
  readonly confBeforeInit?: Readonly<Record<string, string>>;
  /** @internal A launcher or the script's text told the dialect, and not the caller. */
  readonly isDialectInferred?: boolean;
  /** For work on the grammar: is given the tokens of each SQL statement, and the rules that matched them. */
  readonly trace?: (text: string) => void;
}

/** For callers without types, who would otherwise get the wrong dialect or an obscure exception. */
export function faultInOptions({ dialect = "hive", hiveVersion = 4 }: Options): string | undefined {
  if (dialect !== "hive" && dialect !== "spark" && dialect !== "pig") return 'dialect must be "hive", "spark" or "pig"';
  if (hiveVersion !== 4 && ![1, 2, 3].includes(hiveVersion)) return "hiveVersion must be the number 1, 2, 3 or 4";
  return undefined;
}

/** Callers without types pass numbers and booleans as values too. */
export function textEntries(values: Readonly<Record<string, string>> = {}): [string, string][] {
  const keys = Object.keys(values).filter((key) => values[key] !== undefined);
  return keys.map((key) => [key, String(values[key])]);
}

/** A file's name decides for Pig, whatever the dialect of the others. */
export function isPigFile(file: string | undefined): boolean {
  return file?.toLowerCase().endsWith(".pig") ?? false;
}
