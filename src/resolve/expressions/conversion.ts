import type { Span } from "../../base/ast.js";
import { errorAt } from "../../base/diagnostic.js";
import type { Engine } from "../../engine/engine.js";
import { refusedByDefault } from "../../engine/settings.js";
import { withoutAnsi } from "../../engine/spark.js";
import type { Expression } from "../../plan/expression.js";
import { BOOLEAN, type DataType, formatType } from "../../types/data-type.js";
import { isComplex, isNumeric, isTemporal, isText, sameType } from "../../types/groups.js";
import { parseDouble } from "../../types/values/floating.js";
import type { Resolver } from "../resolver.js";
import type { Site } from "../site.js";
import { refuseIfStrict } from "../strict.js";

/** The value as the given type, through an implicit cast where both types are known and differ. */
export function convert(value: Expression, type: DataType): Expression {
  if (value.type === type || value.type.kind === "unknown" || type.kind === "unknown") return value;
  return sameType(value.type, type) ? value : { kind: "cast", type, at: value.at, operand: value, implicit: true };
}

/** Hive takes any simple value as a condition. Spark converts only a string, and only as the operand of AND, OR or NOT. */
export function asCondition(value: Expression, resolver: Resolver, isOperand = false): Expression {
  const { type } = value;
  if (type.kind === "boolean") return value;
  const converts = resolver.engine.booleanConditions
    ? type.kind === "unknown" || (isOperand && (type.kind === "void" || (isText(type) && resolver.engine.ansi)))
    : !isComplex(type) && type.kind !== "binary";
  if (converts) checkTimeConversion(type, BOOLEAN, value.at, resolver);
  // Hive 4 compiles an operand of any type.
  const passes =
    isOperand && isComplex(type) && resolver.engine.types.complexAsValues && !resolver.engine.booleanConditions;
  if (converts || passes) return convert(value, BOOLEAN);
  return resolver.fail(value.at, "argument-type", `a condition must be boolean, not ${formatType(type)}`, 10016);
}

/** What to add to an error that the engine would not give with ANSI mode off. */
export function ansiHint({ engine }: Resolver, passes: (engine: Engine) => boolean): string | undefined {
  return engine.ansi && passes(withoutAnsi(engine))
    ? "ANSI mode refuses it: SET spark.sql.ansi.enabled=false turns that off, as before Spark 4"
    : undefined;
}

function refuseTimeConversion(from: DataType, to: DataType, at: Span, resolver: Resolver): void {
  const setting = "hive.strict.timestamp.conversion";
  if (!resolver.isOn(setting)) return;
  const message = `Hive 4 does not convert between ${formatType(from)} and ${formatType(to)}`;
  const hint = `use unix_timestamp() or from_unixtime(), or set ${setting}=false`;
  const error = errorAt(at, "strict-conversion", message, { hiveCode: 10014, hint });
  resolver.problems.push(refusedByDefault(error, resolver.options, setting));
}

/** Hive 4 refuses to turn dates and timestamps into numbers other than decimals, or numbers into them. */
export function checkTimeConversion(from: DataType, to: DataType, at: Span, resolver: Resolver): void {
  const crosses = isTemporal(from)
    ? (isNumeric(to) && to.kind !== "decimal") || to.kind === "boolean"
    : isTemporal(to) && isNumeric(from);
  if (crosses) refuseTimeConversion(from, to, at, resolver);
}

function comparesTimeAsNumber(time: DataType, other: DataType): boolean {
  if (!isTemporal(time)) return false;
  return other.kind === "boolean" || other.kind === "binary" || (time.kind !== "date" && isNumeric(other));
}

export function checkComparison(a: DataType, b: DataType, at: Span, resolver: Resolver): void {
  if (comparesTimeAsNumber(a, b) || comparesTimeAsNumber(b, a)) refuseTimeConversion(a, b, at, resolver);
}

export function isComparison(name: string): boolean {
  return (
    name === "=" || name === "<>" || name === "<" || name === "<=" || name === ">" || name === ">=" || name === "<=>"
  );
}

/** `hive.strict.checks.type.safety`, for an operator whose operands are not converted yet. */
export function checkPrecision(name: string, args: readonly Expression[], at: Span, site: Site): void {
  if (args.length !== 2 || args[0].type.kind === args[1].type.kind || !isComparison(name)) return;
  const { lossyComparisons } = site.resolver.engine.types;
  const a = args[0].type.kind;
  const b = args[1].type.kind;
  if (lossyComparisons[a]?.includes(b) || lossyComparisons[b]?.includes(a)) refuseLossy(name, args, at, site);
}

function refuseLossy(name: string, [left, right]: readonly Expression[], at: Span, { resolver, clause }: Site): void {
  const { checksEveryComparison } = resolver.engine.types;
  // A string constant beside a column of numbers has already taken the column's type.
  const isConverted = (constant: Expression, other: Expression): boolean =>
    constant.kind === "literal" &&
    isText(constant.type) &&
    other.kind === "column" &&
    (name === "=" || parseDouble(constant.text ?? "") !== null);
  if (!checksEveryComparison && (clause === "ON" || isConverted(left, right) || isConverted(right, left))) return;
  const message = `strict mode does not compare ${formatType(left.type)} with ${formatType(right.type)}, which loses precision`;
  refuseIfStrict(
    "hive.strict.checks.type.safety",
    errorAt(at, "strict-mode", message, { hiveCode: 10014 }),
    resolver,
    "cast one side, or",
  );
}
