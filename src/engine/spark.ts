import { type Clause, type Engine, frozen } from "./engine.js";
import { featuresOf } from "./features.js";
import { typeRulesOf } from "./types.js";
import { valueRulesOf } from "./values.js";

const EVERY_CLAUSE: readonly Clause[] = [
  "SELECT",
  "WHERE",
  "ON",
  "GROUP BY",
  "HAVING",
  "QUALIFY",
  "ORDER BY",
  "LATERAL VIEW",
  "VALUES",
  "an aggregate",
];

const SPARK_TYPES = Object.assign(typeRulesOf(4), { branchesNarrowLiterals: false, nullFillsComplex: true });

function stockSpark(): Engine {
  return {
    name: "Spark",
    dialect: "spark",
    hiveVersion: undefined,
    variant: "spark",
    has: featuresOf(4),
    types: SPARK_TYPES,
    values: valueRulesOf(4),
    numberedErrors: false,
    modelsValues: false,
    groupByAlias: true,
    lateralColumnAliases: true,
    longQualifiers: true,
    usingMergesColumns: true,
    starHidesNamesakes: false,
    dottedTableNames: true,
    repeatedAliases: true,
    pathsAsTables: true,
    namesItemsByText: true,
    mapKeysAsFields: true,
    ctesSeeAll: false,
    looseTimeLiterals: true,
    rawStrings: true,
    keepsTrailingZeros: true,
    groupingType: { kind: "tinyint" },
    lateralViewsInJoins: true,
    starsInAggregates: true,
    havingWithoutGroupBy: true,
    havingAggregates: true,
    distributeByUnselected: true,
    tableFunctionInCompany: true,
    restrictedWindows: false,
    subqueryClauses: EVERY_CLAUSE,
    correlatedClauses: EVERY_CLAUSE,
    restrictedSubqueries: false,
    loosePartitionSpecs: true,
    restrictedMerge: false,
    changesNeedTransactions: false,
    literalsFollowColumns: false,
    comparesBigintTextAsDouble: false,
    complexMapKeys: true,
    stackConverts: false,
    steadyUnixTimestamp: true,
    strictMode: false,
    regexColumns: false,
    sessionViews: true,
    renameKeepsDatabase: true,
    sqlFunctions: true,
    sessionVariables: true,
    tableFormatSyntax: true,
    temporaryTables: false,
    ansi: true,
    caseSensitive: false,
    groupsByConstants: false,
    ordersByConstants: false,
    doubleQuotedNames: false,
    regexSelectItems: false,
    safeStores: true,
    strictDatePatterns: true,
    repeatsAreOneColumn: true,
    bareFunctions: ["current_user", "session_user", "user", "current_time"],
    timeWindows: true,
    hiveVirtualColumns: false,
    samplesNeedBuckets: false,
    booleanConditions: true,
    orderedWindows: true,
    unorderedMaps: true,
    checksEveryClause: true,
    looseGroupingSets: true,
    commutativeKeys: true,
    sortByPositions: true,
    repeatedTargets: true,
    keepsSpelling: true,

    optionalReservedWords: false,
    olderSyntax: false,
  };
}

/** A spread of so many fields would make a slow dictionary of them. */
function changed(...changes: Partial<Engine>[]): Engine {
  return frozen(Object.assign(stockSpark(), ...changes));
}

export const SPARK = changed();

/** The settings that change what a statement means: each with the value that does so, and what it changes. */
const SWITCHES: readonly (readonly [key: string, value: string, change: Partial<Engine>])[] = [
  ["spark.sql.ansi.doubleQuotedIdentifiers", "true", { doubleQuotedNames: true }],
  ["spark.sql.ansi.enabled", "false", { ansi: false, doubleQuotedNames: false }],
  ["spark.sql.caseSensitive", "true", { caseSensitive: true }],
  ["spark.sql.parser.quotedRegexColumnNames", "true", { regexSelectItems: true }],
  ["spark.sql.groupByOrdinal", "false", { groupsByConstants: true }],
  ["spark.sql.orderByOrdinal", "false", { ordersByConstants: true }],
  ["spark.sql.groupByAliases", "false", { groupByAlias: false }],
  ["spark.sql.storeAssignmentPolicy", "legacy", { safeStores: false }],
  ["spark.sql.legacy.timeParserPolicy", "legacy", { strictDatePatterns: false }],
  ["spark.sql.legacy.parser.havingWithoutGroupByAsWhere", "true", { havingAggregates: false }],
];

/** By the switches that are set, one bit each. */
const profiles = new Map([[0, SPARK]]);

type Conf = Readonly<Record<string, string>>;

/** A statement asks many times, with one snapshot of its settings. */
let recent: { readonly conf: Conf; readonly profile: Engine } | undefined;

/** Spark under the given settings. */
export function sparkWith(conf: Conf | undefined): Engine {
  if (!conf) return SPARK;
  if (conf === recent?.conf) return recent.profile;
  const profile = profileOf(conf);
  if (Object.isFrozen(conf)) recent = { conf, profile };
  return profile;
}

function profileOf(conf: Conf): Engine {
  let bits = 0;
  SWITCHES.forEach(([key, value], index) => {
    if (conf[key] !== undefined && String(conf[key]).trim().toLowerCase() === value) bits |= 1 << index;
  });
  const known = profiles.get(bits);
  if (known) return known;
  const changes = SWITCHES.filter((_, index) => bits & (1 << index)).map(([, , change]) => change);
  const profile = changed(...changes);
  profiles.set(bits, profile);
  return profile;
}

export function withoutAnsi(engine: Engine): Engine {
  return changed(engine, { ansi: false });
}
