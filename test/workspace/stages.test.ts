import { expect, test } from "vitest";
import { Allowance } from "../../src/base/allowance.js";
import { analyzeProject, lineage, lint } from "../../src/index.js";

// A lone script is analyzed a statement at a time. Well into a run and beside another, it is parsed and resolved ahead.
const inBatch = (...scripts) => [
  { file: "first.sql", text: `-- ${"long ".repeat(50_000)}` },
  ...scripts,
  { file: "neighbour.sql", text: "SELECT 1;" },
];
const list = (count, item, separator) => Array.from({ length: count }, (_, n) => item(n)).join(separator);

test.each([
  ["a variable that is set too late", "SELECT '${day}'; SET hivevar:day=1; SELECT '${day}';", "undefined-variable"],
  [
    "a setting that changes later",
    "SELECT date FROM t; SET hive.support.quoted.identifiers=none; SELECT `a b` FROM t;",
    "needs-older-hive",
  ],
  ["a table that is dropped later", "CREATE TABLE t (a INT); SELECT b FROM t; DROP TABLE t;", "unknown-column"],
  [
    "more columns than are resolved ahead",
    `CREATE TABLE wide (${list(500, (n) => `c${n} INT`, ", ")}); ${list(60, () => "SELECT * FROM wide;", "\n")} SELECT x FROM wide;`,
    "unknown-column",
  ],
  [
    "longer values than are parsed ahead",
    `SET hivevar:long=${"x".repeat(9000)}; ${list(20, () => "SELECT '${long}';", "\n")} SELECT '${"$"}{lost}'; SET hivevar:lost=1;`,
    "undefined-variable",
  ],
])("%s gives the same findings beside another script", (_, text, code) => {
  const options = { variables: { region: "north" } };
  const alone = lint([{ file: "job.sql", text }], options);
  expect(alone.map((found) => found.code)).toContain(code);
  expect(lint(inBatch({ file: "job.sql", text }), options)).toEqual(alone);
});

test("a statement keeps the variables that it was read with", () => {
  const text = "SET hivevar:day=1; SELECT 1; SET hivevar:day=2; SELECT 2;";
  const [, job] = analyzeProject(inBatch({ file: "job.sql", text }));
  const queries = [...job.statements].filter(({ ast }) => ast);
  expect(queries.map(({ options }) => options.variables.day)).toEqual(["1", "2"]);
});

test("a CREATE that another script contests is read again, with its variables", () => {
  const create = (columns) => `SET hivevar:name=fees; CREATE TABLE \${name} (${columns});`;
  const { edges } = lineage(
    inBatch(
      { file: "a.sql", text: `${create("fee INT")} INSERT INTO fees SELECT price FROM calls;` },
      { file: "b.sql", text: create("amount INT, day STRING") },
    ),
  );
  expect(edges.map(({ to, toColumn }) => `${to.name}.${toColumn}`)).toEqual(["default.fees.fee"]);
});

test("an allowance is shared, and what it does not cover is left until it is asked for", () => {
  const made = [];
  function* numbers(...values) {
    for (const value of values) yield (made.push(value), value);
  }
  const allowance = new Allowance(5);
  const sequences = [numbers(1, 2), numbers(3, 4), numbers(5)].map((one) => allowance.takeAhead(one, Number));
  expect(made).toEqual([1, 2, 3]);
  expect(sequences.map((one) => [...one])).toEqual([[1, 2], [3, 4], [5]]);
});
