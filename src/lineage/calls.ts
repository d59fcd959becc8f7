// What the functions that build, open or hand on complex values do to origins. Any other mixes all its arguments.
import { flattened } from "../base/collections.js";
import type { Expression } from "../plan/expression.js";
import type { DataType } from "../types/data-type.js";
import { blurred, inRole, type Origin, type Origins } from "./origin.js";
import { KEYS, putAt, takeFrom, VALUES } from "./parts.js";

/** The arguments of a call. */
export interface Arguments {
  readonly values: readonly Expression[];
  /** The origins of one of them, part by part. */
  traced(index: number): Origins;
}

type Rule = (args: Arguments, type: DataType) => Origins | undefined;

function gather(args: Arguments, trace: (origins: Origins, index: number) => Origins): Origins {
  return flattened(args.values.map((_, index) => trace(args.traced(index), index)));
}

/** The result is made of the arguments that `holds` picks. The others only choose among them. */
function handsOn(holds: (index: number) => boolean): Rule {
  return (args) => gather(args, (origins, index) => (holds(index) ? origins : origins.map(blurred)));
}

const conditional: Rule = (args) =>
  gather(args, (origins, index) =>
    index > 0 ? origins : origins.map((origin) => inRole(blurred(origin), "conditional")),
  );

function structOf(
  names: readonly (string | null | undefined)[],
  origins: (index: number) => Origins,
): Origins | undefined {
  if (!names.every((name) => typeof name === "string")) return undefined;
  return names.flatMap((name, index) => putAt(name.toLowerCase(), origins(index)));
}

function fieldNames(type: DataType): string[] | undefined {
  if (type.kind === "array") return fieldNames(type.element);
  return type.kind === "struct" ? type.fields.map(({ name }) => name) : undefined;
}

const namedStruct: Rule = ({ values, traced }) => {
  if (values.length % 2 === 1) return undefined;
  const names = values
    .filter((_, index) => index % 2 === 0)
    .map((name) => (name.kind === "literal" ? name.text : null));
  return structOf(names, (index) => traced(2 * index + 1));
};

const fieldForEachArgument: Rule = ({ values, traced }, type) => {
  const names = fieldNames(type);
  return names?.length === values.length ? structOf(names, traced) : undefined;
};

const element: Rule = (args) =>
  gather(args, (origins, index) => {
    if (index > 0) return origins.map(blurred);
    const isMap = args.values[0].type.kind === "map" || origins.some(({ place }) => place[0] === VALUES);
    if (!isMap) return origins;
    const keys = origins.filter(({ place }) => place[0] === KEYS).map(blurred);
    return takeFrom(VALUES, origins).concat(keys);
  });

const RULES: readonly (readonly [names: string, rule: Rule])[] = [
  ["named_struct", namedStruct],
  ["struct arrays_zip", fieldForEachArgument],
  ["map map_from_arrays", (args) => gather(args, (origins, index) => putAt(index % 2 ? VALUES : KEYS, origins))],
  ["map_keys", ({ traced }) => takeFrom(KEYS, traced(0))],
  ["map_values", ({ traced }) => takeFrom(VALUES, traced(0))],
  ["index element_at try_element_at get", element],
  ["array coalesce concat array_union array_append array_prepend map_concat", handsOn(() => true)],
  ["if nvl2", conditional],
  [
    "flatten reverse array_compact slice array_slice array_repeat filter collect_list collect_set first_value last_value any_value max_by min_by nth_value",
    handsOn((index) => index === 0),
  ],
  ["lead lag", handsOn((index) => index !== 1)],
];

let rulesByName: Map<string, Rule> | undefined;

/** The origins of a call's result, part by part. Undefined if each part may depend on every argument. */
export function partsOfCall(name: string, args: Arguments, type: DataType): Origins | undefined {
  rulesByName ??= new Map(RULES.flatMap(([names, rule]) => names.split(" ").map((one) => [one, rule] as const)));
  return args.values.length > 0 ? rulesByName.get(name)?.(args, type) : undefined;
}

function exploded(args: Arguments, width: number): Origins[] | undefined {
  const origins = args.traced(0);
  if (width === 1) return [origins];
  return width === 2 ? [takeFrom(KEYS, origins), takeFrom(VALUES, origins)] : undefined;
}

function inlined(args: Arguments, width: number): Origins[] | undefined {
  const origins = args.traced(0);
  const names = fieldNames(args.values[0].type);
  return names?.length === width ? names.map((name) => takeFrom(name.toLowerCase(), origins)) : undefined;
}

function stacked({ values, traced }: Arguments, width: number): Origins[] {
  const columns = Array.from({ length: width }, (): Origin[] => []);
  for (let index = 1; index < values.length; index++) {
    for (const origin of traced(index)) columns[(index - 1) % width].push(origin);
  }
  return columns;
}

/** The origins of each column of a table function. Undefined if each may depend on every argument. */
export function columnsOfGenerator(name: string, args: Arguments, width: number): Origins[] | undefined {
  if (args.values.length === 0) return undefined;
  switch (name) {
    case "explode":
    case "explode_outer":
      return exploded(args, width);
    case "posexplode":
    case "posexplode_outer": {
      const columns = exploded(args, width - 1);
      return columns && [args.traced(0).map(blurred), ...columns];
    }
    case "inline":
    case "inline_outer":
      return inlined(args, width);
    case "stack":
      return stacked(args, width);
    default:
      return undefined;
  }
}
