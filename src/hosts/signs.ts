import type { Dialect } from "../base/options.js";
import type { HostText } from "./text.js";

const STATEMENT =
  /^(?:\s|--.*\n|\$\{\w+\})*(?:select\s|with\s+\S+\s+as\b|from\s|insert\s+(?:into|overwrite)\s|(?:create|drop|alter|truncate)\s+(?:\w+\s+){0,3}(?:table|view|database)\s|use\s+\S+\s*(?:;|$)|set\s+[\w.:]+\s*=|load\s+data\s|msck\s|merge\s+into\s|add\s+jar\s)/i;
const ONLY_OURS =
  /\binsert\s+overwrite\s+(?:table|local|directory)\s|\bset\s+hive\.|\blateral\s+view\s|\bstored\s+as\s|\/\*\+\s*(?:repartition|coalesce|mapjoin)\b|\bload\s+data\s+(?:local\s+)?inpath\s/i;

/** A hint about partitions, or a table format, that only Spark takes. */
const SPARK_HINT = /\/\*\+\s*(?:repartition|coalesce|rebalance)\b/i;
const SPARK_FORMAT = /using(?<=\n[ \t)]*using)[ \t]+(?:iceberg|delta|hudi)[ \t]*(?:[;\r\n]|$)/i;

/** The dialect of a script that nothing launches or configures, if its text leaves no doubt. */
export function dialectBySigns(text: string): Dialect | undefined {
  return (text.includes("/*+") && SPARK_HINT.test(text)) || SPARK_FORMAT.test(text) ? "spark" : undefined;
}

export function startsAsSql({ text }: Pick<HostText, "text">): boolean {
  return STATEMENT.test(text.slice(0, 2000));
}

/** Whether SQL has words that only Hive and Spark have. */
export function isOurSql({ text }: Pick<HostText, "text">): boolean {
  return ONLY_OURS.test(text);
}

/** The engine that a helper from outside the repository sends `text` to, if its name or the text itself tells. */
export function engineOfHelper(name: string, text: HostText): { dialect?: Dialect } | undefined {
  if (!startsAsSql(text)) return undefined;
  return engineNamedIn(name) ?? (isOurSql(text) ? {} : undefined);
}

export function engineNamedIn(name: string): { dialect?: Dialect } | undefined {
  if (/spark/i.test(name)) return { dialect: "spark" };
  return /(?<!arc)hive|hql|beeline/i.test(name) ? {} : undefined;
}
