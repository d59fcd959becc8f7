import type { AstNode, NodeType } from "../../base/ast.js";
import { NONE } from "../../base/collections.js";
import type { Call, Case, Cast, Expression } from "../../plan/unresolved.js";
import { isTimeWindow } from "../../plan/unresolved-tree.js";
import { TOKEN_NUMBERS } from "../ast/token-numbers.js";
import { COMPLEX_TYPES } from "../ast/types.js";
import { leftOf } from "../tree/children.js";
import { argumentAt, calleeOf, functionCall, operandsOfCall } from "../tree/expression.js";
import { lowerAll, lowerExpression, lowerSortKeys } from "./expressions.js";
import { lowerHiveInterval } from "./intervals.js";
import type { Lowering } from "./lowering.js";
import { cast, operator } from "./nodes.js";
import { nameOf } from "./text.js";
import { lowerType } from "./types.js";
import { lowerWindow } from "./windows.js";

const TOKEN_OF_NUMBER = new Map(
  Object.entries(TOKEN_NUMBERS).map(([token, number]) => [String(number), token as NodeType]),
);

/** A TOK_FUNCTION of any kind. The parser also writes CAST, CASE, BETWEEN, IN and INTERVAL as calls. */
export function lowerCall(node: AstNode, lowering: Lowering): Expression {
  const callee = calleeOf(node);
  if (callee.type.startsWith("TOK_")) return lowerCast(node, lowering);
  const name = nameOf(callee);
  const count = node.children.length - 1;
  if ((name === "case" || name === "when") && count >= 2) return lowerCase(node, name === "case", lowering);
  if (name === "in" && count >= 2) return operator(name, lowerAll(operandsOfCall(node), lowering), node);
  // The first operand of BETWEEN is a constant that says whether it is negated. The parser always writes false.
  if (name === "between" && count === 4) return operator(name, lowerAll(operandsOfCall(node).slice(1), lowering), node);
  const isNumbered = (name === "internal_interval" || name === "cast_format") && count >= 2;
  return (isNumbered && lowerNumberedCall(node, name, lowering)) || lowerPlainCall(node, lowering, name);
}

/** A call whose callee is a type, or a TOK_TRY_CAST. */
export function lowerCast(node: AstNode, lowering: Lowering): Cast {
  return cast(lowerExpression(argumentAt(node, 0)!, lowering), lowerType(calleeOf(node), lowering.problems), node);
}

/** INTERVAL and CAST ... FORMAT, whose first operand is the number of the token that names the unit or type. */
function lowerNumberedCall(node: AstNode, name: string, lowering: Lowering): Expression | undefined {
  const [number, value, format, ...typeParameters] = operandsOfCall(node);
  const token = TOKEN_OF_NUMBER.get(number.text);
  if (!token) return undefined;
  const operand = lowerExpression(value, lowering);
  if (name === "internal_interval") return lowerHiveInterval(token, operand, node);
  // The tree keeps only the first part of the type, which is too little for a complex one.
  const type = COMPLEX_TYPES.has(token)
    ? lowering.fail(node, "invalid-type", "CAST ... FORMAT cannot give a complex type").type
    : lowerType({ ...calleeOf(node), type: token, children: typeParameters }, lowering.problems);
  return cast(operand, type, node, format && lowerExpression(format, lowering));
}

const isNamed = ({ type }: AstNode): boolean => type === "TOK_NAMED_ARGUMENT";

export function lowerPlainCall(node: AstNode, lowering: Lowering, name = nameOf(calleeOf(node))): Call {
  const { args, withinGroup, filter, over } = functionCall(node);
  if (isTimeWindow(name)) lowering.names.virtual.add("window");
  return {
    kind: "call",
    at: node,
    name,
    args: lowerAll(args, lowering),
    argumentNames: args.some(isNamed) ? args.map((arg) => (isNamed(arg) ? nameOf(leftOf(arg)) : undefined)) : undefined,
    distinct: node.type === "TOK_FUNCTIONDI",
    star: node.type === "TOK_FUNCTIONSTAR",
    withinGroup: withinGroup ? lowerSortKeys(withinGroup, lowering) : NONE,
    filter: filter && lowerExpression(filter, lowering),
    over: over && lowerWindow(over, lowering),
  };
}

function lowerCase(node: AstNode, hasOperand: boolean, lowering: Lowering): Case {
  const args = lowerAll(operandsOfCall(node), lowering);
  const operand = hasOperand ? args.shift() : undefined;
  const branches: Case["branches"][number][] = [];
  for (let index = 1; index < args.length; index += 2) branches.push({ when: args[index - 1], then: args[index] });
  return { kind: "case", at: node, operand, branches, otherwise: args[2 * branches.length] };
}
