import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { find, parseStatement, toStringTree, walk } from "../../src/index.js";
import { seeded, statementWriter } from "../syntax/random-statements.js";

const statements = readFileSync("test/sql/fixtures/statements.sql", "utf8").trim().split("\n");
const tree = (sql, options?) => toStringTree(parseStatement(sql, options).ast);

// The expected trees are Hive's: test/reference/hive-grammar.ts checks these statements too. Update with `vitest -u`.
test("one statement of each family has Hive's tree", async () => {
  const trees = statements.map((sql) => `${sql}\n${tree(sql)}\n`).join("\n");
  await expect(trees).toMatchFileSnapshot("fixtures/statements.trees");
});

test("parameters are numbered as written, whatever their order in the tree", () => {
  expect(tree("FROM t SELECT a QUALIFY ? DISTRIBUTE BY ?")).toContain("(TOK_DISTRIBUTEBY 2) (TOK_QUALIFY 1)");
});

describe("settings", () => {
  test("hive.default.nulls.last moves the NULLs", () => {
    expect(tree("SELECT 1 ORDER BY a")).toContain("TOK_NULLS_LAST");
    expect(tree("SELECT 1 ORDER BY a", { conf: { "hive.default.nulls.last": "false" } })).toContain("TOK_NULLS_FIRST");
  });

  test.each([
    ["column", 'SELECT `a b`, "c"', '(TOK_TABLE_OR_COL a b)) (TOK_SELEXPR "c")'],
    ["none", "SELECT `(a)?+.+`", "(TOK_TABLE_OR_COL `(a)?+.+`)"],
    ["standard", 'SELECT "a""b"', '(TOK_TABLE_OR_COL a"b)'],
  ])("hive.support.quoted.identifiers=%s", (quoting, sql, part) => {
    expect(tree(sql, { conf: { "hive.support.quoted.identifiers": quoting } })).toContain(part);
  });
});

describe("older Hives", () => {
  test.each([
    [3, "SELECT qualify, a some FROM t"],
    [3, "SHOW FUNCTIONS 'a*'"],
    [2, "SELECT time, t.unique FROM t"],
    [2, "CREATE INDEX i ON TABLE t (a) AS 'COMPACT' WITH DEFERRED REBUILD"],
    [2, "DROP INDEX IF EXISTS i ON t"],
    [1, "SELECT date, user FROM table t WHERE t.order = 1"],
    [1, "ALTER TABLE t ENABLE NO_DROP"],
    [1, "SELECT a FROM t LIMIT 1 UNION ALL SELECT b FROM u"],
  ])("Hive %i is the last to take %s", (hiveVersion, sql) => {
    const conf = { "hive.support.sql11.reserved.keywords": "false" };
    expect(parseStatement(sql, { hiveVersion, conf }).diagnostics).toEqual([]);
    expect(parseStatement(sql, { hiveVersion: hiveVersion + 1 }).diagnostics[0].hint).toMatch(
      /--hive-version|backticks/,
    );
  });

  test("a word that was not reserved gives the tree of the quoted name", () => {
    expect(tree("SELECT date, DATE '2024-01-01' FROM user", { hiveVersion: 1 })).toBe(
      tree("SELECT `date`, DATE '2024-01-01' FROM `user`"),
    );
  });
});

describe("positions", () => {
  test("they count UTF-16 units, and cover what was written", () => {
    const sql = "SELECT '😀', (a + b) * c FROM t";
    const product = find(parseStatement(sql).ast, "STAR");
    expect(sql.slice(product.start, product.end)).toBe("(a + b) * c");
  });

  test("every node lies within the statement, for any statement of the grammar", () => {
    const write = statementWriter("hive4", seeded(7));
    let parsed = 0;
    for (const sql of [...statements, ...Array.from({ length: 3000 }, () => write())]) {
      const { ast } = parseStatement(sql);
      if (!ast) continue;
      parsed++;
      walk(ast, ({ start, end, type }) => {
        if (!(start >= 0 && start <= end && end <= sql.length))
          throw new Error(`${type} is at ${start}-${end} in ${sql}`);
      });
    }
    expect(parsed).toBeGreaterThan(2000);
  });

  test("in a query, every name and constant lies within all the nodes above it", () => {
    const write = statementWriter("hive4", seeded(8));
    const queries = Array.from({ length: 6000 }, () => write()).filter(
      (sql) => parseStatement(sql).ast?.type === "TOK_QUERY",
    );
    const strays = (node, above) => [
      ...(/^(?:Identifier|StringLiteral|Number)$/.test(node.type) &&
      above.some(({ start, end }) => node.start < start || end < node.end)
        ? [node]
        : []),
      ...node.children.flatMap((child) => strays(child, [...above, node])),
    ];
    expect(queries.length).toBeGreaterThan(200);
    expect(queries.filter((sql) => strays(parseStatement(sql).ast, []).length > 0)).toEqual([]);
  });

  test("a statement with words changed has a tree or one error, inside the text", () => {
    const words = [...new Set(statements.flatMap((sql) => sql.split(" ")))];
    fc.assert(
      fc.property(
        fc.constantFrom(...statements),
        fc.nat(),
        fc.nat(2),
        fc.array(fc.constantFrom(...words), { maxLength: 2 }),
        (sql, at, removed, added) => {
          const parts = sql.split(" ");
          const changed = parts.toSpliced(at % parts.length, removed, ...added).join(" ");
          const { ast, diagnostics } = parseStatement(changed);
          expect(diagnostics).toHaveLength(ast ? 0 : 1);
          for (const { start, end } of diagnostics)
            expect(0 <= start && start <= end && end <= changed.length).toBe(true);
        },
      ),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe("size", () => {
  const repeat = (count, item, separator) => Array.from({ length: count }, (_, index) => item(index)).join(separator);

  test.each([
    ["an IN list", `SELECT a IN (${repeat(100_000, String, ",")})`],
    ["OR", `SELECT ${repeat(10_000, (index) => `a = ${index}`, " OR ")}`],
    ["+", `SELECT ${repeat(10_000, String, " + ")}`],
    ["fields", `SELECT a${".b[0]".repeat(10_000)}`],
    ["NOT", `SELECT ${"NOT ".repeat(10_000)} a`],
    ["UNION ALL", repeat(2000, (index) => `SELECT ${index}`, " UNION ALL ")],
    ["subqueries in FROM", `${"SELECT * FROM (".repeat(256)}SELECT 1${") t".repeat(256)}`],
    ["subqueries in WHERE", `${"SELECT 1 WHERE a IN (".repeat(256)}SELECT 1${")".repeat(256)}`],
  ])("a long chain of %s parses and prints", (_, sql) => {
    expect(tree(sql).length).toBeGreaterThan(sql.length / 2);
  });

  test.each(["(", "f(", "(map(", "CASE WHEN ", "- "])("100,000 levels of %s are refused", (level) => {
    expect(parseStatement(`SELECT ${level.repeat(100_000)}1`).diagnostics[0].code).toBe("limit");
  });
});

test("the trace lists tokens and rules", () => {
  let trace = "";
  parseStatement("USE d", { trace: (text) => (trace += text) });
  expect(trace).toMatch(
    /^tokens\n {2}KW_USE `USE`\n {2}Identifier `d`\nrules\n[^]*\n +useDatabase `USE d`\n +identifier `d`\n$/,
  );
});
