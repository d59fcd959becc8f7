import { type AstNode, childOfType, type NodeType } from "../../base/ast.js";
import { NONE } from "../../base/collections.js";
import { isTemplated } from "../../base/placeholder.js";
import { literal, unknownValue } from "../../plan/build.js";
import type { Expression, SortKey, Subquery } from "../../plan/unresolved.js";
import { isNumeric } from "../../types/groups.js";
import { contentOf, leftOf, rightOf } from "../tree/children.js";
import { isConcatenation, lambda, sortKeyParts, subqueryExpression } from "../tree/expression.js";
import { lowerCall, lowerCast } from "./calls.js";
import { lowerSparkInterval } from "./intervals.js";
import { lowerConstant } from "./literals.js";
import type { Lowering } from "./lowering.js";
import { nameFrom, operator } from "./nodes.js";
import { nameOf, tableNameParts, unquote } from "./text.js";

const OPERATORS = new Map<NodeType, string>([
  ["EQUAL", "="],
  ["EQUAL_NS", "<=>"],
  ["NOTEQUAL", "<>"],
  ["LESSTHAN", "<"],
  ["LESSTHANOREQUALTO", "<="],
  ["GREATERTHAN", ">"],
  ["GREATERTHANOREQUALTO", ">="],
  ["PLUS", "+"],
  ["MINUS", "-"],
  ["STAR", "*"],
  ["DIVIDE", "/"],
  ["MOD", "%"],
  ["DIV", "div"],
  ["AMPERSAND", "&"],
  ["BITWISEOR", "|"],
  ["BITWISEXOR", "^"],
  ["TILDE", "~"],
  ["LSQUARE", "index"],
  ["KW_NOT", "not"],
  ["KW_LIKE", "like"],
  ["KW_ILIKE", "ilike"],
  ["KW_RLIKE", "rlike"],
  ["KW_REGEXP", "rlike"],
]);

export function lowerAll(nodes: readonly AstNode[], lowering: Lowering): Expression[] {
  return nodes.map((node) => lowerExpression(node, lowering));
}

export function lowerExpression(node: AstNode, lowering: Lowering): Expression {
  switch (node.type) {
    case "TOK_TABLE_OR_COL":
    case "DOT":
      return lowerPath(node, lowering);
    case "Number":
    case "StringLiteral":
      return lowerConstant(node, lowering)!;
    case "KW_AND":
    case "KW_OR":
      return lowerJunction(node, lowering);
    case "TOK_FUNCTION":
      return isConcatenation(node) ? lowerChain(node, "concat", lowering) : lowerCall(node, lowering);
    case "TOK_FUNCTIONDI":
    case "TOK_FUNCTIONSTAR":
      return lowerCall(node, lowering);
    case "TOK_ALLCOLREF":
    case "TOK_SETCOLREF":
    case "KW_ALL":
      return lowerStar(node, lowering);
    case "TOK_TRY_CAST":
      return lowerCast(node, lowering);
    case "TOK_LAMBDA": {
      const { parameters, body } = lambda(node);
      return { kind: "lambda", at: node, parameters: parameters.map(nameOf), body: lowerExpression(body, lowering) };
    }
    case "TOK_NAMED_ARGUMENT":
      return lowerExpression(rightOf(node), lowering);
    case "TOK_INTERVAL":
      return lowerSparkInterval(node, lowering);
    // Spark's TIME is no type of the plan's.
    case "TOK_TIMELITERAL":
      return unknownValue(node, node.text);
    case "TOK_SUBQUERY_EXPR":
      return lowerSubqueryExpression(node, lowering);
    default: {
      const name = OPERATORS.get(node.type);
      if (name) return lowerChain(node, name, lowering);
      return lowerConstant(node, lowering) ?? lowering.refuse(node, "an expression");
    }
  }
}

function lowerStar(node: AstNode, lowering: Lowering): Expression {
  const table = childOfType(node, "TOK_TABNAME");
  const except = childOfType(node, "TOK_EXCEPT")
    ?.children.map((path) => lowerPath(path, lowering))
    .filter((name) => name.kind === "name");
  const replaced = childOfType(node, "TOK_REPLACE_COLUMN");
  const replace = replaced && { name: nameFrom(leftOf(replaced)), value: lowerExpression(rightOf(replaced), lowering) };
  const number = childOfType(node, "Number");
  const qualifier = table ? tableNameParts(table) : NONE;
  if (qualifier[0] === "_metadata") lowering.names.virtual.add(qualifier[0]);
  return {
    kind: "star",
    at: node,
    qualifier,
    pattern: undefined,
    except,
    replace,
    position: number && Number(number.text),
  };
}

const UNDERSCORE = 0x5f;

/** Whether it starts with an underscore or has two in a row. Every name is asked, and `includes` is a slow call. */
function mayBeVirtual(name: string): boolean {
  for (let at = 1; at < name.length; at += 2) {
    if (name.charCodeAt(at) !== UNDERSCORE) continue;
    if (name.charCodeAt(at - 1) === UNDERSCORE || (at + 1 < name.length && name.charCodeAt(at + 1) === UNDERSCORE))
      return true;
  }
  return name.startsWith("_");
}

/** `a.b.c`, or fields of any other expression. */
function lowerPath(node: AstNode, lowering: Lowering): Expression {
  let root = node;
  let length = 1;
  for (; root.type === "DOT"; root = leftOf(root)) length++;
  const parts = new Array<string>(length);
  for (let dot = node; dot !== root; dot = leftOf(dot)) parts[--length] = nameOf(rightOf(dot));
  if (root.type !== "TOK_TABLE_OR_COL") {
    const operand = lowerExpression(root, lowering);
    return parts.slice(1).reduce<Expression>((operand, name) => ({ kind: "field", at: node, operand, name }), operand);
  }
  const first = contentOf(root);
  if (first.type === "TOK_DEFAULT_VALUE") return { kind: "default", at: node };
  parts[0] = nameOf(first);
  for (const part of parts) if (mayBeVirtual(part)) lowering.names.virtual.add(part);
  const last = node === root ? first : rightOf(node);
  if (lowering.regexColumns && /^`.*[^\w].*`$/s.test(last.text) && !isTemplated(last)) {
    return { kind: "star", at: node, qualifier: parts.slice(0, -1), pattern: unquote(last.text) };
  }
  return { kind: "name", at: node, parts };
}

function lowerJunction(root: AstNode, lowering: Lowering): Expression {
  const args: Expression[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === root.type) pending.push(rightOf(node), leftOf(node));
    else args.push(lowerExpression(node, lowering));
  }
  return { kind: root.type === "KW_AND" ? "and" : "or", at: root, args };
}

/** Where an operator's operands start among its children: `||` is a call, whose name comes first. */
function firstOperandIndex({ type }: AstNode): number {
  return type === "TOK_FUNCTION" ? 1 : 0;
}

/** The operators along a chain's left edge, from the innermost. */
interface Edge {
  readonly node: AstNode;
  readonly name: string;
  readonly above: Edge | undefined;
}

function operatorOf(node: AstNode): string | undefined {
  if (node.type === "TOK_TABLE_OR_COL" || node.type === "DOT") return undefined;
  return isConcatenation(node) ? "concat" : OPERATORS.get(node.type);
}

/** Operators nest to the left, one level a term, so the left edge is walked in a loop. */
function lowerChain(root: AstNode, rootName: string, lowering: Lowering): Expression {
  let edge: Edge | undefined;
  let first = root;
  let name: string | undefined = rootName;
  while (name !== undefined && first.children.length > 0) {
    edge = { node: first, name, above: edge };
    first = first.children[firstOperandIndex(first)];
    name = operatorOf(first);
  }
  let left = name === undefined ? lowerExpression(first, lowering) : refuseBareOperator(first, lowering);
  for (; edge; edge = edge.above) {
    const { node } = edge;
    const { children } = node;
    const offset = firstOperandIndex(node);
    const args = new Array<Expression>(children.length - offset);
    args[0] = left;
    for (let index = 1; index < args.length; index++) args[index] = lowerExpression(children[index + offset], lowering);
    left = args.length === 1 ? unary(edge.name, left, node) : operator(edge.name, args, node);
  }
  return left;
}

/** Hive's parser leaves the first of two prefix operators without an operand, and its analyzer then fails. */
function refuseBareOperator(node: AstNode, lowering: Lowering): Expression {
  const message = "Hive cannot apply two prefix operators in a row";
  return lowering.fail(node, "argument-count", message, 10015, "put the inner one in parentheses");
}

function unary(name: string, operand: Expression, at: AstNode): Expression {
  if (name !== "-") return operator(name === "+" ? "positive" : name, [operand], at);
  // Functions such as `round(x, -1)` need to see a constant.
  const isUnsignedNumber = operand.kind === "literal" && isNumeric(operand.type) && !operand.text?.startsWith("-");
  return isUnsignedNumber ? literal(`-${operand.text}`, operand.type, at) : operator("negative", [operand], at);
}

function lowerSubqueryExpression(node: AstNode, lowering: Lowering): Subquery {
  const { keyword, comparison, query, operand } = subqueryExpression(node);
  let form: Subquery["form"] = keyword ? "exists" : "scalar";
  if (operand) form = keyword?.type === "KW_ALL" ? "all" : "any";
  return {
    kind: "subquery",
    at: node,
    form,
    operator: operand && (comparison ? OPERATORS.get(comparison.type) : "="),
    operand: operand && lowerExpression(operand, lowering),
    query: lowering.subquery(query, "__subexpr"),
  };
}

/** The keys of ORDER BY, SORT BY or CLUSTER BY. */
export function lowerSortKeys(clause: AstNode, lowering: Lowering): SortKey[] {
  return clause.children.map((key) => {
    const { value, descending, nullsFirst } = sortKeyParts(key);
    return { value: lowerExpression(value, lowering), descending, nullsFirst };
  });
}
