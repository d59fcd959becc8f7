import { transformSync } from "esbuild";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { withLoops } from "../../build/loops/rewrite.js";

/** Each is the body of a function. */
const REWRITTEN = {
  "each method": `const n = [3, 0, 5]; const seen: number[] = []; n.forEach((x, at) => seen.push(x + at));
    return [n.map((x) => x * 2), n.filter((x) => x), n.some((x) => x > 4), n.every((x) => x), n.find((x) => !x),
      n.find((x) => x > 9), n.findIndex((x) => x === 5), n.flatMap((x) => (x ? [x, [x]] : x)), seen];`,
  "a function by its name": `const twice = (x: number, at: number) => x * at; return [[4, 5].map(twice), [0, 1].filter(Boolean)];`,
  "captures, nested": `const k = 2, { m } = { m: [1, 2] }; return m.map((x) => m.map((y) => ({ k, sum: x + y })));`,
  "a hidden name": `const x = 7; return [[1].map((x) => x), [1].map((y) => { const x = y + 1; return x; }), [1].map(() => x)];`,
  this: `class A { k = 3; f() { return [1, 2].map((x) => [x].map((y) => y * this.k)); } } return new A().f();`,
  "returns from loops and inner functions": `return [1, 2, 3].map((x) => {
      for (const y of [2, 3]) if (x === y) return -y;
      const f = () => { return x * 10; };
      if (x > 5) return;
      return f();
    });`,
  "a closure for each item": `const fs = [1, 2].map((x) => () => x); for (const y of [3, 4]) fs.push(() => y); return fs.map((f) => f());`,
  "items that are added meanwhile": `const a = [1], b = [1]; for (const x of a) if (x < 3) a.push(x + 1); b.forEach((x) => b.push(x)); return [a, b];`,
  "labels and else": `const seen: number[] = [];
    outer: for (const x of [1, 2]) for (const y of [1, 2]) { if (y > x) continue outer; seen.push(y); }
    if (seen.length > 9) for (const x of [7]) seen.push(x); else seen.push(0);
    return seen;`,
  patterns: `const [a, , c = 9, [d] = [4]] = [1, 2] as [number, number, number?, number[]?];
    return [a, c, d, [[1, 2]].map(([x, y]) => x + y)];`,
};

const KEPT = {
  "a variable that the callback assigns": `let sum = 0; [1, 2].forEach((x) => { sum += x; }); return sum;`,
  "a variable that changes later": `let k = 1; const fs = [0].map(() => () => k); k++; return fs[0]();`,
  "a variable that a pattern assigns": `let k = 1; const fs = [0].map(() => () => k); [k] = [2]; return fs[0]();`,
  "a variable that a loop assigns": `let k = 1; const fs = [0].map(() => () => k); for (k of [2]); return fs[0]();`,
  "a variable that is not there yet": `const fs: (() => number)[] = [0].map(() => () => fs.length); return fs[0]();`,
  "a private field": `class A { #k = 3; f() { return [1].map((x) => x * this.#k); } } return new A().f();`,
  "other iterables": `const [a] = new Set([5]); const [b] = "😀"; const seen = [a, b]; for (const x of new Set([1])) seen.push(x); return seen;`,
  "a rest": `const [a, ...rest] = [1, 2, 3]; return [a, rest];`,
  "an optional list": `const a = undefined as number[] | undefined; return a?.map((x) => x).filter((x) => x);`,
};

const sources = new Map(
  Object.values({ ...REWRITTEN, ...KEPT }).map((body, index) => [
    body,
    ts.createSourceFile(`${index}.ts`, `export function main() { ${body} }`, ts.ScriptTarget.ES2023, true),
  ]),
);
const options = { strict: true, target: ts.ScriptTarget.ES2023, lib: ["lib.es2023.d.ts"], types: [] };
const host = ts.createCompilerHost(options);
const files = [...sources.values()];
const checker = ts
  .createProgram(
    files.map(({ fileName }) => fileName),
    options,
    {
      ...host,
      getSourceFile: (name, ...rest) => files.find((one) => one.fileName === name) ?? host.getSourceFile(name, ...rest),
    },
  )
  .getTypeChecker();

function resultOf(module) {
  return new Function(`${transformSync(module.replace("export ", ""), { loader: "ts" }).code}; return main();`)();
}

describe("the build's loops", () => {
  test.each(Object.entries(REWRITTEN))("give the same result for %s", (_, body) => {
    const file = sources.get(body);
    const rewritten = withLoops(file, checker);
    expect(rewritten).not.toMatch(/ of |\.(?:map|filter|some|every|find|findIndex|flatMap|forEach)\(/);
    expect(resultOf(rewritten)).toEqual(resultOf(file.text));
  });

  test.each(Object.entries(KEPT))("leave alone %s", (_, body) => {
    const file = sources.get(body);
    expect(withLoops(file, checker)).toBe(file.text);
  });
});
