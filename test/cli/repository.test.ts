import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, folderWith, runCli } from "./run-cli.js";

const FIXABLE = "SELECT time FROM t; OUTSIDE_TEXT";
const FIX = ["lint", "--fix", "--hive-version", "2"];

/** A repository beside a folder that is not part of it. */
function layout(files: Record<string, string>, links: Record<string, string> = {}) {
  const inside = Object.entries({ "ok.sql": "USE a", ...files }).map(([name, text]) => [`repo/${name}`, text]);
  const top = folderWith({ "other/keys.sql": FIXABLE, ...Object.fromEntries(inside) });
  const cwd = join(top, "repo");
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name));
  const run = (...args: string[]) => {
    const { status, stdout, stderr } = runCli(args, { cwd });
    return { status, printed: stdout + stderr };
  };
  const expectRefusal = (...args: string[]) => {
    const { status, printed } = run(...args);
    expect(status).not.toBe(0);
    expect(printed).toContain("outside the repository");
    expect(printed).not.toContain("OUTSIDE_TEXT");
    expect(readdirSync(join(top, "other"))).toEqual(["keys.sql"]);
    expect(readFileSync(join(top, "other/keys.sql"), "utf8")).toBe(FIXABLE);
  };
  return { top, cwd, run, expectRefusal };
}

describe("nothing outside is read", () => {
  test.each<[string, Record<string, string>, Record<string, string>?]>([
    ["source", { "a.sql": "source ../other/keys.sql;" }],
    ["source of a link", { "a.sql": "source x.inc;" }, { "x.inc": "../other/keys.sql" }],
    ["git's own files", { "a.sql": "source .git/config;", ".git/config": "OUTSIDE_TEXT" }],
    ["IMPORT", { "a.pig": "IMPORT '../other/keys.sql';" }],
    ["RUN", { "a.pig": "RUN ../other/keys.sql" }],
    ["a linked file", {}, { "x.sql": "../other/keys.sql" }],
    ["a linked folder", {}, { x: "../other" }],
    ["a linked configuration", {}, { "hiveql.config.json": "../other/keys.sql" }],
    ["schema", { "hiveql.config.json": '{"schema": ["../other"]}' }],
    ["a glob in schema", { "hiveql.config.json": '{"schema": ["../oth*/*.sql"]}' }],
    ["init", { "hiveql.config.json": '{"init": ["../other/keys.sql"]}' }],
    ["baseline", { "hiveql.config.json": '{"baseline": "../other/keys.sql"}' }],
  ])("through %s", (_, files, links) => layout(files, links).expectRefusal("lint", "."));

  test("through an absolute path", () => {
    const { top, cwd, expectRefusal } = layout({});
    writeFileSync(join(cwd, "a.sql"), `source ${top}/other/keys.sql;`);
    expectRefusal("lint", "a.sql");
  });

  test("through a committed link that a hook or the shell names", () => {
    layout({ ".git/HEAD": "" }, { "x.sql": "../other/keys.sql" }).expectRefusal("lint", "x.sql");
  });

  test("unless the user types or allows it", () => {
    const { run } = layout({ "a.sql": "source ../other/keys.sql;" });
    expect(run("lint", "../other/keys.sql").printed).toContain("OUTSIDE_TEXT");
    expect(run("lint", ".", "--allow-path", "../other").printed).toContain("OUTSIDE_TEXT");
  });

  test("and the whole work tree is inside", () => {
    const { run } = layout({ ".git/HEAD": "", "jobs/a.sql": "source ../ok.sql;" });
    expect(run("lint", "jobs").status).toBe(0);
  });
});

describe("nothing outside is written", () => {
  test("by --fix", () => {
    const { expectRefusal } = layout({ ".git/HEAD": "" }, { "x.sql": "../other/keys.sql", x: "../other" });
    for (const path of [".", "x.sql", "*.sql", "x/keys.sql"]) expectRefusal(...FIX, path);
  });

  test("by a baseline", () => {
    const { expectRefusal } = layout({ "hiveql.config.json": '{"baseline": "../other/b.json"}' }, { x: "../other" });
    expectRefusal("lint", "ok.sql", "--update-baseline");
    expectRefusal("lint", "ok.sql", "--update-baseline", "--baseline", "x/b.json");
  });

  test("by -o onto a link", () => {
    const { expectRefusal, run } = layout({}, { "g.json": "../other/keys.sql", x: "../other" });
    expectRefusal("ok.sql", "-o", "g.json");
    expectRefusal("ok.sql", "-o", "x/new.json");
    expect(run("ok.sql", "-o", "../typed.txt").status).toBe(0);
  });
});

test("--fix does not break a hard link", () => {
  const { cwd, run } = layout({ "a.sql": "SELECT time FROM t" });
  linkSync(join(cwd, "a.sql"), join(cwd, "b.txt"));
  expect(run(...FIX, "a.sql")).toEqual({ status: 2, printed: expect.stringContaining("hard links") });
  expect(readFileSync(join(cwd, "a.sql"), "utf8")).toBe("SELECT time FROM t");
});

test.each(["SIGINT", "SIGTERM"] as const)("%s leaves no draft of -o", async (signal) => {
  const cwd = folderWith({ "a.sql": `SELECT );\n${"SELECT a, b FROM t;\n".repeat(300_000)}` });
  const child = spawn(process.execPath, [CLI, "a.sql", "-o", "out.txt"], { cwd });
  child.stderr.once("data", () => child.kill(signal));
  expect([(await once(child, "close"))[1], readdirSync(cwd)]).toEqual([signal, ["a.sql"]]);
});

test("a closed pipe does not hide a later error", async () => {
  const cwd = folderWith({ "big.sql": "SELECT a FROM t WHERE a = NULL;\n".repeat(3000), "bad.sql": "SELECT )" });
  const child = spawn(process.execPath, [CLI, "lint", "big.sql", "bad.sql"], { cwd });
  child.stdout.once("data", () => child.stdout.destroy());
  expect((await once(child, "close"))[0]).toBe(1);
});

describe("a script cannot steer a terminal", () => {
  const script = { "a.sql": "SELECT '\x1b[35mX\x9b' AS c; SELECT )" };

  test("through messages", () => {
    const cwd = folderWith({ ...script, "b/a.sql": "", "b/hiveql.config.json": '{"\\u001b[35m": 1}' });
    expect(runCli(["a.sql", "--trace"], { cwd }).stderr).not.toContain("\x1b");
    expect(runCli(["b"], { cwd }).stderr).not.toContain("\x1b");
  });

  const hasScript = spawnSync("script", ["--version"]).status === 0;
  test.runIf(hasScript).each(["parse", "run --format tsv", "run --format csv"])("through %s", (command) => {
    const { stdout } = spawnSync("script", ["-qc", `'${process.execPath}' '${CLI}' ${command} a.sql`, "/dev/null"], {
      cwd: folderWith(script),
      env: { ...process.env, TERM: "xterm", NO_COLOR: "" },
      encoding: "utf8",
    });
    expect(stdout).toContain("\\u001b[35mX\\u009b");
    expect(stdout).toContain("\x1b[31merror");
  });
});

test("a folder that is reached through a link and `..` does not vouch for the files of its namesake", () => {
  const files = { "sub/in/a.sql": "USE a", "sub/d/x.sql": "USE a", "d/a.sql": "USE a" };
  layout(files, { l: "sub/in", "d/x.sql": "../../other/keys.sql" }).expectRefusal("lint", "l/../d");
});
