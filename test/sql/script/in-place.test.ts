import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "../../../src/index.js";

const STATEMENTS = [
  "WITH recent AS (SELECT id, fee FROM billing.calls WHERE day = '2026-11-01') SELECT billing.round_fee(fee) FROM recent LIMIT 10",
  "INSERT INTO plans PARTITION (region = 'north') VALUES (1, default, `basic`), (2, 30, DATE '2026-01-31')",
  "SELECT a.id, sum(b.fee) total FROM a JOIN b ON a.id = b.id WHERE a.id IN (1, 2) GROUP BY a.id UNION SELECT 1, 2 ORDER BY 1",
  "SELECT CAST(fee AS DECIMAL(12, 2)), tags[0].name FROM (SELECT * FROM calls) c -- the newest\nWHERE NOT late",
  "ALTER TABLE calls CHANGE COLUMN plan plan_id INT REFERENCES plans (id) DISABLE",
  "WITH a AS (SELECT 1) INSERT INTO t WITH b AS (SELECT fee FROM calls) SELECT * FROM b",
  "CREATE TABLE calls (id BIGINT COMMENT 'the key') LOCATION '/data/calls'",
];

/** A range of the statement becomes a variable, whose value is that text, nothing, another variable or missing. */
const edit = fc.record({ word: fc.nat(), words: fc.integer({ min: 1, max: 2 }), skip: fc.nat(1), value: fc.nat(3) });

test("positions that are given to tokens come to the same as those that are given to a tree", () => {
  const property = fc.property(
    fc.constantFrom(...STATEMENTS),
    fc.array(edit, { minLength: 1, maxLength: 3 }),
    fc.constantFrom("hive", "spark"),
    (statement, edits, dialect) => {
      const variables = {};
      let script = statement;
      edits.forEach(({ word, words, skip, value }, index) => {
        const all = [...script.matchAll(/(?<![{\w])\w+/g)];
        const taken = all.slice(word % all.length).slice(0, words);
        const [start, end] = [taken[0].index + skip, taken.at(-1).index + taken.at(-1)[0].length];
        variables[`v${index}`] = [script.slice(start, end), "", "${other}", undefined][value];
        script = `${script.slice(0, start)}\${v${index}}${script.slice(end)}`;
      });
      // A traced statement is always moved as a tree.
      const moved = parse(`\n${script}`, { dialect, variables, trace: () => {} });
      const inPlace = parse(`\n${script}`, { dialect, variables });
      const withoutNames = ({ statements }) => statements.map((one) => ({ ...one, templatedNames: undefined }));
      const namesIn = ({ statements }) => statements.flatMap(({ templatedNames = [] }) => [...templatedNames]);
      expect(withoutNames(inPlace)).toEqual(withoutNames(moved));
      expect(namesIn(inPlace)).toEqual(expect.arrayContaining(namesIn(moved)));
    },
  );
  fc.assert(property, { seed: 11, numRuns: 1500 });
});
