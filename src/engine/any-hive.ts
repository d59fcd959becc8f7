// Without `hiveVersion`, an error is what every Hive refuses. Hive 4 is asked first, so clean code pays nothing.
import type { AstNode } from "../base/ast.js";
import { hasErrors, type Problem } from "../base/diagnostic.js";
import type { HiveVersion, Options } from "../base/options.js";

const OLDER_VERSIONS = [1, 2, 3] as const;

/** No version would say otherwise, except in DESCRIBE, whose names each reads in its own way. */
const FINAL_CODES = new Set(["limit", "invalid-option", "unknown-table", "unknown-database"]);

/** What these rest on changed at most once from Hive 1 to Hive 4. They are the commonest errors in real scripts. */
const STEADY_CODES = new Set(["unknown-column", "unknown-table-alias", "duplicate-column", "insert-mismatch"]);

export interface TrialOptions extends Options {
  /** The user did not ask for this reading, so it counts only whether a statement parses, and not why it fails. */
  readonly isTrial?: boolean;
}

/** What one version made of a statement. */
export interface Verdict {
  readonly problems: readonly Problem[];
  /** Absent if it did not even parse. */
  readonly ast?: AstNode;
}

export interface BestVerdict<Result extends Verdict> {
  readonly result: Result;
  /** The older version that gave it. */
  readonly hiveVersion?: HiveVersion;
  /** The warning `needs-older-hive`, if that version accepts the statement. */
  readonly warning?: Problem;
}

export function isAnyHive({ dialect = "hive", hiveVersion }: Options): boolean {
  return dialect === "hive" && hiveVersion === undefined;
}

/** Whether a Hive with stock settings would stop here. */
export function isRefusal({ severity, code }: Problem): boolean {
  return severity === "error" || code === "refused-by-default";
}

/** Given what Hive 4 made of a statement, tries the older versions on it if that is a refusal. */
export function bestVerdict<Result extends Verdict>(
  newest: Result,
  options: Options,
  attempt: (options: TrialOptions) => Result,
): BestVerdict<Result> {
  const refusal = newest.problems.find(({ severity }) => severity === "error") ?? newest.problems.find(isRefusal);
  if (!refusal || !isAnyHive(options)) return { result: newest };
  if (FINAL_CODES.has(refusal.code) && newest.ast?.type !== "TOK_DESCTABLE") return { result: newest };
  const trials: { hiveVersion: HiveVersion; result: Result }[] = [];
  for (const hiveVersion of OLDER_VERSIONS) {
    const result = attempt({ ...options, hiveVersion, isTrial: true });
    trials.unshift({ hiveVersion, result });
    if (refusal.severity === "error" && sharesErrors(result, newest)) break;
  }
  let accepting = trials.filter(({ result }) => !result.problems.some(isRefusal));
  if (accepting.length === 0 && refusal.severity === "error") {
    accepting = trials.filter(({ result }) => !hasErrors(result.problems));
  }
  if (accepting.length === 0) return trials.find(({ result }) => getsFurther(result, newest)) ?? { result: newest };
  const versions = accepting.map(({ hiveVersion }) => hiveVersion).toReversed();
  return { ...accepting[0], warning: needsOlderHive(refusal, versions) };
}

/** Whether the older version finds the same names and columns wrong, so that the versions between would too. */
function sharesErrors(older: Verdict, newest: Verdict): boolean {
  const places = new Set(older.problems.map(({ start, message }) => `${start} ${message}`));
  return newest.problems.every(
    ({ severity, code, start, message }) =>
      severity !== "error" || (STEADY_CODES.has(code) && places.has(`${start} ${message}`)),
  );
}

/** Of two refusals, whether the older version's is nearer to what is wrong on every version. */
function getsFurther(older: Verdict, newest: Verdict): boolean {
  if (!older.ast) return false;
  if (!newest.ast) return true;
  const placesOf = ({ problems }: Verdict): number[] =>
    problems.filter(({ severity }) => severity === "error").map(({ start }) => start);
  const [fewer, all] = [placesOf(older), new Set(placesOf(newest))];
  return fewer.length > 0 && fewer.length < all.size && fewer.every((place) => all.has(place));
}

function needsOlderHive(refusal: Problem, hiveVersions: readonly HiveVersion[]): Problem {
  const { start, end, code, hint, fix } = refusal;
  const only = `only ${versionNames(hiveVersions)} ${hiveVersions.length === 1 ? "accepts" : "accept"} this`;
  const namesVersion = /Hive \d/.test(refusal.message);
  const message =
    code === "syntax" ? `${only} syntax` : `${only}: ${namesVersion ? "" : "in Hive 4, "}${refusal.message}`;
  return {
    code: "needs-older-hive",
    severity: "warning",
    message,
    hiveVersions,
    start,
    end,
    ...(hint && { hint }),
    ...(fix && { fix }),
  };
}

/** "Hive 1, 2 and 3". */
export function versionNames(versions: readonly HiveVersion[]): string {
  const last = String(versions.at(-1));
  return `Hive ${versions.length === 1 ? last : `${versions.slice(0, -1).join(", ")} and ${last}`}`;
}
