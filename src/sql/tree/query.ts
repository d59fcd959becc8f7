/** The parts of queries and of the statements that change rows. */
import { type AstNode, childOfType, childrenOfType, NO_CHILDREN } from "../../base/ast.js";
import { contentOf, hasChild, requireChild } from "./children.js";

export interface InsertDestination {
  /** TOK_DESTINATION or TOK_INSERT_INTO. */
  readonly clause: AstNode;
  /** TOK_TAB or TOK_DIR. */
  readonly target: AstNode;
  /** A TOK_TABNAME, a directory's path, or TOK_TMP_FILE for rows that go to the client. */
  readonly name: AstNode;
  /** Its TOK_PARTSPEC. */
  readonly partition: AstNode | undefined;
  readonly overwrites: boolean;
}

/** Where a TOK_INSERT sends its rows. Every SELECT has one. */
export function insertDestination(branch: AstNode): InsertDestination {
  const clause = branch.children[0];
  const target = contentOf(clause);
  const overwrites = clause.type === "TOK_DESTINATION" || hasChild(clause, "TOK_REPLACE_WHERE");
  return { clause, target, name: contentOf(target), partition: childOfType(target, "TOK_PARTSPEC"), overwrites };
}

/** The TOK_SELECT or TOK_SELECTDI of a TOK_INSERT. */
export function selectClauseOf(branch: AstNode): AstNode {
  return childOfType(branch, "TOK_SELECTDI") ?? requireChild(branch, "TOK_SELECT");
}

export interface SelectItemParts {
  readonly value: AstNode;
  /** Only a table function has more than one. */
  readonly aliases: readonly AstNode[];
}

/** A TOK_SELEXPR. */
export function selectItem({ children }: AstNode): SelectItemParts {
  return { value: children[0], aliases: children.length > 1 ? children.slice(1) : NO_CHILDREN };
}

/** The TOK_TRANSFORM of a TOK_SELECT that runs a program. */
export function transformIn({ children }: AstNode): AstNode | undefined {
  return childOfType(children[children.length - 1], "TOK_TRANSFORM");
}

/** A TOK_TRANSFORM: its input expressions, its program, and the TOK_ALIASLIST or TOK_TABCOLLIST after AS. */
export function transformParts(transform: AstNode): {
  inputs: readonly AstNode[];
  program: AstNode;
  outputs: AstNode | undefined;
} {
  const outputs = childOfType(transform, "TOK_ALIASLIST") ?? childOfType(transform, "TOK_TABCOLLIST");
  return { inputs: transform.children[0].children, program: transform.children[3], outputs };
}

export interface TableReference {
  /** Its TOK_TABNAME. */
  readonly table: AstNode;
  readonly alias: AstNode | undefined;
}

/** A TOK_TABREF. */
export function tableReference(reference: AstNode): TableReference {
  return { table: reference.children[0], alias: childOfType(reference, "Identifier") };
}

export interface SubqueryParts {
  readonly query: AstNode;

  readonly alias: AstNode | undefined;
  /** The names that it gives the query's columns. */
  readonly columns: readonly AstNode[] | undefined;
}

/** A TOK_SUBQUERY in FROM. */
export function subqueryParts(subquery: AstNode): SubqueryParts {
  const { children } = subquery;
  return { query: children[0], alias: children[1], columns: childOfType(subquery, "TOK_TABCOLNAME")?.children };
}

export interface CteParts {
  readonly name: AstNode;
  readonly query: AstNode;
  readonly columns: readonly AstNode[];
}

/** A TOK_SUBQUERY under a TOK_CTE. */
export function cteParts({ children }: AstNode): CteParts {
  return { query: children[0], name: children[1], columns: children[2]?.children ?? NO_CHILDREN };
}

export function isJoin({ type }: AstNode): boolean {
  return type !== "TOK_TABREF" && type.endsWith("JOIN");
}

export interface JoinParts {
  readonly left: AstNode;
  readonly right: AstNode;
  /** The condition of ON. */
  readonly on: AstNode | undefined;
  /** The names of USING. */
  readonly using: readonly AstNode[] | undefined;
  readonly natural: boolean;
}

/** A TOK_JOIN, or any other join but TOK_UNIQUEJOIN. */
export function joinParts({ children }: AstNode): JoinParts {
  const criterion = children.at(2);
  const using = criterion?.type === "TOK_TABCOLNAME" ? criterion.children : undefined;
  const natural = criterion?.type === "TOK_NATURAL";
  return { left: children[0], right: children[1], on: using || natural ? undefined : criterion, using, natural };
}

export function isLateralView({ type }: AstNode): boolean {
  return type === "TOK_LATERAL_VIEW" || type === "TOK_LATERAL_VIEW_OUTER";
}

export function isPivot({ type }: AstNode): boolean {
  return type === "TOK_PIVOT" || type === "TOK_UNPIVOT";
}

/** What a join, a lateral view or a pivot in FROM extends: everything written before it. */
export function sourceBefore(link: AstNode): AstNode {
  return link.children[isLateralView(link) ? 1 : 0];
}

/** A TOK_LATERAL_VIEW or TOK_LATERAL_VIEW_OUTER. */
export function lateralViewParts(view: AstNode): { call: AstNode; alias: AstNode; columns: AstNode[] } {
  const item = contentOf(view.children[0]);
  const alias = contentOf(requireChild(item, "TOK_TABALIAS"));
  return { call: item.children[0], alias, columns: childrenOfType(item, "Identifier") };
}

/** A TOK_PIVOT or TOK_UNPIVOT. `head` is a pivot's list of aggregates, or the name of an unpivot's label. */
export function pivotParts(pivot: AstNode): { head: AstNode; columns: readonly AstNode[]; entries: AstNode } {
  return {
    head: pivot.children[pivot.type === "TOK_PIVOT" ? 1 : 2],
    columns: requireChild(pivot, "TOK_TABCOLNAME").children,
    entries: requireChild(pivot, "TOK_EXPLIST"),
  };
}

export interface TableFunctionParts {
  readonly name: AstNode;
  readonly alias: AstNode | undefined;
  readonly input: AstNode;
  /** The clauses of its TOK_PARTITIONINGSPEC. */
  readonly partitioning: readonly AstNode[];
  readonly args: readonly AstNode[];
}

/** A TOK_PTBLFUNCTION. */
export function tableFunctionParts({ children: [name, ...rest] }: AstNode): TableFunctionParts {
  const alias = rest[0].type === "Identifier" ? rest.shift() : undefined;
  const [input, ...args] = rest;
  const spec = args[0]?.type === "TOK_PARTITIONINGSPEC" ? args.shift() : undefined;
  return { name, alias, input, partitioning: spec?.children ?? NO_CHILDREN, args };
}

/** A TOK_TABLEBUCKETSAMPLE. A placeholder's number is NaN. */
export function bucketSample({ children }: AstNode): { numerator: number; denominator: number; keys: AstNode[] } {
  return { numerator: Number(children[0].text), denominator: Number(children[1].text), keys: children.slice(2) };
}

/** A TOK_TABLESPLITSAMPLE. The unit is TOK_PERCENT, TOK_ROWCOUNT or TOK_LENGTH. */
export function splitSample({ children }: AstNode): { unit: AstNode["type"]; amount: number } {
  return { unit: children[0].type, amount: Number(children[1].text) };
}

/** A TOK_LIMIT. A placeholder's number is NaN. */
export function limitParts({ children }: AstNode): { offset: number; count: number } {
  const count = Number(children[children.length - 1].text);
  return { offset: children.length > 1 ? Number(children[0].text) : 0, count };
}

/** A TOK_MERGE. Each branch is a WHEN clause. */
export function mergeParts({ children: [target, source, on, ...rest] }: AstNode): {
  target: AstNode;
  source: AstNode;
  on: AstNode;
  branches: AstNode[];
} {
  return {
    target,
    source,
    on,
    branches: rest.filter(({ type }) => type !== "QUERY_HINT" && type !== "TOK_CTE" && type !== "TOK_SCHEMA_EVOLUTION"),
  };
}

/** A WHEN clause of MERGE: its TOK_UPDATE, TOK_DELETE or TOK_INSERT, and the condition after AND. */
export function mergeBranch({ children }: AstNode): { action: AstNode; guard: AstNode | undefined } {
  return { action: children[0], guard: children[1] };
}
