import fc from "fast-check";
import { expect, test } from "vitest";
import { find, parseStatement } from "../../src/index.js";

test("characters of any width in UTF-8, and lone surrogates, keep the positions after them", () => {
  const unit = fc.constantFrom("a", " ", "é", "߿", "ࠀ", "日", "\uFFFD", "😀", "\uD83D", "\uDE00");
  const property = fc.property(fc.string({ unit, maxLength: 80, size: "max" }), (text) => {
    const sql = `SELECT '${text}' /* ${text} */ FROM calls`;
    const { ast } = parseStatement(sql);
    expect(find(ast, "StringLiteral").text).toBe(`'${text}'`);
    expect(find(ast, "TOK_TABNAME")).toMatchObject({ start: sql.length - "calls".length, end: sql.length });
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
