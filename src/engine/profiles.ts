import type { Options } from "../base/options.js";
import type { Engine } from "./engine.js";
import { HIVE } from "./hive.js";
import { sparkWith } from "./spark.js";

export type EngineOptions = Pick<Options, "dialect" | "hiveVersion" | "conf">;

const NEWEST = HIVE[4];

/** Without a version, Hive 4 is asked first. A Pig script meets SQL only in Hive's catalog. */
export function engineOf({ dialect, hiveVersion = 4, conf }: EngineOptions): Engine {
  if (dialect === "spark") return sparkWith(conf);
  // A version that does not exist is reported as `invalid-option`, once for each statement.
  return hiveVersion === 4 ? NEWEST : (HIVE[hiveVersion] ?? NEWEST);
}
