import type { AstNode } from "../../base/ast.js";

/** A placeholder's number is NaN. */
export interface Limit {
  readonly offset: number;
  readonly count: number;
  readonly node: AstNode;
}

/** The clauses of one TOK_INSERT, which Hive calls a destination, and the calls in them as written. */
export class Branch {
  /** TOK_TAB or TOK_DIR. */
  target: AstNode | undefined = undefined;
  /** Only for a table. */
  overwrites: boolean | undefined = undefined;
  columns: string[] | undefined = undefined;
  select: AstNode | undefined = undefined;
  where: AstNode | undefined = undefined;
  groupBy: AstNode | undefined = undefined;
  having: AstNode | undefined = undefined;
  qualify: AstNode | undefined = undefined;
  orderBy: AstNode | undefined = undefined;
  clusterBy: AstNode | undefined = undefined;
  distributeBy: AstNode | undefined = undefined;
  sortBy: AstNode | undefined = undefined;
  lateralView: AstNode | undefined = undefined;
  limit: Limit | undefined = undefined;
  isPiped = false;
  readonly aggregates: AstNode[] = [];
  /** How many of the aggregates stand in SELECT and HAVING. */
  beforeOrdering = 0;
  readonly windowCalls: AstNode[] = [];
  windowSpecs: Map<string, AstNode> | undefined = undefined;

  constructor(readonly ast: AstNode) {}
}
