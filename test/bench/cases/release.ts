// Whole processes beside the last release, which `make bench` builds from git.
import { JOBS } from "../generated-jobs.js";
import { record } from "../headlines.js";
import { besideEmptyProcess, CLI, figure, printTable, runMeasured, scratch } from "../measure.js";
import { RELEASE } from "../peers.js";

const jobs = Array.from({ length: 5000 }, (_, n) => [`jobs/${String(n).padStart(4, "0")}.sql`, JOBS.hive(n)]);
const folder = scratch({ "one.sql": JOBS.hive(0) + JOBS.hive(1), ...Object.fromEntries(jobs) });
const releaseCli = `${RELEASE}/dist/cli/main.js`;

// A first run may have to compile the code that later ones load.
for (const cli of [CLI, releaseCli]) runMeasured(cli, ["one.sql"], folder);

printTable(
  "Commands on 5,000 generated jobs, the median of three alternating runs",
  ["Command", "s", "Peak MB", "The release, s", "Peak MB", "Quicker by"],
  (["lineage", "lint", "explain", "run"] as const).map((command) => {
    const passes = [0, 1, 2].map(() => [CLI, releaseCli].map((cli) => runMeasured(cli, [command, "jobs"], folder)));
    const [now, then] = [0, 1].map((side) => passes.map((pass) => pass[side]).sort((a, b) => a.ms - b.ms)[1]);
    return [
      `\`${command}\``,
      now.ms / 1000,
      now.peakMb,
      then.ms / 1000,
      then.peakMb,
      record(command, then.ms / now.ms),
    ];
  }),
);

/** Inside a package, its own name leads to the entry that Node would pick for a user. */
const library = (call: string) =>
  [".", RELEASE].map(
    (root) =>
      besideEmptyProcess(["--input-type=module", "-e", `import * as hiveql from "hiveql-ast"; ${call}`], root).ratio,
  );
const times = (ratio: number) => `${figure(ratio)}x`;
const command = [CLI, releaseCli].map((cli) => besideEmptyProcess([cli, "one.sql"], folder).ratio);
const imported = library("");
printTable(
  "Start-up, beside `node -e 0`",
  ["Work", "Now", "The release"],
  [
    ["`hiveql-ast one.sql`", record("startUp", command[0]), times(command[1])],
    ["Import", record("import", imported[0]), times(imported[1])],
    ["Import and `parse`", ...library(`hiveql.parse("SELECT a FROM t")`).map(times)],
    ["Import and `lint`", ...library(`hiveql.lint("SELECT a FROM t")`).map(times)],
  ],
);
