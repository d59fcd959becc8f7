import { type AstNode, childrenOfType } from "../../base/ast.js";
import { seenBefore } from "../../base/collections.js";
import { nameOf, stringOf, tableNameParts } from "../lower/text.js";
import { contentOf, leftOf, rightOf } from "../tree/children.js";
import { propertiesIn } from "../tree/definition.js";
import {
  bucketSample,
  isJoin,
  isLateralView,
  isPivot,
  sourceBefore,
  splitSample,
  subqueryParts,
  tableFunctionParts,
  tableReference,
} from "../tree/query.js";
import type { Phase1 } from "./phase1.js";
import { put, type QB } from "./query-block.js";

/** It has no one alias under which to file the lateral views over it. */
function isCompound(source: AstNode): boolean {
  return isJoin(source) || isPivot(source);
}

function beneathLateralViews(source: AstNode): AstNode {
  while (isLateralView(source)) source = sourceBefore(source);
  return source;
}

/** The alias of a TOK_TABREF, or else its bare name. */
export function tableAlias(reference: AstNode, parts: readonly string[]): string {
  const alias = tableReference(reference).alias;
  return alias ? nameOf(alias) : parts[Math.min(parts.length - 1, 1)];
}

/** Registers the tables, subqueries and lateral views of a TOK_FROM, from left to right. */
export function indexSource(from: AstNode, block: QB, phase1: Phase1): void {
  const { parseInfo } = block;
  const root = contentOf(from);
  if (!parseInfo.isSubQ) parseInfo.queryFromExpr = from;
  if (isJoin(root)) parseInfo.joinExpr = root;
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "TOK_UNIQUEJOIN") {
      for (const table of childrenOfType(node, "TOK_TABREF").reverse()) pending.push(table);
    } else if (isJoin(node)) {
      pending.push(rightOf(node), leftOf(node));
    } else if (isPivot(node) || (isLateralView(node) && isCompound(beneathLateralViews(node)))) {
      pending.push(isPivot(node) ? sourceBefore(node) : beneathLateralViews(node));
    } else {
      const alias = indexLeaf(node, block, phase1);
      if (node !== root && isLateralView(node) && !phase1.engine.lateralViewsInJoins) {
        const message = "Hive cannot join a table that has a lateral view";
        const hint = "put the table and its lateral view in a subquery";
        phase1.report(node, "invalid-lateral-view", message, 10085, hint);
      }
      if (alias === undefined && node.type === "TOK_PTBLFUNCTION" && node !== root) {
        phase1.report(node, "missing-alias", "a table function in a join needs an alias");
      }
    }
  }
}

/** Returns the alias that the source goes by. */
function indexLeaf(source: AstNode, block: QB, phase1: Phase1): string | undefined {
  if (source.type === "TOK_TABREF") return indexTable(source, block, phase1);
  if (source.type === "TOK_SUBQUERY") {
    const { query, alias: name } = subqueryParts(source);
    if (!name) return undefined;
    const alias = nameOf(name);
    addAlias(alias, name, block, phase1);
    block.aliasToSubq = put(block.aliasToSubq, alias, phase1.register(query, block.id, alias));
    return alias;
  }
  if (source.type === "TOK_PTBLFUNCTION") {
    const parts = tableFunctionParts(source);
    const name = nameOf(parts.name);
    const alias = parts.alias && nameOf(parts.alias);
    indexLeaf(parts.input, block, phase1);
    if (alias !== undefined) block.aliases.add(alias);
    block.ptfNodeToSpec = put(block.ptfNodeToSpec, source, { name, alias });
    return alias;
  }
  if (!isLateralView(source)) return void phase1.refuse(source, "a FROM clause");
  const views: AstNode[] = [];
  for (; isLateralView(source); source = sourceBefore(source)) views.push(source);
  if (source.type === "TOK_PTBLFUNCTION") {
    phase1.report(source, "invalid-lateral-view", "a lateral view needs a table or subquery before it", 10086);
  }
  const alias = indexLeaf(source, block, phase1);
  if (alias !== undefined)
    block.parseInfo.aliasToLateralViews = put(block.parseInfo.aliasToLateralViews, alias, views.reverse());
  return alias;
}

function addAlias(alias: string, at: AstNode, block: QB, phase1: Phase1): void {
  if (!seenBefore(block.aliases, alias) || phase1.engine.repeatedAliases) return;
  if (block.aliasToSubq.has(alias) || block.parseInfo.tables.some((table) => table.alias === alias)) {
    phase1.report(at, "duplicate-alias", `two tables are named \`${alias}\``, 10008, "give each its own alias");
  }
}

function indexTable(reference: AstNode, block: QB, phase1: Phase1): string {
  const { table } = tableReference(reference);
  const parts = tableNameParts(table);
  const alias = tableAlias(reference, parts);
  addAlias(alias, reference, block, phase1);
  block.parseInfo.tables.push({ alias, parts, name: table });
  for (const clause of reference.children) {
    switch (clause.type) {
      case "TOK_TABNAME":
      case "Identifier":
        break;
      case "TOK_TABLEPROPERTIES": {
        const pairs = propertiesIn(reference).map(({ key, value }) => [stringOf(key), stringOf(value)] as const);
        block.aliasToProps = put(block.aliasToProps, alias, new Map(pairs));
        break;
      }
      case "TOK_TABLEBUCKETSAMPLE": {
        const { numerator, denominator, keys: exprs } = bucketSample(clause);
        if (exprs.length > 2)
          phase1.report(clause, "invalid-sample", "a bucket sample takes at most two columns", 10039);
        if (numerator > denominator) {
          phase1.report(clause, "invalid-sample", `there is no bucket ${numerator} out of ${denominator}`, 10061);
        }
        block.parseInfo.nameToSample = put(block.parseInfo.nameToSample, alias, { numerator, denominator, exprs });
        break;
      }
      case "TOK_TABLESPLITSAMPLE": {
        const { unit, amount } = splitSample(clause);
        if (unit === "TOK_PERCENT" && amount > 100)
          phase1.report(clause, "invalid-sample", "a sample is 0 to 100 percent");
        break;
      }
      case "TOK_AS_OF_TIME":
      case "TOK_AS_OF_VERSION":
        block.aliasToSystemVersion = put(block.aliasToSystemVersion, alias, clause);
        break;
      default:
        phase1.refuse(clause, "a table's reference");
    }
  }
  return alias;
}
