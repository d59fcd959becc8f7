import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";

const project = mkdtempSync(join(tmpdir(), "hiveql-grammar-"));
afterAll(() => rmSync(project, { recursive: true }));
for (const folder of ["node_modules", "src"]) symlinkSync(resolve(folder), join(project, folder), "junction");
cpSync("grammar/tools", join(project, "grammar/tools"), { recursive: true });
writeFileSync(join(project, "package.json"), '{"type": "module"}');
mkdirSync(join(project, "toy"));

function generate(rules) {
  const files = {
    "ToyLexer.g4": "lexer grammar ToyLexer;\nA : 'a' ;\nB : 'b' ;\nL : '(' ;\nR : ')' ;\nOTHER : . ;\n",
    "ToyParser.g4":
      "parser grammar ToyParser;\noptions { tokenVocab = ToyLexer; }\nimport PartParser;\nwhole : part EOF ;\n",
    "PartParser.g4": `parser grammar PartParser;\n\n${rules}\n`,
    "open-decisions.txt": "",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, "toy", name), text);
  return spawnSync(process.execPath, ["--import", "tsx", "grammar/tools/generate.ts", "toy", "Toy"], {
    cwd: project,
    encoding: "utf8",
  });
}

test("a labelled alternative becomes a method that a visitor must have", () => {
  expect(generate("part : first=A # one | B # other ;").status).toBe(0);
  expect(readFileSync(join(project, "generated/ToyParserVisitor.ts"), "utf8")).toMatch(
    /LabelledAlternativeMethod =\s*\| "visitOne" \| "visitOther"/,
  );
});

/** What the generated parser makes of a text: each context as its rule and its labels, and each token as its text. */
function parsed(text) {
  const script = `
    import { ToyParser } from "./generated/ToyParser.js";
    import { lexerTable, predictionTable } from "./generated/ToyTables.js";
    import { TableLexer } from "./src/syntax/table-lexer.js";
    const tokens = new TableLexer(lexerTable).tokenize("${text}", 0, ${text.length});
    const context = new ToyParser(predictionTable).attempt(tokens, (parser) => parser.part(0));
    console.log(JSON.stringify(context, (key, value) => (/^(?:start|end)$/.test(key) ? undefined : (value?.text ?? value))));`;
  const args = ["--import", "tsx", "--input-type=module", "-e", script];
  return JSON.parse(spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" }).stdout);
}

test("a part labelled `self` stands for its rule, unless another label is set", () => {
  expect(generate("part : self=A more+=B* ;").status).toBe(0);
  expect(parsed("a")).toBe("a");
  expect(parsed("abb")).toEqual({ rule: "part", _self: "a", _more: ["b", "b"] });
});

test("an alternative that has only `self` needs no visitor method", () => {
  expect(generate("part : self=A # one | token=B # other ;").status).toBe(0);
  expect(readFileSync(join(project, "generated/ToyParserVisitor.ts"), "utf8")).not.toContain("visitOne");
});

test("a left-recursive rule needs no labelled alternatives", () => {
  expect(generate("part : left=part B right=part | token=A ;").status).toBe(0);
  const operand = { rule: "part", _token: "a" };
  expect(parsed("aba")).toEqual({ rule: "part", _left: operand, _right: operand });
});

test.each([
  ["an undefined rule", "part : A missing ;", /PartParser\.g4:3:10: error .*missing/],
  ["a mistyped token, which antlr-ng only warns of", "part : A TYPO ;", /PartParser\.g4:3:10: warning .*TYPO/],
  [
    "a choice that lookahead does not settle",
    "part : nest A | nest B ;\nnest : L nest? R ;",
    /part \(default\): lookahead does not settle/,
  ],
])("%s fails the build, naming its place", (_, rules, message) => {
  const { status, stderr } = generate(rules);
  expect(stderr).toMatch(message);
  expect(status).toBe(1);
});
