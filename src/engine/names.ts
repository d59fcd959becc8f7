// Which versions of Hive have a keyword or a function, or reserve a word.
import type { HiveVersion } from "../base/options.js";
import type { Engine } from "./engine.js";
import { FUNCTIONS } from "./facts/functions.js";
import { KEYWORDS } from "./facts/keywords.js";
import { NULLS } from "./facts/nulls.js";
import { RESERVED } from "./facts/reserved.js";

/** Names that only some versions have, each with those versions as digits. */
class Versions {
  private index: Map<string, string> | undefined;

  constructor(private readonly groups: Readonly<Record<string, string>>) {}

  of(name: string): string | undefined {
    this.index ??= new Map(
      Object.entries(this.groups).flatMap(([versions, names]) => names.split(/\s+/).map((one) => [one, versions])),
    );
    return this.index.get(name);
  }

  /** The version that brought the name, if it came after this engine. */
  after({ hiveVersion = 4 }: Engine, name: string): HiveVersion | undefined {
    const first = hiveVersion < 4 ? Number(this.of(name)?.[0]) : 0;
    return first > hiveVersion ? (first as HiveVersion) : undefined;
  }
}

const keywords = new Versions(KEYWORDS);
const reserved = new Versions(RESERVED);
const functions = new Versions(FUNCTIONS);
const nulls = new Versions(NULLS);

/** The later Hive that made this lower-case word a keyword. To the engine it is a plain name. */
export function keywordAfter(engine: Engine, word: string): HiveVersion | undefined {
  return keywords.after(engine, word);
}

/** Whether some version lacks this lower-case keyword. */
export function isYoungKeyword(word: string): boolean {
  return keywords.of(word) !== undefined;
}

/** The later Hive that brought this function. */
export function functionAfter(engine: Engine, name: string): HiveVersion | undefined {
  return functions.after(engine, name.replace(/^(ds|st)_.*/, "$1_").replace(/^iceberg_.*/, "ds_"));
}

/** Whether the function refuses a NULL without a type as its argument at this index. */
export function refusesNull({ hiveVersion }: Engine, name: string, index: number): boolean {
  return nulls.of(`${name}:${index + 1}`)?.includes(String(hiveVersion)) ?? false;
}

/** Whether the engine reserves a word that Hive 4 takes as a name. */
export function isReservedOnlyBefore4({ hiveVersion = 4 }: Engine, word: string): boolean {
  const versions = reserved.of(word) ?? "4";
  return !versions.includes("4") && versions.includes(String(hiveVersion));
}

const ONLY_BEFORE_4 = Object.entries(RESERVED).flatMap(([versions, words]) =>
  versions.includes("4") ? [] : words.split(/\s+/),
);
const MENTION_ONLY_BEFORE_4 = new RegExp(ONLY_BEFORE_4.join("|"), "i");

/** False for a text that has no such word, for any engine. */
export function mayHoldReservedOnlyBefore4(text: string): boolean {
  return MENTION_ONLY_BEFORE_4.test(text);
}

/** The words of SQL:2011 that Hive 1.2 reserves unless `hive.support.sql11.reserved.keywords` is off, and 1.1 does not. */
const SQL11_WORDS = new Set(
  `all alter array as authorization between bigint binary boolean both by create cube current_date current_timestamp cursor
  date decimal delete describe double drop exists external false fetch float for full grant group grouping import in inner
  insert int intersect interval into is lateral left like local none null of order out outer partition percent procedure
  range reads revoke right rollup row rows set smallint table timestamp to trigger true truncate union update user using
  values with`.split(/\s+/),
);

export function isSql11Word(word: string): boolean {
  return SQL11_WORDS.has(word.toLowerCase());
}

/** The Hive from which a word needs backticks, if an earlier one took it bare as a name. */
export function reservedSince(word: string): HiveVersion | undefined {
  if (isSql11Word(word)) return 2;
  const versions = reserved.of(word.toLowerCase());
  return versions?.endsWith("4") && !versions.startsWith("1") ? (Number(versions[0]) as HiveVersion) : undefined;
}
