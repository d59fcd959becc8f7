import { commonType } from "../../types/coercion/coercion.js";
import { type DataType, formatType, INT, STRING, UNKNOWN, VOID } from "../../types/data-type.js";
import { sameType } from "../../types/groups.js";
import { constantInteger, type Definitions, type Derivation, partitioned, table } from "../definition.js";

export function columns(types: Readonly<Record<string, DataType>>): DataType {
  return { kind: "struct", fields: Object.keys(types).map((name) => ({ name, type: types[name] })) };
}

function numbered(prefix: string, types: readonly DataType[]): DataType {
  return { kind: "struct", fields: types.map((type, index) => ({ name: prefix + index, type })) };
}

const explode: Derivation = ([type]) => {
  if (type.kind === "array") return columns({ col: type.element });
  return type.kind === "map" ? columns({ key: type.key, value: type.value }) : UNKNOWN;
};

const posexplode: Derivation = ([type]) => columns({ pos: INT, val: type.kind === "array" ? type.element : UNKNOWN });

const inline: Derivation = ([type]) =>
  type.kind === "array" && type.element.kind === "struct"
    ? type.element
    : { reason: "takes an array of structs", fault: 0 };

const stack: Derivation = ([countType, ...types], args, engine) => {
  const rows = constantInteger(args[0]) ?? 0;
  if (rows < 1) return { reason: "takes a positive constant as its number of rows", fault: 0 };
  const width = Math.ceil(types.length / rows);
  const columnTypes = new Array<DataType>(width).fill(VOID);
  for (const [index, type] of types.entries()) {
    const column = columnTypes[index % width];
    const exact =
      column.kind === "void" || type.kind === "void" || type.kind === "unknown" || column.kind === "unknown";
    const common = column.kind === "void" ? type : commonType("union", column, type, engine);
    if (!common || (!engine.stackConverts && !exact && !sameType(column, type))) {
      return { reason: `cannot mix ${formatType(column)} and ${formatType(type)} in a column`, fault: index + 1 };
    }
    columnTypes[index % width] = common;
  }
  const argumentTypes = [countType, ...types.map((_, index) => columnTypes[index % width])];
  return { type: numbered("col", columnTypes), argumentTypes };
};

const stringColumns: Derivation = (types) => numbered("c", types.slice(1).fill(STRING));

export const TABLE_FUNCTIONS: Definitions = {
  explode: table("array|map", { derive: explode }),
  posexplode: table("array", { derive: posexplode }),
  inline: table("array", { derive: inline }),
  stack: table("int, any, any...", { derive: stack }),
  "json_tuple parse_url_tuple": table("text, text, text...", { derive: stringColumns, plainStrings: true }),
  replicate_rows: table("bigint, any, any...", { derive: (types) => numbered("col", types) }),
  "noop noopstreaming noopwithmap noopwithmapstreaming matchpath windowingtablefunction": partitioned("any..."),
};
