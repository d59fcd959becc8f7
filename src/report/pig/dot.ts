import { operatorsOf } from "../../pig/plan/graph.js";
import type { PigOperator, PigPlan } from "../../pig/plan/operator.js";
import { describeType, isKnown } from "../../pig/plan/schema.js";
import { dotString } from "../dot-string.js";
import { operatorName } from "./labels.js";

const MOST_FIELDS_SHOWN = 12;

function labelLines(operator: PigOperator): string[] {
  const { alias, schema } = operator;
  const lines = [`${alias === undefined ? "" : `${alias}: `}${operatorName(operator)}`];
  if ("location" in operator && operator.location !== undefined) lines.push(`'${operator.location}'`);
  if (!isKnown(schema)) return [...lines, "(unknown schema)"];
  const fields = schema
    .slice(0, MOST_FIELDS_SHOWN)
    .map((field, index) => `${field.name ?? `$${index}`}: ${describeType(field)}`);
  const hidden = schema.length - fields.length;
  return [...lines, ...fields, ...(hidden > 0 ? [`and ${hidden} more`] : [])];
}

function* graph(
  operators: ReadonlySet<PigOperator>,
  indent: string,
  id: (operator: PigOperator) => string,
): Generator<string> {
  for (const operator of operators) {
    const label = labelLines(operator)
      .map((line) => dotString(line).slice(1, -1))
      .join("\\n");
    const node = `${id(operator)} [label="${label}"];\n`;
    if (operator.kind !== "LOForEach") {
      yield indent + node;
      continue;
    }
    yield `${indent}subgraph cluster_${id(operator)} {\n${indent}  ${node}`;
    yield* graph(operatorsOf([operator.generate]), `${indent}  `, id);
    yield `${indent}  ${id(operator)} -> ${id(operator.generate)} [style=dotted];\n${indent}}\n`;
  }
  for (const operator of operators) {
    for (const input of operator.inputs) yield `${indent}${id(operator)} -> ${id(input)};\n`;
    for (const store of new Set(operator.scalars)) yield `${indent}${id(operator)} -> ${id(store)} [style=dashed];\n`;
  }
}

/**
 * The operator graph as a Graphviz cluster, for a graph whose edges point back. A FOREACH is a box around its inner
 * plan, and a scalar is a dashed edge.
 */
export function* printCluster(plan: PigPlan, file: string, index: number): Generator<string> {
  const ids = new Map<PigOperator, number>();
  const id = (operator: PigOperator): string =>
    `n${index}_${ids.get(operator) ?? ids.set(operator, ids.size).get(operator)}`;

  yield `  subgraph cluster${index} {\n    label=${dotString(file)};\n`;
  yield* graph(operatorsOf(plan.stores), "    ", id);
  yield "  }\n";
}
