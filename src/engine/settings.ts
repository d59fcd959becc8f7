// The settings that change what a statement means. Every read of one goes through this file.
import type { Problem } from "../base/diagnostic.js";
import type { Options } from "../base/options.js";
import { type EngineOptions, engineOf } from "./profiles.js";

export type SettingType = "boolean" | "number" | "text";

/** A stock value. `null` stands where the version has no such key, or leaves it unset. */
type Stock = string | null;

export interface Setting {
  readonly type: SettingType;
  /** In Hive 1, 2, 3 and 4. */
  readonly hive: readonly [Stock, Stock, Stock, Stock];
  /** How Spark behaves, if not as Hive 4 does. */
  readonly spark?: string;
}

type Value = boolean | number | string | null;

/** Takes one value for every Hive, or one for each. */
function setting(type: SettingType, hive: Value | readonly [Value, Value, Value, Value], spark?: Value): Setting {
  const stock = (index: number): Stock => (Array.isArray(hive) ? (hive[index] as Value) : hive)?.toString() ?? null;
  return Object.freeze({
    type,
    hive: Object.freeze([stock(0), stock(1), stock(2), stock(3)] as const),
    spark: spark?.toString(),
  });
}

export const SETTINGS = Object.freeze({
  // Reading a script
  "hive.variable.substitute": setting("boolean", true),
  "spark.sql.variable.substitute": setting("boolean", null, true),
  "hive.conf.restricted.list": setting("text", null),
  "hive.conf.validation": setting("boolean", true),
  "hive.support.quoted.identifiers": setting("text", "column"),
  "hive.support.sql11.reserved.keywords": setting("boolean", [true, null, null, null]),

  // Queries
  "hive.autogen.columnalias.prefix.includefuncname": setting("boolean", false),
  "hive.autogen.columnalias.prefix.label": setting("text", "_c"),
  "spark.sql.ansi.enabled": setting("boolean", null, true),
  "spark.sql.storeAssignmentPolicy": setting("text", null, "ANSI"),
  "spark.sql.legacy.interval.enabled": setting("boolean", null, false),
  "hive.cbo.enable": setting("boolean", true),
  "hive.cbo.fallback.strategy": setting("text", [null, null, null, "never"]),
  "hive.default.nulls.last": setting("boolean", [null, null, null, true], false),
  "hive.groupby.orderby.position.alias": setting("boolean", false),
  "hive.groupby.position.alias": setting("boolean", [null, false, false, false], true),
  "hive.groupby.skewindata": setting("boolean", false),
  "hive.new.job.grouping.set.cardinality": setting("number", 30),
  "hive.orderby.position.alias": setting("boolean", [null, true, true, true]),

  // Strict mode
  "hive.mapred.mode": setting("text", ["nonstrict", null, null, null]),
  "hive.strict.checks.cartesian.product": setting("boolean", [null, true, false, false]),
  "hive.strict.checks.large.query": setting("boolean", [null, false, null, null]),
  "hive.strict.checks.no.partition.filter": setting("boolean", [null, null, false, false]),
  "hive.remove.orderby.in.subquery": setting("boolean", [null, null, true, true]),
  "hive.strict.checks.offset.no.orderby": setting("boolean", [null, null, null, false]),
  "hive.strict.checks.orderby.no.limit": setting("boolean", [null, null, false, false]),
  "hive.strict.checks.type.safety": setting("boolean", [null, true, true, true], false),
  "hive.strict.timestamp.conversion": setting("boolean", [null, null, null, true], false),

  // Writes
  "hive.exec.dynamic.partition": setting("boolean", true),
  "hive.exec.dynamic.partition.mode": setting("text", ["strict", "strict", "strict", "nonstrict"]),
  "spark.sql.sources.partitionOverwriteMode": setting("text", null, "static"),
  "hive.insert.into.external.tables": setting("boolean", true),
  "hive.typecheck.on.insert": setting("boolean", true),

  // DDL
  "hive.archive.enabled": setting("boolean", false),
  "hive.concatenate.external.table": setting("boolean", [null, null, null, false]),
  "hive.create.as.acid": setting("boolean", [null, null, null, false]),
  "hive.create.as.insert.only": setting("boolean", [null, null, false, false]),
  "metastore.create.as.acid": setting("boolean", null),
  "hive.ctas.external.tables": setting("boolean", [null, null, null, true]),
  "hive.default.fileformat": setting("text", "textfile"),
  "hive.default.fileformat.managed": setting("text", "none"),
  "hive.exec.drop.ignorenonexistent": setting("boolean", true, false),
  "hive.metastore.disallow.incompatible.col.type.changes": setting("boolean", [false, true, true, true]),

  // Values
  "hive.datetime.formatter": setting("text", [null, null, null, "datetime"]),
  "hive.datetime.formatter.resolver.style": setting("text", [null, null, null, "smart"]),
  "hive.int.timestamp.conversion.in.seconds": setting("boolean", false),
  "hive.local.time.zone": setting("text", [null, null, "local", "local"]),
  "hive.optimize.distinct.rewrite": setting("boolean", true),
  "hive.test.currenttimestamp": setting("text", null),

  // Planning
  "hive.auto.convert.join": setting("boolean", true),
  "hive.auto.convert.join.noconditionaltask.size": setting("number", 10_000_000),
  "hive.map.aggr": setting("boolean", true),
  "hive.map.aggr.hash.min.reduction": setting("number", [0.5, 0.5, 0.5, 0.99]),
  "spark.sql.cbo.joinReorder.card.weight": setting("number", 0.7),
});

export type SettingKey = keyof typeof SETTINGS;

const BY_KEY = new Map(Object.entries(SETTINGS));

/** An engine, and the settings that SET or the caller gave it. A statement's `Options` are such. */
export type Configuration = EngineOptions & Pick<Options, "conf">;

/** The `conf` of every statement that has none, so that nothing need be looked up in it. It inherits no keys. */
export const NO_SETTINGS: Readonly<Record<string, string>> = Object.freeze(Object.create(null));

/** The value that SET or the caller gave, as written. Without one, the cluster's may differ from the stock one. */
export function givenSetting({ conf }: Configuration, key: SettingKey): string | undefined {
  return conf === NO_SETTINGS ? undefined : conf?.[key]?.trim();
}

export function stockSetting(options: EngineOptions, key: SettingKey): string | undefined {
  const { hive, spark } = BY_KEY.get(key)!;
  const { hiveVersion } = engineOf(options);
  return (hiveVersion ? hive[hiveVersion - 1] : (spark ?? hive[3])) ?? undefined;
}

/** The given value in lower case, else the stock one. */
export function settingOf(options: Configuration, key: SettingKey): string | undefined {
  return givenSetting(options, key)?.toLowerCase() ?? stockSetting(options, key);
}

/** Like Hive, takes the stock value in place of one that is neither `true` nor `false`. */
export function isOn(options: Configuration, key: SettingKey): boolean {
  const value = givenSetting(options, key)?.toLowerCase();
  return value === "true" || (value !== "false" && stockSetting(options, key) === "true");
}

/** Takes the stock value in place of one that is negative or no number. */
export function numberSetting(options: Configuration, key: SettingKey): number {
  const value = Number.parseFloat(settingOf(options, key) ?? "");
  return value >= 0 ? value : Number(stockSetting(options, key));
}

/**
 * For an error that the engine gives only under these settings. Unless SET or the caller gave one of them, the cluster
 * may have changed it, so the error becomes a warning.
 */
export function refusedByDefault(
  error: Problem,
  options: Configuration,
  key: SettingKey,
  ...others: SettingKey[]
): Problem {
  if ([key, ...others].some((one) => givenSetting(options, one) !== undefined)) return error;
  const stock = stockSetting(options, key);
  const message = `${error.message}, unless the cluster changes ${key}${stock === undefined ? "" : ` from ${stock}`}`;
  return { ...error, code: "refused-by-default", severity: "warning", message };
}
