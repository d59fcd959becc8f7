// What reading whole scripts costs over parsing statements, and how it grows.
import { parse, parseStatement, ScriptReader, Source, toStringTree } from "../../../dist/index.js";
import { record } from "../headlines.js";
import {
  corpusCases,
  figure,
  milliseconds,
  list,
  printGrowth,
  printTable,
  type Shapes,
  runCli,
  scratch,
} from "../measure.js";

const queries: string[] = corpusCases("hive/tpcds-queries.jsonl").map(({ sql }) => sql);
const statements: string[] = corpusCases("hive/trees.jsonl.gz").flatMap(({ sql, tree }) => (tree ? [sql] : []));

/** The share of parseStatement's speed that parse keeps, on scripts of ten statements, in alternating passes. */
function speedKept(plain: string[], written = plain, variables = {}) {
  const scripts = written.flatMap((_, index) => (index % 10 ? [] : [written.slice(index, index + 10).join("\n;\n")]));
  const passes = Array.from({ length: Math.ceil(100_000_000 / plain.join("").length) }, () => [
    milliseconds(() => plain.forEach((sql) => parseStatement(sql))),
    milliseconds(() => scripts.forEach((script) => parse(script, { variables }))),
  ]);
  // About every other pass has a garbage collection, so a median would fall on either side by chance.
  const total = (side: number) => passes.slice(passes.length >> 1).reduce((sum, pass) => sum + pass[side], 0);
  return (100 * total(0)) / total(1);
}

const withVariables = queries.map((sql) => sql.replaceAll(/\bdate_dim\b/g, "${days}"));
printTable(
  "parse on whole scripts, beside parseStatement",
  ["Input", "Speed kept"],
  [
    ["TPC-DS", `${figure(speedKept(queries))}%`],
    ["TPC-DS with a bound variable", record("variables", speedKept(queries, withVariables, { days: "date_dim" }))],
    ["TPC-DS with an unbound variable", record("variables", speedKept(queries, withVariables))],
    ["The `trees` corpus", `${figure(speedKept(statements))}%`],
  ],
);

const SCRIPTS: Shapes = {
  "IN list items": [10_000, (size) => `SELECT a FROM t WHERE a IN (${list(size, String, ", ")})`],
  "OR terms": [1000, (size) => `SELECT a FROM t WHERE ${list(size, (index) => `a = ${index}`, " OR ")}`],
  "+ terms": [1000, (size) => `SELECT ${list(size, (index) => `c${index}`, " + ")} FROM t`],
  "UNION ALL branches": [200, (size) => list(size, (index) => `SELECT a FROM t${index}`, " UNION ALL ")],
  "nested subqueries": [20, (size) => `${"SELECT a FROM (".repeat(size)}SELECT 1 a${") t".repeat(size)}`],
  placeholders: [1000, (size) => `SELECT ${list(size, (index) => `\${v${index}}`, ", ")}`],
  "variables set and used": [
    1000,
    (size) => list(size, (index) => `SET hivevar:v${index}=t; USE \${v${index}}`, ";\n"),
  ],
};
const steepest = printGrowth("Growth of parsing and printing", SCRIPTS, (text) => {
  for (const { ast, command } of new ScriptReader().read(new Source(text))) if (!command) toStringTree(ast!);
});
record("growth", steepest);

const script = `${queries.join(";\n")};\n`;
const files = (folder: string, edit: (sql: string) => string) =>
  Array.from({ length: 5000 }, (_, index) => [
    `${folder}/${index}.sql`,
    `${queries[index % queries.length]};\n${edit(queries[(index + 1) % queries.length])};\n`,
  ]);
const folder = scratch({
  "10.sql": script.repeat(Math.ceil(1e7 / script.length)),
  "100.sql": script.repeat(Math.ceil(1e8 / script.length)),
  "parentheses.sql": `SELECT ${"(".repeat(100_000)}1${")".repeat(100_000)}`,
  "variable.sql": "SET hivevar:a=${a}${a}; SELECT ${a}",
  ...Object.fromEntries(files("clean", (sql) => sql)),
  ...Object.fromEntries(files("broken", (sql) => sql.replace(/\s+from\b(?![^]*\sfrom\b)/i, ", from"))),
});
const RUNS: [string, string[]][] = [
  ["A 10 MB script", ["10.sql"]],
  ["The same as `sexp`", ["10.sql", "--format=sexp"]],
  ["The same as `json`", ["10.sql", "--format=json"]],
  ["A 100 MB script", ["100.sql"]],
  ["5,000 clean files", ["clean"]],
  ["5,000 files with an error in each", ["broken"]],
  ["100,000 nested parentheses, refused", ["parentheses.sql"]],
  ["A self-expanding variable, refused", ["variable.sql"]],
];
printTable(
  "The parse command",
  ["Input", "Time", "Peak memory"],
  RUNS.map(([name, args]) => {
    const { ms, peakMb } = runCli(args, folder);
    return [name, `${figure(ms)} ms`, `${figure(peakMb)} MB`];
  }),
);
