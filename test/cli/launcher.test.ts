import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, folderWith } from "./run-cli.js";

const TREE = "(TOK_SWITCHDATABASE a)\n";

function installation() {
  const folder = folderWith({});
  cpSync(dirname(CLI), folder, { recursive: true });
  const files = (suffix: string) =>
    readdirSync(folder).flatMap((name) => (name.endsWith(suffix) ? [join(folder, name)] : []));
  const run = (...flags: string[]) => {
    const args = [...flags, join(folder, "main.js"), "-e", "USE a", "--format", "sexp"];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
    expect([status, stderr]).toEqual([0, ""]);
    return stdout;
  };
  return { files, run, programCache: join(folder, "program.js.cache") };
}

test("a cache that a long run makes serves a short one", () => {
  const { files, run, programCache } = installation();
  for (const file of files(".cache")) rmSync(file);
  const cwd = folderWith({ "long.sql": `-- ${"long ".repeat(1_100_000)}\nUSE a;` });
  const main = join(dirname(programCache), "main.js");
  expect(spawnSync(process.execPath, [main, "lint", "long.sql"], { cwd }).status).toBe(0);
  const made = readFileSync(programCache);
  expect(run()).toBe(TREE);
  expect(readFileSync(programCache).equals(made)).toBe(true);
});

test("a missing cache is made again", () => {
  const { files, run, programCache } = installation();
  for (const file of files(".cache")) rmSync(file);
  expect(run()).toBe(TREE);
  const made = readFileSync(programCache);
  expect(run()).toBe(TREE);
  expect(readFileSync(programCache).equals(made)).toBe(true);
  expect(files(".tmp")).toEqual([]);
});

test.each<[string, (bytes: Buffer) => Buffer]>([
  ["overwritten", (bytes) => bytes.fill(0xff, bytes.length >> 1, (bytes.length >> 1) + 200)],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ["empty", () => Buffer.alloc(0)],
  ["from another Node", (bytes) => bytes.fill("9", 1, 3)],
])("a cache that is %s is replaced", (_, damage) => {
  const { files, run, programCache } = installation();
  for (const file of files(".cache")) writeFileSync(file, damage(readFileSync(file)));
  const damaged = readFileSync(programCache);
  expect(run()).toBe(TREE);
  expect(readFileSync(programCache).equals(damaged)).toBe(false);
});

test("a chunk that was edited to the same length runs as edited", () => {
  const { files, run } = installation();
  for (const file of files(".js"))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("TOK_SWITCHDATABASE", "TOK_SWITCHDATABASX"));
  expect(run()).toBe("(TOK_SWITCHDATABASX a)\n");
});

test("V8's flags change nothing", () => {
  expect(installation().run("--no-lazy")).toBe(TREE);
});

test("the chunks run in strict mode, as their sources do", () => {
  const chunks = installation().files(".js");
  for (const file of chunks.filter((name) => !name.endsWith("main.js")))
    expect(readFileSync(file, "utf8").slice(0, 100)).toContain('{"use strict";');
});
