import { readdirSync } from "node:fs";
import { availableParallelism, getPriority, setPriority } from "node:os";

/** Node gives V8 this many threads to compile and collect garbage on, however few cores there are. */
const HELPER_THREADS = 4;
/** With it, they together weigh as much as the main thread. With more, a busy machine would starve them. */
const NICENESS = 6;
const NICEST = 19;

/** Keeps V8's helpers from pushing the main thread off its core. Only Linux has a priority for each thread. */
export function favourMainThread(): void {
  if (process.platform !== "linux" || availableParallelism() > HELPER_THREADS) return;
  try {
    const priority = Math.min(getPriority() + NICENESS, NICEST);
    const others = readdirSync("/proc/self/task").filter((thread) => Number(thread) !== process.pid);
    for (const thread of others) setPriority(Number(thread), priority);
  } catch {
    // A sandbox may allow neither, and the run is then only slower.
  }
}
