import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { ConfigData, Settings } from "./config-schema.js";
import { readJson } from "./io/read-text.js";
import { Repository } from "./io/repository.js";

export const CONFIG_NAME = "hiveql.config.json";

/** Later settings win. Maps, such as variables, are merged key by key. */
export function mergeSettings(earlier: Settings, later: Settings): Settings {
  const merged: Record<string, unknown> = { ...earlier };
  for (const key of Object.keys(later)) {
    const value = later[key as keyof Settings];
    if (value !== undefined) merged[key] = typeof value === "object" ? { ...(merged[key] as object), ...value } : value;
  }
  return merged;
}

type Matcher = (path: string) => boolean;

/** As in .gitignore, a pattern covers all that is inside a folder it matches, and a bare name matches at any depth. */
async function matcherOf(patterns: readonly string[] = []): Promise<Matcher> {
  if (patterns.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const globs = patterns.flatMap((pattern) => {
    const glob = pattern.replace(/\/$/, "");
    const anchored = glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`;
    return [anchored, `${anchored}/**`];
  });
  return picomatch(globs, { dot: true, nonegate: true });
}

/** One hiveql.config.json. Its paths and globs are relative to its folder. */
export class Config {
  static readonly EMPTY = new Config({}, ".", () => false, []);

  private constructor(
    readonly data: ConfigData,
    private readonly folder: string,
    private readonly isIgnored: Matcher,
    private readonly overrides: readonly { matches: Matcher; settings: Settings }[],
  ) {}

  static async load(file: string): Promise<Config> {
    const { configSchema, validate } = await import("./config-schema.js");
    const data = validate(configSchema, readJson(file), file);
    const overrides = (data.overrides ?? []).map(async ({ files, ...settings }) => ({
      matches: await matcherOf(files),
      settings,
    }));
    return new Config(data, dirname(file), await matcherOf(data.ignore), await Promise.all(overrides));
  }

  /** What the file's paths must stay inside. */
  get repository(): Repository {
    return Repository.ofFolder(this.folder);
  }

  /** A path written in the file, as seen from the working folder. */
  resolve(path: string): string {
    return isAbsolute(path) ? path : join(this.folder, path);
  }

  ignores(file: string): boolean {
    return this.data.ignore !== undefined && this.isIgnored(this.relative(file));
  }

  /** The top-level settings with every override that matches the file. */
  settings(file: string | undefined): Settings {
    if (file === undefined || this.overrides.length === 0) return this.data;
    const path = this.relative(file);
    return this.overrides.reduce<Settings>(
      (merged, { matches, settings }) => (matches(path) ? mergeSettings(merged, settings) : merged),
      this.data,
    );
  }

  private relative(file: string): string {
    return relative(this.folder, file).replaceAll(sep, "/");
  }
}

/** Finds the configuration for a folder: the one that `--config` names, or else the nearest at or above it. */
export class ConfigFinder {
  private readonly byFolder = new Map<string, Promise<Config>>();
  private named: Promise<Config> | undefined;

  constructor(private readonly flag: string | false | undefined) {}

  async find(folder: string): Promise<Config> {
    if (this.flag === undefined) return this.nearest(resolve(folder));
    return this.flag === false ? Config.EMPTY : (this.named ??= Config.load(this.flag));
  }

  private nearest(folder: string): Promise<Config> {
    let config = this.byFolder.get(folder);
    if (!config) {
      const file = join(folder, CONFIG_NAME);
      if (existsSync(file)) config = Config.load(Repository.ofFolder(folder).confine(relative(".", file)));
      else config = dirname(folder) === folder ? Promise.resolve(Config.EMPTY) : this.nearest(dirname(folder));
      this.byFolder.set(folder, config);
    }
    return config;
  }
}
