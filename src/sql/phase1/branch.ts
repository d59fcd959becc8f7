import { type AstNode, childOfType } from "../../base/ast.js";
import { nameOf, qualifiedName, tableNameParts } from "../lower/text.js";
import { contentOf, hasChild } from "../tree/children.js";
import { partitionTerm } from "../tree/definition.js";
import { insertDestination, limitParts } from "../tree/query.js";
import { Branch } from "./branch-clauses.js";
import { CallScan, registerSubqueries } from "./calls.js";
import type { Phase1 } from "./phase1.js";
import { put, type QB, type QBParseInfo } from "./query-block.js";

/** Files the clauses of a TOK_INSERT under the block's next destination. */
export function indexBranch(insert: AstNode, block: QB, phase1: Phase1): void {
  const branch = new Branch(insert);
  block.parseInfo.branches.push(branch);
  const calls = new CallScan(branch, block, phase1);
  for (const clause of insert.children) {
    switch (clause.type) {
      case "TOK_DESTINATION":
      case "TOK_INSERT_INTO":
        indexDestination(branch, block.parseInfo, phase1);
        break;
      case "TOK_SELECTDI":
      case "TOK_SELECT":
        branch.select = clause;
        indexSelect(clause, block);
        calls.scan(clause);
        calls.closeDistinctCalls();
        break;
      case "TOK_WHERE":
        branch.where = clause;
        registerSubqueries(clause, block, phase1);
        break;
      case "TOK_GROUPBY":
      case "TOK_ROLLUP_GROUPBY":
      case "TOK_CUBE_GROUPBY":
      case "TOK_GROUPING_SETS":
        branch.groupBy = clause;
        break;
      case "TOK_HAVING":
        branch.having = clause;
        calls.scan(contentOf(clause));
        calls.closeDistinctCalls();
        break;
      case "TOK_QUALIFY":
        branch.qualify = clause;
        calls.scan(contentOf(clause));
        break;
      case "KW_WINDOW":
        calls.defineWindows(clause);
        break;
      case "TOK_ORDERBY":
        branch.orderBy = clause;
        calls.scan(clause);
        break;
      case "TOK_CLUSTERBY":
        branch.clusterBy = clause;
        break;
      case "TOK_DISTRIBUTEBY":
        branch.distributeBy = clause;
        break;
      case "TOK_SORTBY":
        branch.sortBy = clause;
        break;
      case "TOK_LATERAL_VIEW":
      case "TOK_LATERAL_VIEW_OUTER":
        branch.lateralView = clause;
        break;
      case "TOK_LIMIT": {
        const { offset, count } = limitParts(clause);
        branch.limit = { offset, count, node: clause };
        break;
      }
      case "TOK_PIPE":
        branch.isPiped = true;
        break;
      // All that Hive's parser leaves of `GROUP BY ()`.
      case "LPAREN":
      case "RPAREN":
        break;
      default:
        phase1.refuse(clause, "a query");
    }
  }
  checkOrderingConflicts(branch, phase1);
}

function indexDestination(branch: Branch, info: QBParseInfo, phase1: Phase1): void {
  const { clause, target, name, partition, overwrites } = insertDestination(branch.ast);
  branch.target = target;
  if (info.isSubQ && name.type !== "TOK_TMP_FILE") {
    phase1.report(clause, "insert-in-subquery", "a subquery cannot INSERT", 10024);
  }
  if (target.type !== "TOK_TAB") return;

  branch.overwrites = overwrites;
  const table = qualifiedName(tableNameParts(name), phase1.database);
  if (overwrites) info.insertOverwriteTables = put(info.insertOverwriteTables, table, clause);
  else info.insertIntoTables = put(info.insertIntoTables, table, clause);
  const dynamic = partition?.children.find((term) => !partitionTerm(term).value);
  if (dynamic && hasChild(clause, "TOK_IFNOTEXISTS")) {
    phase1.report(dynamic, "invalid-partition-spec", "IF NOT EXISTS needs a value for every partition column", 10127);
  }
  const columns = childOfType(clause, "TOK_TABCOLNAME");
  if (!columns) return;
  const names = new Set<string>();
  for (const column of columns.children) {
    const name = nameOf(column);
    if (names.has(name)) phase1.report(column, "duplicate-column", `the column list names \`${name}\` twice`);
    names.add(name);
  }
  branch.columns = [...names];
}

function indexSelect(clause: AstNode, block: QB): void {
  block.numSels++;
  if (clause.type === "TOK_SELECTDI") block.numSelDi++;
  block.parseInfo.hints = childOfType(clause, "QUERY_HINT") ?? block.parseInfo.hints;
}

const ORDERING_CONFLICTS = [
  ["clusterBy", "distributeBy", "CLUSTER BY and DISTRIBUTE BY", 10046],
  ["orderBy", "distributeBy", "ORDER BY and DISTRIBUTE BY", 10047],
  ["clusterBy", "sortBy", "CLUSTER BY and SORT BY", 10048],
  ["orderBy", "sortBy", "ORDER BY and SORT BY", 10049],
  ["orderBy", "clusterBy", "ORDER BY and CLUSTER BY", 10050],
] as const;

function checkOrderingConflicts(branch: Branch, phase1: Phase1): void {
  if (!branch.distributeBy && !branch.sortBy && !branch.clusterBy) return;
  for (const [first, second, names, hiveCode] of ORDERING_CONFLICTS) {
    const clause = branch[first] && branch[second];
    if (clause) return phase1.report(clause, "clause-conflict", `a query cannot have both ${names}`, hiveCode);
  }
}
