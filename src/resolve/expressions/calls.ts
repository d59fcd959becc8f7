import type { Span } from "../../base/ast.js";
import { errorAt } from "../../base/diagnostic.js";
import type { UserFunction } from "../../catalog/catalog.js";
import type { TrialOptions } from "../../engine/any-hive.js";
import { needsNewerHive } from "../../engine/features.js";
import { HIVE } from "../../engine/hive.js";
import { functionAfter } from "../../engine/names.js";
import { refusedByDefault } from "../../engine/settings.js";
import { findFunction, functionNames, overridingName } from "../../functions/registry.js";
import type { Argument, BuiltIn } from "../../functions/signature.js";
import { call, column } from "../../plan/build.js";
import type { Call, Expression } from "../../plan/expression.js";
import { referencedAttributes } from "../../plan/facts/references.js";
import type * as Unresolved from "../../plan/unresolved.js";
import { isTimeWindow } from "../../plan/unresolved-tree.js";
import { BOOLEAN, INTERVAL_DAY_TIME, INTERVAL_YEAR_MONTH, UNKNOWN } from "../../types/data-type.js";
import { isComplex } from "../../types/groups.js";
import { boundedType } from "../expansion.js";
import { noteClause } from "../older/first-planner.js";
import type { Resolver } from "../resolver.js";
import type { Site } from "../site.js";
import { bindAggregate, bindWindowCall } from "./aggregates.js";
import { checkCallSyntax, withArgumentsInOrder } from "./call-syntax.js";
import { checkConstantCall } from "./constant-calls.js";
import { ansiHint, asCondition, checkComparison, checkTimeConversion, convert, isComparison } from "./conversion.js";
import { checkDatePattern } from "./date-patterns.js";
import { bind } from "./expressions.js";
import { bindLambda, typeFromLambda } from "./lambdas.js";
import { expandMacro } from "./macros.js";
import { typeFromSchema } from "./schema-arguments.js";
import { expandScalarFunction } from "./sql-functions.js";
import { expandStar } from "./stars.js";

export type Callee = BuiltIn | UserFunction | undefined;

export function isBuiltIn(callee: Callee): callee is BuiltIn {
  return callee !== undefined && "resolve" in callee;
}

/** A temporary function or macro hides a built-in one. */
export function findCallee(name: string, { catalog, database, engine, options }: Resolver): Callee {
  const callee = catalog.declaredFunction(name) ?? findFunction(name, engine) ?? catalog.function(name, database);
  // A version on trial must not take a misused function of a later one for the user's own.
  return callee ?? ((options as TrialOptions).isTrial && !options.complete ? findFunction(name, HIVE[4]) : undefined);
}

/** The name that a plan gives to a call of the callee. */
export function plannedName(name: string, callee: Callee, { engine }: Resolver): string {
  return callee?.kind === "function" && findFunction(name, engine) ? overridingName(name) : name;
}

export function bindCall(written: Unresolved.Call, site: Site): Expression {
  const { resolver } = site;
  const callee = findCallee(written.name, resolver);
  const name = plannedName(written.name, callee, resolver);
  const named = name === written.name ? written : { ...written, name };
  const node = named.argumentNames && isBuiltIn(callee) ? withArgumentsInOrder(named, callee, resolver) : named;
  const { at } = node;
  if (!callee) checkUndeclared(node, resolver);
  if (resolver.engine.checksEveryClause && isBuiltIn(callee)) checkCallSyntax(node, callee, resolver);
  if (node.over) return bindWindowCall(node, node.over, callee, site);
  const mayAggregate = callee === undefined || callee.kind === "function";
  const looksAggregate = node.distinct || node.withinGroup.length > 0 || node.filter !== undefined;
  if (callee?.kind === "aggregate" || (looksAggregate && (mayAggregate || callee.kind === "window"))) {
    return bindAggregate(node, callee, site);
  }
  if (node.distinct) resolver.fail(at, "invalid-distinct", `DISTINCT needs an aggregate, and \`${name}\` is not one`);
  const args = bindArguments(node, site);
  // Its arguments stay as they are, to be matched with the keys of GROUP BY.
  if (name === "grouping" && site.calls?.groupBy) return call(name, args, resolver.engine.groupingType, at);
  if (name === "grouping_id" && callee && site.calls?.groupBy) return site.calls.groupingId(at)!;
  if (callee?.kind === "macro") {
    return resolver.engine.sqlFunctions
      ? expandScalarFunction(callee, node, args, resolver)
      : expandMacro(callee, args, at, site);
  }
  const window = resolver.engine.timeWindows && isTimeWindow(name) && site.sources.at(-1)?.find(name);
  if (typeof window === "object" && site.sources.at(-1)?.columns.length === 0) return column(window, at);
  if (callee?.kind === "table" || callee?.kind === "partitioned") {
    const hint = "use it in a LATERAL VIEW";
    const message = `\`${name}\` gives rows, where a value is needed`;
    return resolver.fail(at, "misplaced-table-function", message, 10081, hint);
  }
  if (callee?.kind === "window" && !(site.calls?.insideWindow && (name === "lead" || name === "lag"))) {
    return resolver.fail(at, "missing-over", `\`${name}\` needs an OVER clause`, 10247);
  }

  const result = applyFunction(name, callee, args, at, resolver);
  if (resolver.engine.strictDatePatterns && isBuiltIn(callee)) checkDatePattern(result, resolver);
  const type =
    node.args.at(-1)?.kind === "lambda"
      ? typeFromLambda(name, args)
      : result.type.kind === "unknown" && isBuiltIn(callee)
        ? typeFromSchema(result, resolver)
        : undefined;
  return type ? { ...result, type: boundedType(type, at, resolver) } : result;
}

export function checkUndeclared({ name, at }: Pick<Unresolved.Call, "name" | "at">, resolver: Resolver): void {
  const since = functionAfter(resolver.engine, name);
  if (since) {
    const error = needsNewerHive(at, `\`${name}\``, since, "or a function of your own with that name");
    resolver.problems.push(
      resolver.options.complete ? { ...error, hiveCode: 10011 } : { ...error, severity: "warning" },
    );
  }
  if (since || !resolver.options.complete || resolver.isTemplated(name)) return;
  const hint = resolver.suggest(name, () => [...functionNames(resolver.engine), ...resolver.catalog.functionNames()]);
  resolver.fail(at, "unknown-function", `there is no function \`${name}\``, 10011, hint);
}

/** In a call that is no aggregate, `*` passes every column. */
export function bindArguments(node: Unresolved.Call, site: Site, expand = node.star): Expression[] {
  if (expand) return expandStar({ kind: "star", at: node.at, qualifier: [], pattern: undefined }, site);
  const args: Expression[] = [];
  for (const arg of node.args) {
    if (arg.kind === "star") for (const column of expandStar(arg, site)) args.push(column);
    else args.push(arg.kind === "lambda" ? bindLambda(arg, node.name, args, site) : bind(arg, site));
  }
  return args;
}

export function applyOperator(name: string, args: Expression[], at: Span, resolver: Resolver): Call {
  if (name === "internal_interval") {
    const unit = args[0].kind === "literal" && args[0].text;
    return call(name, args, unit === "year" || unit === "month" ? INTERVAL_YEAR_MONTH : INTERVAL_DAY_TIME, at);
  }
  const callee = findFunction(name, resolver.engine)!;
  if (name === "not") args = [asCondition(args[0], resolver, true)];
  else if ((isComparison(name) || name === "between" || name === "in") && args.length > 1) {
    if (resolver.engine.olderSyntax && name === "<=>") noteClause("`<=>`", resolver);
    const { type } = args[0];
    // Most comparisons are within one simple type, and need no conversion.
    if (!isComplex(type) && args.every((arg) => arg.type === type)) return call(callee.name, args, BOOLEAN, at);
    checkComparison(type, args[1].type, at, resolver);
  }
  return applyFunction(name, callee, args, at, resolver);
}

/** Types a call of any kind, and converts its arguments. One that does not fit is reported, and its type is unknown. */
export function applyFunction(name: string, callee: Callee, args: Expression[], at: Span, resolver: Resolver): Call {
  if (!isBuiltIn(callee)) return call(name, args, (callee?.kind === "function" && callee.resultType) || UNKNOWN, at);
  const hasOpaque = args.some(({ kind }) => kind === "opaque");
  const known = hasOpaque ? args.map((arg): Argument => (arg.kind === "opaque" ? { type: arg.type } : arg)) : args;
  let result = callee.resolve(known, resolver.engine);
  if ("code" in result && (hasOpaque || result.message.includes("constant"))) {
    result = callee.resolve(
      args.map((arg) =>
        (arg.kind === "opaque" && arg.type.kind !== "binary") || isUnfoldedText(arg) ? { type: UNKNOWN } : arg,
      ),
      resolver.engine,
    );
  }
  if ("code" in result) {
    if (result.code !== "argument-count" || !args.some(standsForMany)) {
      const hint = ansiHint(resolver, (engine) => !("code" in callee.resolve(known, engine)));
      const error = errorAt(args[result.argument ?? -1]?.at ?? at, result.code, result.message, {
        hiveCode: result.hiveCode,
        hint,
      });
      // Arithmetic on strings, and the like, is common in scripts for clusters that have ANSI mode off.
      const isLoose = hint !== undefined && /^(?:\W|in$|between$)/.test(name);
      resolver.problems.push(isLoose ? refusedByDefault(error, resolver.options, "spark.sql.ansi.enabled") : error);
    }
    return call(callee.name, args, UNKNOWN, at);
  }
  if (callee.constants.length > 0 && resolver.engine.hiveVersion) checkConstants(callee, args, resolver);
  if (callee.isCast) checkTimeConversion(args[0].type, result.type, at, resolver);
  let { type } = result;
  if (isComplex(type)) type = args.some(standsForMany) ? UNKNOWN : boundedType(type, at, resolver);
  for (let index = 0; index < args.length; index++) args[index] = convert(args[index], result.argumentTypes[index]);
  const typed = call(callee.name, args, type, at);
  checkConstantCall(typed, resolver);
  return typed;
}

function checkConstants({ name, constants }: BuiltIn, args: readonly Expression[], resolver: Resolver): void {
  for (const index of constants) {
    const arg = args.at(index);
    if (arg && referencedAttributes(arg).size > 0)
      resolver.fail(arg.at, "argument-type", `\`${name}\` takes a constant as argument ${index + 1}`, 10016);
  }
}

/**
 * A string that Hive would have as a constant, though we do not: it has a placeholder, or is computed from literals.
 */
function isUnfoldedText(arg: Expression): boolean {
  return arg.type.kind === "string" && arg.kind !== "literal" && referencedAttributes(arg).size === 0;
}

/** A wildcard, or a placeholder that may hold a whole list. */
function standsForMany(arg: Expression): boolean {
  return arg.kind === "column" ? arg.attribute.wildcard === true : arg.kind === "opaque" && arg.type.kind === "unknown";
}
