import type { AstNode, NodeType } from "../../base/ast.js";
import { errorAt, type Problem, unknownNode } from "../../base/diagnostic.js";
import { isTemplated } from "../../base/placeholder.js";
import * as types from "../../types/data-type.js";
import { type DataType, type StructField, UNKNOWN } from "../../types/data-type.js";
import { decimalType, MAX_PRECISION } from "../../types/decimal-type.js";
import { MAX_LENGTH } from "../../types/groups.js";
import { contentOf, leftOf, rightOf } from "../tree/children.js";
import { columnDefinition } from "../tree/definition.js";
import { membersOfComplexType } from "../tree/expression.js";
import { unquote } from "./text.js";

const SIMPLE_TYPES = new Map<NodeType, DataType>([
  ["TOK_VOID", types.VOID],
  ["TOK_BOOLEAN", types.BOOLEAN],
  ["TOK_TINYINT", types.TINYINT],
  ["TOK_SMALLINT", types.SMALLINT],
  ["TOK_INT", types.INT],
  ["TOK_BIGINT", types.BIGINT],
  ["TOK_FLOAT", types.FLOAT],
  ["TOK_DOUBLE", types.DOUBLE],
  ["TOK_STRING", types.STRING],
  ["TOK_BINARY", types.BINARY],
  ["TOK_DATE", types.DATE],
  ["TOK_TIMESTAMP", types.TIMESTAMP],
  ["TOK_TIMESTAMPLOCALTZ", types.TIMESTAMP_LOCAL_TZ],
  ["TOK_INTERVAL_YEAR_MONTH", types.INTERVAL_YEAR_MONTH],
  ["TOK_INTERVAL_DAY_TIME", types.INTERVAL_DAY_TIME],
]);

/** The type that a node such as TOK_DECIMAL names. One that Hive refuses is added to `problems`, and is unknown. */
export function lowerType(node: AstNode, problems: Problem[]): DataType {
  const { children } = node;
  const simple = SIMPLE_TYPES.get(node.type);
  if (simple) return simple;
  const refuse = (message: string, hiveCode?: number): DataType => {
    problems.push(errorAt(node, "invalid-type", message, hiveCode ? { hiveCode } : undefined));
    return UNKNOWN;
  };
  switch (node.type) {
    case "TOK_DECIMAL": {
      const precision = Number(children.at(0)?.text ?? 10);
      const scale = Number(children.at(1)?.text ?? 0);
      if (Number.isNaN(precision + scale)) return UNKNOWN;
      if (precision < 1 || precision > MAX_PRECISION)
        return refuse(`a DECIMAL has 1 to ${MAX_PRECISION} digits, not ${precision}`);
      if (scale > precision) return refuse(`a DECIMAL's scale (${scale}) cannot exceed its precision (${precision})`);
      return decimalType(precision, scale);
    }
    case "TOK_CHAR":
    case "TOK_VARCHAR": {
      const kind = node.type === "TOK_CHAR" ? "char" : "varchar";
      const length = Number(children.at(0)?.text);
      if (Number.isNaN(length)) return UNKNOWN;
      if (length >= 1 && length <= MAX_LENGTH[kind]) return { kind, length };
      return refuse(`the length of a ${kind.toUpperCase()} is 1 to ${MAX_LENGTH[kind]}, not ${length}`);
    }
    case "TOK_LIST":
      return { kind: "array", element: lowerType(contentOf(node), problems) };
    case "TOK_MAP":
      return { kind: "map", key: lowerType(leftOf(node), problems), value: lowerType(rightOf(node), problems) };
    case "TOK_STRUCT":
      return { kind: "struct", fields: membersOfComplexType(node).map((field) => lowerField(field, problems)) };
    case "TOK_UNIONTYPE":
      return { kind: "uniontype", members: membersOfComplexType(node).map((member) => lowerType(member, problems)) };
    case "TOK_DATETIME":
      return refuse("Hive has no DATETIME type; use DATE or TIMESTAMP", 10099);
    // A placeholder, or a type of Spark's that Hive lacks.
    case "Identifier":
    case "TOK_TIME":
    case "TOK_VARIANT":
      return UNKNOWN;
    default:
      problems.push(unknownNode(node, "a type"));
      return UNKNOWN;
  }
}

function lowerField(node: AstNode, problems: Problem[]): StructField {
  const { name, type } = columnDefinition(node);
  const field = { name: unquote(name.text), type: lowerType(type, problems) };
  return isTemplated(name) ? { ...field, templated: true } : field;
}
