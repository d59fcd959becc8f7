import type { AstNode } from "../../base/ast.js";
import { toStringTree } from "../../base/print.js";
import type { QB, QBExpr } from "../../sql/phase1/query-block.js";

export type Plain = string | number | boolean | null | Plain[] | { [key: string]: Plain };

/** Hive's ids grow by a suffix for each UNION, so a long chain would print quadratically. */
const LONGEST_ID = 120;

// The other fields repeat what these show.
const OF_BLOCK = [
  "aliasToTabs",
  "aliasToSubq",
  "aliasToSubqExpr",
  "aliasToProps",
  "aliasToSystemVersion",
  "aliasToCTEs",
  "ptfNodeToSpec",
  "numSels",
  "numSelDi",
  "id",
] as const;
const OF_PARSE_INFO = [
  "isSubQ",
  "joinExpr",
  "hints",
  "insertIntoTables",
  "insertOverwriteTables",
  "nameToSample",
  "aliasToLateralViews",
  "nameToDest",
  "nameToDestSchema",
  "destToOpType",
  "destToSelExpr",
  "destToWhereExpr",
  "destToGroupby",
  "destToHaving",
  "destToQualify",
  "destToOrderby",
  "destToClusterby",
  "destToDistributeby",
  "destToSortby",
  "destToLateralView",
  "destToLimit",
  "destRollups",
  "destCubes",
  "pipedDests",
  "destGroupingSets",
  "destToAggregationExprs",
  "destToDistinctFuncExprs",
  "destToWindowingExprs",
] as const;

/**
 * A statement's query blocks as plain data under Hive's field names, the top one first. Clauses become their text, a
 * subquery becomes the index of its block, and empty fields are left out.
 */
export function listQueryBlocks(top: QB, script: string): Record<string, Plain>[] {
  const blocks = [top];

  /** A set operation is a list read from left to right, such as `[1, "UNION", 2]`. */
  const operands = (root: QBExpr): Plain => {
    const rest: Exclude<QBExpr, { opcode: "NULLOP" }>[] = [];
    let first = root;
    for (; first.opcode !== "NULLOP"; first = first.qbexpr1) rest.push(first);
    const index = blocks.push(first.qb) - 1;
    return rest.length === 0
      ? index
      : [index, ...rest.reverse().flatMap((next) => [next.opcode, operands(next.qbexpr2)])];
  };

  const fields = (entries: Iterable<[unknown, unknown]>): Record<string, Plain> =>
    Object.fromEntries(
      [...entries].filter(([, value]) => !isEmpty(value)).map(([key, value]) => [plain(key), plain(value)]),
    );

  const shown = (value: object): [string, unknown][] =>
    Object.entries(value).filter(([key]) => key !== "node" && key !== "alias");

  const plain = (value: unknown): Plain => {
    if (typeof value !== "object" || value === null) return value as Plain;
    if (value instanceof Map) return fields(value);
    if (value instanceof Set || Array.isArray(value)) return [...value].map(plain);
    if ("opcode" in value) return operands(value as QBExpr);
    return "children" in value ? textOf(value as AstNode, script) : fields(shown(value));
  };

  const listed = [];
  for (const block of blocks) {
    const { id, destToWindowingSpec, parseInfo } = block;
    const entries: [string, unknown][] = [
      ...OF_BLOCK.map((key): [string, unknown] => [key, block[key]]),
      ...OF_PARSE_INFO.map((key): [string, unknown] => [key, parseInfo[key]]),
      ["destToWindowingSpec", destToWindowingSpec],
    ];
    listed.push({ ...fields(entries), id: id && shortened(id) });
  }
  return listed;
}

function isEmpty(value: unknown): boolean {
  if (value instanceof Map) return [...value.values()].every(isEmpty);
  return (
    value === undefined || (value instanceof Set && value.size === 0) || (Array.isArray(value) && value.length === 0)
  );
}

/** A node that the parser made up, such as a query's destination, has no text of its own. */
function textOf(node: AstNode, script: string): string {
  return node.end > node.start ? script.slice(node.start, node.end) : toStringTree(node);
}

function shortened(id: string): string {
  return id.length > LONGEST_ID ? `${id.slice(0, LONGEST_ID / 2)}...${id.slice(-LONGEST_ID / 2)}` : id;
}
