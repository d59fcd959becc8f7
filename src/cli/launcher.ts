#!/usr/bin/env node
// The program that `hiveql-ast` starts. Compiling the rest would take longer than running it on a small file, so V8's code
// for each chunk is kept beside it. The build makes that code, and the first run under another Node makes it again.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { readCode, saveCode } from "./code-cache.js";
import { IS_NODE_20, resetOptimizerPace } from "./optimizer-pace.js";

// A run is over in seconds, and V8 spends much of them optimizing. With less of that work, optimized code arrives sooner.
// Cached code is tied to V8's flags, so this comes before any chunk.
setFlagsFromString("--max-inlined-bytecode-size-cumulative=250");
if (IS_NODE_20) {
  const passes = ["loop-peeling", "store-elimination", "move-optimization", "jt"];
  setFlagsFromString(passes.map((pass) => `--no-turbo-${pass}`).join(" "));
  setFlagsFromString("--no-allocation-site-pretenuring --semi-space-growth-factor=8");
}

/** V8 compiles a function when it is first called, so the build runs every command and adds to the code each time. */
const isBuild = Boolean(process.env.HIVEQL_AST_BUILD_CACHE);
/** Such a run calls too few functions for its code to be worth keeping. */
const onlyAsks = process.argv.some((argument) => /^(?:help|--help|-h|--version|-V)$/.test(argument));

const chunks = new Map<string, { exports: object }>();
const saves: (() => void)[] = [];

function compile(filename: string): Script {
  const cache = `${filename}.cache`;
  const source = readFileSync(filename);
  const cachedData = readCode(cache, source);
  resetOptimizerPace();
  const script = new Script(source.toString(), { filename, cachedData });
  if (isBuild || !cachedData || script.cachedDataRejected) {
    saves.push(() => saveCode(cache, source, () => script.createCachedData()));
  }
  return script;
}

function load(name: string): unknown {
  if (!name.startsWith("./")) return process.getBuiltinModule(name);
  let chunk = chunks.get(name);
  if (!chunk) {
    chunk = { exports: {} };
    chunks.set(name, chunk);
    const filename = join(__dirname, name);
    compile(filename).runInThisContext()(chunk, load, __dirname, filename);
  }
  return chunk.exports;
}

function saveAll(): void {
  resetOptimizerPace();
  for (const save of saves) save();
}

if (!onlyAsks) process.on("exit", saveAll);

load("./program.js");
