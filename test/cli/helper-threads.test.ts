import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { expect, test } from "vitest";

test.runIf(process.platform === "linux" && availableParallelism() <= 4)("only the other threads give way", () => {
  const script = `
    import { readdirSync } from "node:fs";
    import { getPriority } from "node:os";
    import { favourMainThread } from "./src/cli/helper-threads.ts";
    const others = readdirSync("/proc/self/task").map(Number).filter((thread) => thread !== process.pid);
    const before = getPriority();
    favourMainThread();
    console.log(JSON.stringify({ before, main: getPriority(), others: others.map((thread) => getPriority(thread)) }));`;
  const args = ["--import", "tsx", "--input-type=module", "-e", script];
  const { before, main, others } = JSON.parse(spawnSync(process.execPath, args, { encoding: "utf8" }).stdout);
  expect(main).toBe(before);
  expect(new Set(others)).toEqual(new Set([Math.min(before + 6, 19)]));
});
