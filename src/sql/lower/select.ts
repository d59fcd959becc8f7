import type { AstNode } from "../../base/ast.js";
import { NONE } from "../../base/collections.js";
import { errorAt } from "../../base/diagnostic.js";
import { isTemplated } from "../../base/placeholder.js";
import { find } from "../../base/walk.js";
import type { Expression, FromItem, GroupBy, Query, Script, Select } from "../../plan/unresolved.js";
import { STRING } from "../../types/data-type.js";
import type { Branch } from "../phase1/branch-clauses.js";
import { contentOf } from "../tree/children.js";
import { transformIn, transformParts } from "../tree/query.js";
import { lowerAll, lowerExpression, lowerSortKeys } from "./expressions.js";
import { lowerItems, lowerLateralView } from "./items.js";
import type { Lowering } from "./lowering.js";
import { unaliased } from "./nodes.js";
import { nameOf, stringOf } from "./text.js";
import { lowerType } from "./types.js";

/** The clauses of one destination of a block, over its lowered FROM. */
export function lowerSelect(branch: Branch, from: FromItem, lowering: Lowering): Select {
  const outerWindows = lowering.windows;
  lowering.windows = branch.windowSpecs;
  const { lateralView, groupBy } = branch;
  const clause = branch.select!;
  const transform = transformIn(clause);
  const distributeBy = branch.clusterBy ?? branch.distributeBy;
  const select: Select = {
    kind: "select",
    at: clause,
    from: lateralView ? lowerLateralView(lateralView, from, lowering) : from,
    where: lowerCondition(branch.where, lowering),
    groupBy: groupBy && lowerGroupBy(groupBy, lowering),
    having: lowerCondition(branch.having, lowering),
    qualify: lowerCondition(branch.qualify, lowering),
    items: transform
      ? lowerAll(transformParts(transform).inputs, lowering).map(unaliased)
      : lowerItems(clause, lowering),
    script: transform && lowerScript(transform, lowering),
    distinct: clause.type === "TOK_SELECTDI",
    isPiped: branch.isPiped,
    distributeBy: distributeBy ? lowerAll(distributeBy.children, lowering) : NONE,
    sort: lowerSort(branch, lowering),
  };
  lowering.windows = outerWindows;
  return select;
}

function lowerCondition(clause: AstNode | undefined, lowering: Lowering): Expression | undefined {
  return clause && lowerExpression(contentOf(clause), lowering);
}

/** Spark's grammar takes any expression as a number of rows. */
function isRowCount(value: AstNode): boolean {
  if (isTemplated(value)) return true;
  if (value.type === "MINUS") return value.children.length > 1;
  if (value.type === "Number") return /^\d+$/.test(value.text) && Number(value.text) < 2 ** 31;
  return !["StringLiteral", "NumberLiteral", "IntegralLiteral", "TOK_NULL", "KW_TRUE", "KW_FALSE"].includes(value.type);
}

export function withLimit(input: Query, { limit }: Branch, { engine, problems }: Lowering): Query {
  if (!limit) return input;
  const wrong = engine.checksEveryClause ? limit.node.children.find((value) => !isRowCount(value)) : undefined;
  if (wrong) {
    const message = "a number of rows must be an INT that is not negative";
    problems.push(errorAt(wrong, "invalid-literal", message, { errorClass: "INVALID_LIMIT_LIKE_EXPRESSION" }));
  }
  const count = Number.isNaN(limit.count + limit.offset) ? undefined : limit.count;
  return { kind: "limit", at: limit.node, input, count, offset: limit.offset || 0 };
}

function lowerSort({ orderBy, sortBy, clusterBy }: Branch, lowering: Lowering): Select["sort"] {
  const clause = orderBy ?? sortBy ?? clusterBy;
  // A subquery there counts for the distribution only: lowering it here too would double the work at each level.
  if (clause?.type === "TOK_CLUSTERBY" && find(clause, "TOK_SUBQUERY_EXPR")) return undefined;
  return clause && { at: clause, keys: lowerSortKeys(clause, lowering), global: clause.type === "TOK_ORDERBY" };
}

function lowerGroupBy(clause: AstNode, lowering: Lowering): GroupBy {
  const keys: Expression[] = [];
  const listed: Expression[][] = [];
  for (const child of clause.children) {
    if (child.type === "TOK_GROUPING_SETS_EXPRESSION") listed.push(lowerAll(child.children, lowering));
    else keys.push(lowerExpression(child, lowering));
  }
  let sets: GroupBy["sets"];
  if (clause.type === "TOK_ROLLUP_GROUPBY") sets = "rollup";
  else if (clause.type === "TOK_CUBE_GROUPBY") sets = "cube";
  else if (clause.type === "TOK_GROUPING_SETS") sets = listed;
  return { at: clause, keys, sets };
}

const DEFAULT_SCRIPT_COLUMNS = ["key", "value"].map((name) => ({ name, type: STRING }));

function lowerScript(transform: AstNode, lowering: Lowering): Script {
  const { program, outputs } = transformParts(transform);
  const names = new Set<string>();
  const columns = outputs?.children.map((column) => {
    const [identifier = column, type] = column.children;
    const name = nameOf(identifier);
    if (names.has(name)) lowering.fail(identifier, "duplicate-column", `two columns are named \`${name}\``, 10074);
    names.add(name);
    return { name, type: type ? lowerType(type, lowering.problems) : STRING };
  });
  return { at: transform, program: stringOf(program), columns: columns ?? DEFAULT_SCRIPT_COLUMNS };
}
