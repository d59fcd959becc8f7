// Builds dist/cli: CommonJS chunks that src/cli/launcher.ts loads, which starts faster than ES modules, and V8's code for each.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { build, type Plugin } from "esbuild";
import { buildChunks } from "./chunks.js";
import { buildPage } from "./page.js";
import { cliParsers } from "./parsers.js";

const FOLDER = "dist/cli";

/** V8 compiles a function when it is first called, so each command is run once. */
const WARM_UP_RUNS = [
  ["examples/warehouse"],
  ["analyze", "examples/warehouse"],
  ["explain", "examples/warehouse", "examples/pig"],
  ["lineage", "examples/warehouse", "examples/pig"],
  ["lint", "examples/warehouse", "examples/lint"],
  ["lint", "examples/repository"],
  // Real scripts have mistakes, and statements that only an older Hive takes.
  ["lint", "-e", "SELECT a, FROM t; SELECT date FROM t; SELECT b FROM (SELECT 1 a) t; SELCT 1; SELECT (1"],
  ["format", "examples/warehouse"],
  ["run", "-e", "SELECT a, count(*) FROM (SELECT explode(array(1, 2)) a) t WHERE a > 0 GROUP BY a ORDER BY a"],
];

/** Commander loads child_process, which is slow to load, for a feature that we do not use. */
const withoutChildProcess: Plugin = {
  name: "without-child-process",
  setup(build) {
    build.onResolve({ filter: /^node:child_process$/ }, ({ path }) => ({ path, namespace: "unused" }));
    build.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {}" }));
  },
};

/** Returns the input files. */
export async function buildCli(): Promise<string[]> {
  const { chunks, inputs } = await buildChunks({
    plugins: [withoutChildProcess, cliParsers],
    entryPoints: { program: "src/cli/main.ts" },
    platform: "node",
    outdir: FOLDER,
    define: { "import.meta.dirname": "__dirname", "import.meta.url": "__filename" },
  });
  mkdirSync(FOLDER, { recursive: true });
  for (const { path, code } of chunks)
    writeFileSync(path, `(function (module, require, __dirname, __filename) {${code}})`);
  await build({
    entryPoints: ["src/cli/launcher.ts"],
    outfile: `${FOLDER}/main.js`,
    format: "cjs",
    bundle: true,
    platform: "node",
  });
  writeFileSync(`${FOLDER}/package.json`, '{ "type": "commonjs" }\n');
  writeFileSync(`${FOLDER}/lineage.html`, await buildPage());

  // V8 refuses code that was compiled under other flags.
  const env = { ...process.env, NODE_OPTIONS: undefined, HIVEQL_AST_BUILD_CACHE: "1" };
  for (const args of WARM_UP_RUNS) {
    const { status, stderr } = spawnSync(process.execPath, [`${FOLDER}/main.js`, ...args], {
      env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    if (status !== 0 && status !== 1) throw new Error(`hiveql-ast ${args.join(" ")} failed:\n${stderr}`);
  }
  return [...inputs];
}
