// Compares doPhase1 with Hive's own on corpus queries: npx tsx test/reference/hive-phase1.ts [count]
import { isDeepStrictEqual } from "node:util";
import { doPhase1, parseStatement, toStringTree } from "../../dist/index.js";
import { corpusCases } from "../bench/measure.js";
import { ask } from "./engines.js";

/** Ours alone, or held by Hive in objects of another shape. */
const NOT_COMPARED = new Set([
  "ast",
  "node",
  "aliasToCTEs",
  "aliasToSystemVersion",
  "ptfNodeToSpec",
  "destToWindowingSpec",
  "hints",
  "branches",
  "tables",
  "pipedDests",
]);

/** Hive lower-cases trees but for their strings, and numbers interval units differently in each build. */
const normalize = (text: string) => text.toLowerCase().replace(/(internal_interval|cast_format) \d+/g, "$1");

/** Most fields are getters. */
function fieldsOf(value) {
  const inherited = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(value)));
  const getters = inherited.filter(([key, { get }]) => get && key !== "__proto__").map(([key]) => key);
  return [...Object.keys(value), ...getters].filter((key) => !NOT_COMPARED.has(key)).map((key) => [key, value[key]]);
}

/** Our blocks in the form that HivePhase1 prints. */
function plain(value) {
  if (value === null || typeof value !== "object") return value ?? undefined;
  if ("children" in value) return toStringTree(value);
  if ("offset" in value) return [value.offset, value.count];
  if (Array.isArray(value) || value instanceof Set) return [...value].map(plain);
  if (value instanceof Map && [...value.keys()].some((key) => key.children)) return plain([...value]);
  const entries = value instanceof Map ? [...value] : fieldsOf(value);
  return Object.fromEntries(entries.map(([key, item]) => [plain(key), plain(item)]));
}

/** The first place where a field of ours differs from Hive's. */
function difference(ours, hive, path = ""): string | undefined {
  const differs = `${path}\n  ours: ${JSON.stringify(ours)}\n  Hive: ${JSON.stringify(hive)}`;
  if (typeof ours === "string")
    return typeof hive === "string" && normalize(ours) === normalize(hive) ? undefined : differs;
  if (typeof ours !== "object") return ours === hive ? undefined : differs;
  // Hive keeps these in hash tables, in no order.
  if (/(exprToColumnAlias|destRollups|destCubes|destGroupingSets)$/.test(path)) {
    const sorted = (items) =>
      Object.values(items)
        .map((item) => normalize(String(item)))
        .sort();
    return isDeepStrictEqual(sorted(ours), sorted(hive)) ? undefined : differs;
  }
  const isRecord = "parseInfo" in ours || "opcode" in ours || "isSubQ" in ours || "numerator" in ours;
  const byKey = (object) =>
    new Map(Object.entries(object ?? {}).map(([key, item]) => [isRecord ? key : normalize(key), item]));
  const [our, their] = [byKey(ours), byKey(hive)];
  if (!isRecord && !isDeepStrictEqual([...our.keys()].sort(), [...their.keys()].sort())) return differs;
  for (const [key, item] of our) {
    const found = difference(item, their.get(key === "parseInfo" ? "qbp" : key), `${path}.${key}`);
    if (found) return found;
  }
  return undefined;
}

// For INSERT INTO and IF NOT EXISTS, Hive's phase 1 needs the table in its metastore.
const queries = corpusCases("hive/trees.jsonl.gz")
  .filter(({ conf, error }) => !conf && !error)
  .map(({ id, sql }) => ({ id, sql: sql.replace(/^\s*explain\s+/i, "") }))
  .filter(({ sql }) => /^\s*(select|from|with|insert)\b/i.test(sql) && !/insert\s+into|if\s+not\s+exists/i.test(sql));
const step = Math.ceil(queries.length / Number(process.argv[2] ?? 1000));
const sample = queries.filter((_, index) => index % step === 0);

const tally = { same: 0, different: 0, "needing a metastore": 0, "parsed otherwise by this build": 0 };
ask("hive", "HivePhase1", sample).forEach(({ tree, block, error }, index) => {
  const { id, sql } = sample[index];
  if (/Invalid function|MetaStoreClient/.test(error)) return void tally["needing a metastore"]++;
  const { ast } = parseStatement(sql);
  if (tree && normalize(tree) !== normalize(toStringTree(ast))) return void tally["parsed otherwise by this build"]++;
  const { queryBlock, problems } = doPhase1(ast);
  const verdicts = `\n  ours: ${problems[0]?.message}\n  Hive: ${error}`;
  const found = !error !== (problems.length === 0) ? verdicts : block && difference(plain(queryBlock), block);
  tally[found ? "different" : "same"]++;
  if (found) console.log(id, found.slice(0, 700));
});
console.log(tally);
