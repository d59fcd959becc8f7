import { type AstNode, childrenOfType } from "../../base/ast.js";
import { concatenated } from "../../base/collections.js";
import type { Cte, FromItem, Query, SetOperation, Values } from "../../plan/unresolved.js";
import type { QB, QBExpr, SetOpcode } from "../phase1/query-block.js";
import type { Branch } from "../phase1/branch-clauses.js";
import { contentOf, contentOfType, hasChild } from "../tree/children.js";
import { calleeOf, operandsOfCall } from "../tree/expression.js";
import { cteParts, selectItem } from "../tree/query.js";
import { lowerAll } from "./expressions.js";
import { Lowering } from "./lowering.js";
import { lowerRelation } from "./relations.js";
import { lowerSelect, withLimit } from "./select.js";
import { nameOf } from "./text.js";

export class QueryLowering extends Lowering {
  subquery(query: AstNode, alias: string): Query {
    return lowerBlocks(this.phase1.blocksOf(query, alias), this);
  }
}

export function lowerCtes(block: QB, outer: Lowering): Cte[] {
  if (block.aliasToCTEs.size === 0) return [];
  const recursive = childrenOfType(block.ast, "TOK_CTE").some((clause) => hasChild(clause, "KW_RECURSIVE"));
  return [...block.aliasToCTEs].map(([name, { node, query, columns }]) => {
    const lowering = new QueryLowering(outer.options, outer.database, [], outer.names);
    const at = cteParts(node).name;
    return { at, name, columns, recursive, query: lowering.subquery(query, name), problems: lowering.problems };
  });
}

export function lowerFrom(block: QB, lowering: Lowering): FromItem {
  const source = contentOfType(block.ast, "TOK_FROM");
  return source ? lowerRelation(source, lowering) : { kind: "oneRow", at: block.ast };
}

function onlyBranch(block: QB): Branch {
  return block.parseInfo.branches[0];
}

/** The query of a block that has one destination, without its CTEs. */
export function lowerBody(block: QB, lowering: Lowering): Query {
  const operation = wrappedSetOperation(block);
  let query: Query | undefined = operation
    ? lowerBlocks(operation, lowering, block.numSelDi > 0)
    : lowerValues(block, lowering);
  if (!query || hasClauses(block)) {
    const from: FromItem = query
      ? { kind: "derived", at: query.at, query, alias: undefined }
      : lowerFrom(block, lowering);
    const select = lowerSelect(onlyBranch(block), from, lowering);
    query = operation ? { ...select, distinct: false } : select;
  }
  return withLimit(query, onlyBranch(block), lowering);
}

function lowerBlock(block: QB, lowering: Lowering): Query {
  const query = lowerBody(block, lowering);
  return block.aliasToCTEs.size > 0 ? { kind: "with", at: block.ast, ctes: lowerCtes(block, lowering), query } : query;
}

/** Whether the block's only branch has more than a destination, SELECT and LIMIT. */
function hasClauses(block: QB): boolean {
  const { ast, limit } = onlyBranch(block);
  return ast.children.length > (limit ? 3 : 2);
}

/** The parser wraps a set operation in a block that selects TOK_SETCOLREF, with DISTINCT for UNION DISTINCT. */
function wrappedSetOperation(block: QB): QBExpr | undefined {
  const item = onlyBranch(block).select?.children.at(0);
  const isWrapper = item?.type === "TOK_SELEXPR" && selectItem(item).value.type === "TOK_SETCOLREF";
  return isWrapper ? block.aliasToSubq.values().next().value : undefined;
}

const OPERATORS: Readonly<Record<SetOpcode, SetOperation["operator"]>> = {
  UNION: "union",
  INTERSECT: "intersect",
  INTERSECTALL: "intersect",
  EXCEPT: "except",
  EXCEPTALL: "except",
};

/** Makes one n-ary operation of each run of the same operator. A UNION DISTINCT takes in every UNION to its left. */
function lowerBlocks(root: QBExpr, lowering: Lowering, distinct = false): Query {
  if (root.opcode === "NULLOP" && !wrappedSetOperation(root.qb)) return lowerBlock(root.qb, lowering);
  const runs: { operator: SetOperation["operator"]; all: boolean; operands: QBExpr[] }[] = [];
  let first = root;
  for (;;) {
    if (first.opcode !== "NULLOP") {
      const operator = OPERATORS[first.opcode];
      const all = operator === "union" ? !distinct : first.opcode.endsWith("ALL");
      const run = runs.at(-1);
      if (run?.operator === operator && (run.all === all || (operator === "union" && all)))
        run.operands.push(first.qbexpr2);
      else runs.push({ operator, all, operands: [first.qbexpr2] });
      first = first.qbexpr1;
      distinct = false;
      continue;
    }
    const { qb } = first;
    const wrapped = wrappedSetOperation(qb);
    if (!wrapped || hasClauses(qb) || onlyBranch(qb).limit || qb.aliasToCTEs.size > 0) break;
    first = wrapped;
    distinct ||= qb.numSelDi > 0;
  }
  return runs.reduceRight(
    (left: Query, { operator, all, operands }): Query => {
      const inputs = concatenated(
        [left],
        operands.reverse().map((operand) => lowerBlocks(operand, lowering)),
      );
      const at = { start: left.at.start, end: inputs[inputs.length - 1].at.end };
      return { kind: "setOperation", at, operator, all, inputs };
    },
    lowerBlock(first.qb, lowering),
  );
}

function argumentsOf(node: AstNode | undefined, name: string): readonly AstNode[] | undefined {
  return node?.type === "TOK_FUNCTION" && calleeOf(node).text === name ? operandsOfCall(node) : undefined;
}

/** The parser writes VALUES as `SELECT inline(array(struct(...), ...))` without FROM. */
function lowerValues(block: QB, lowering: Lowering): Values | undefined {
  if (block.aliases.size > 0 || hasClauses(block)) return undefined;
  const clause = onlyBranch(block).select;
  if (clause?.children.length !== 1) return undefined;
  const { value: call, aliases } = selectItem(contentOf(clause));
  const rows = argumentsOf(argumentsOf(call, "inline")?.[0], "array")?.map((row) => argumentsOf(row, "struct"));
  if (!rows?.length || !rows.every((row) => row !== undefined) || rows[0].length === 0) return undefined;
  const isAlias = ({ type }: AstNode): boolean => type === "TOK_ALIAS";
  const names = aliases.length > 0 ? aliases : rows[0].filter(isAlias).map(contentOf);
  const cells = rows.map((row) => row.filter((cell) => !isAlias(cell)));
  return { kind: "values", at: clause, rows: cells.map((row) => lowerAll(row, lowering)), columns: names.map(nameOf) };
}
