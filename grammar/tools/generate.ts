// Usage: generate.ts FOLDER NAME. Compiles FOLDER/NAMELexer.g4 and FOLDER/NAMEParser.g4 into generated/.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { buildLexerTable } from "./lexer-table.js";
import { relocate } from "./messages.js";
import { buildPredictionTable } from "./prediction-table.js";
import { tighten } from "./tighten.js";

const [folder, name] = process.argv.slice(2);
const grammarFiles = readdirSync(folder)
  .filter((file) => file.endsWith(".g4"))
  .map((file) => join(folder, file));

function fail(messages: readonly string[]): never {
  console.error(messages.join("\n"));
  process.exit(1);
}

/** antlr-ng exits with 0 after errors, and a mistyped token is only a warning, so any output is a failure. */
function runAntlr(script: string, grammar: string, ...flags: string[]): void {
  const args = ["-Dlanguage=TypeScript", "-o", "generated", "--generate-listener", "false", ...flags];
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [script, ...args, "--", join(folder, `${grammar}.g4`)],
    { encoding: "utf8" },
  );
  const messages = (stdout + stderr).split(/\r?\n/).filter(Boolean);
  if (status !== 0 || messages.length > 0) fail(messages.map((message) => relocate(message, grammarFiles)));
}

async function load<Class>(className: string): Promise<Class> {
  return (await import(pathToFileURL(resolve(`generated/${className}.ts`)).href))[className] as Class;
}

// The lexer class is only the source of its table, so it keeps the stock templates.
runAntlr("node_modules/antlr-ng/dist/cli/runner.js", `${name}Lexer`);
runAntlr("grammar/tools/lean-antlr.js", `${name}Parser`, "--generate-visitor", "--lib", folder);
const [parserFile, visitorFile] = [`generated/${name}Parser.ts`, `generated/${name}ParserVisitor.ts`];
const { parser, visitor, ruleNames } = tighten(readFileSync(parserFile, "utf8"), readFileSync(visitorFile, "utf8"));
writeFileSync(parserFile, parser);
writeFileSync(visitorFile, visitor);

const lexerTable = buildLexerTable(await load(`${name}Lexer`));
const { tokenNames } = lexerTable;
const { table, open } = buildPredictionTable(await load(`${name}Parser`), tokenNames.length);

const openFile = join(folder, "open-decisions.txt");
const allowed = readFileSync(openFile, "utf8").match(/^\w+/gm) ?? ([] as string[]);
const unlisted = open.filter(({ rule }) => !allowed.includes(rule));
if (unlisted.length > 0) {
  fail([
    ...unlisted.map(
      ({ rule, variant, example }) =>
        `${rule} (${variant}): lookahead does not settle a choice after ${example.map((type) => tokenNames[type]).join(" ")}`,
    ),
    `Factor these rules, or list them in ${openFile} to accept slow prediction there.`,
  ]);
}

const union = (type: string, members: readonly string[]): string =>
  `export type ${type} =\n${members.map((member) => `  | "${member}"`).join("\n")};\n`;

writeFileSync(`generated/${name}ParserTokens.ts`, union("TokenName", tokenNames));
writeFileSync(`generated/${name}ParserRules.ts`, union("RuleName", ruleNames));
writeFileSync(
  `generated/${name}Tables.ts`,
  `import type { LexerTable } from "../src/syntax/table-lexer.js";
import type { PredictionTable } from "../src/syntax/table-parser.js";
import type { TokenName } from "./${name}ParserTokens.js";

export const lexerTable: LexerTable<TokenName> = ${JSON.stringify(lexerTable)};

export const predictionTable: PredictionTable = ${JSON.stringify(table)};
`,
);
