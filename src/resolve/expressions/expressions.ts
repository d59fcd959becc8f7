import { branchTypes } from "../../functions/signatures/conditional.js";
import { call, literal } from "../../plan/build.js";
import type { Expression } from "../../plan/expression.js";
import type * as Unresolved from "../../plan/unresolved.js";
import { canCast, commonTypeOfAll } from "../../types/coercion/coercion.js";
import { BOOLEAN, formatType, UNKNOWN, VOID } from "../../types/data-type.js";
import { isComplex, sameType } from "../../types/groups.js";
import { repeated } from "../expansion.js";
import type { Site } from "../site.js";
import { applyOperator, bindCall } from "./calls.js";
import { ansiHint, asCondition, checkPrecision, checkTimeConversion, convert } from "./conversion.js";
import { bindField, bindName } from "./names.js";
import { bindSubquery } from "./subqueries.js";

/** Looks up an expression's names, gives it a type, and makes its conversions explicit. */
export function bind(node: Unresolved.Expression, site: Site): Expression {
  switch (node.kind) {
    case "name":
      return bindName(node, site);
    case "literal":
    case "opaque":
      return node;
    case "operator":
      return bindChain(node, site);
    case "call":
      return bindCall(node, site);
    case "and":
    case "or":
      return {
        kind: node.kind,
        type: BOOLEAN,
        at: node.at,
        args: node.args.map((arg) => asCondition(bind(arg, site), site.resolver, true)),
      };
    case "cast":
      return bindCast(node, site);
    case "case":
      return bindCase(node, site);
    case "field":
      return bindField(bind(node.operand, site), node.name, node.at, site.resolver);
    case "subquery":
      return bindSubquery(node, site);
    case "default":
      // INSERT and UPDATE replace it first where the column has a default.
      return literal(null, VOID, node.at);
    case "lambda":
      return site.resolver.fail(node.at, "misplaced-lambda", "a lambda can only be the argument of a function");
    case "star": {
      const message = `\`${node.pattern ?? "*"}\` stands for many columns, where one value is needed`;
      return site.resolver.fail(node.at, "unknown-column", message, 10004);
    }
  }
}

export function bindCondition(node: Unresolved.Expression, site: Site): Expression {
  return asCondition(bind(node, site), site.resolver);
}

/** Walks the left edge in a loop, because `a + b + c ...` is as deep as it is long. */
function bindChain(root: Unresolved.Operator, site: Site): Expression {
  let first = root.args[0];
  if (first.kind !== "operator") return bindOperator(root, bind(first, site), site);
  const edge = [root];
  for (; first.kind === "operator"; first = first.args[0]) edge.push(first);
  let left = bind(first, site);
  for (let node = edge.pop(); node; node = edge.pop()) left = bindOperator(node, left, site);
  return left;
}

function bindOperator({ name, args: operands, at }: Unresolved.Operator, left: Expression, site: Site): Expression {
  const args = new Array<Expression>(operands.length);
  args[0] = left;
  for (let index = 1; index < args.length; index++) args[index] = bind(operands[index], site);
  checkPrecision(name, args, at, site);
  return isComplexKey(name, args, site) ? call(name, args, BOOLEAN, at) : applyOperator(name, args, at, site.resolver);
}

/** A join shuffles by its keys and never calls `=`, so it takes arrays, maps and structs where `=` does not. */
function isComplexKey(name: string, [left, right]: readonly Expression[], { clause, resolver }: Site): boolean {
  if (clause !== "ON" || name !== "=" || resolver.engine.types.complexAsValues) return false;
  return isComplex(left.type) && sameType(left.type, right.type);
}

function bindCast(node: Unresolved.Cast, site: Site): Expression {
  const { type, at } = node;
  const { resolver } = site;
  const operand = bind(node.operand, site);
  if (node.format) return call("cast_format", [operand, bind(node.format, site)], type, at);
  if (canCast(operand.type, type, resolver.engine)) checkTimeConversion(operand.type, type, at, resolver);
  else
    resolver.fail(
      at,
      "invalid-cast",
      `${formatType(operand.type)} cannot be cast to ${formatType(type)}`,
      10014,
      ansiHint(resolver, (engine) => canCast(operand.type, type, engine)),
    );
  return { kind: "cast", type, at, operand, implicit: false };
}

/** Before Hive 4, `CASE x WHEN` takes what its results could be mixed from, and no strict setting applies. */
function caseTest(operand: Expression, when: Expression, site: Site): Expression {
  const { resolver } = site;
  const { engine } = resolver;
  if (engine.types.listsCompareFreely) {
    checkPrecision("=", [operand, when], when.at, site);
    return applyOperator("=", [operand, when], when.at, resolver);
  }
  const common = commonTypeOfAll("branches", [operand.type, when.type], engine);
  if (common) return call("=", [convert(operand, common), convert(when, common)], BOOLEAN, when.at);
  const message = `CASE compares ${formatType(operand.type)} with ${formatType(when.type)} only since Hive 4`;
  return resolver.fail(when.at, "argument-type", message, 10016);
}

function bindCase(node: Unresolved.Case, site: Site): Expression {
  const { resolver } = site;
  const operand = node.operand && repeated(bind(node.operand, site), node.branches.length - 1, node.at, resolver);
  const conditions = node.branches.map(({ when }) => {
    if (operand) return caseTest(operand, bind(when, site), site);
    const condition = bind(when, site);
    const { kind } = condition.type;
    if (kind === "boolean" || kind === "unknown") return convert(condition, BOOLEAN);
    return resolver.fail(when.at, "argument-type", `WHEN needs a boolean, not ${formatType(condition.type)}`, 10016);
  });
  const results = node.branches.map(({ then }) => bind(then, site));
  if (node.otherwise) results.push(bind(node.otherwise, site));
  const types = branchTypes(results, resolver.engine);
  let type = commonTypeOfAll("branches", types, resolver.engine);
  if (!type) {
    const names = [...new Set(types.filter(({ kind }) => kind !== "void").map(formatType))].join(", ");
    resolver.fail(
      node.at,
      "argument-type",
      `the results of CASE have no common type: ${names}`,
      10016,
      ansiHint(resolver, (engine) => commonTypeOfAll("branches", types, engine) !== undefined),
    );
    type = UNKNOWN;
  }
  const converted = results.map((result) => convert(result, type));
  const branches = conditions.map((when, index) => ({ when, then: converted[index] }));
  return { kind: "case", type, at: node.at, branches, otherwise: converted[branches.length] };
}
