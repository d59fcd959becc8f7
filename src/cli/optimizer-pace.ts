// A long run gains 7% if V8 optimizes functions sooner, and a short one loses as much.
import { setFlagsFromString } from "node:v8";

/** V8 prints an error for a flag that it has dropped, so flags that were measured on Node 20 are set only there. */
export const IS_NODE_20 = process.versions.v8.startsWith("11.");

/** Characters of input. */
const LONG_RUN = 5_000_000;

/** Call it once the command has loaded its code. */
export function paceOptimizerFor(characters: number): void {
  if (IS_NODE_20 && characters >= LONG_RUN)
    setFlagsFromString("--ticks-before-optimization=1 --bytecode-size-allowance-per-tick=1000");
}

/** Cached code is tied to V8's flags, so it is read and written only at the stock pace. */
export function resetOptimizerPace(): void {
  if (IS_NODE_20) setFlagsFromString("--ticks-before-optimization=3 --bytecode-size-allowance-per-tick=150");
}
