import { type AstNode, childOfType } from "../../base/ast.js";
import type { Insert, Statement } from "../../plan/unresolved.js";
import type { QB } from "../phase1/query-block.js";
import { hasChild } from "../tree/children.js";
import { insertDestination } from "../tree/query.js";
import { lowerChange, lowerMerge } from "./changes.js";
import type { Lowering } from "./lowering.js";
import { nameFrom, shared } from "./nodes.js";
import { lowerPartitionSpec } from "./partition-spec.js";
import { lowerBody, lowerCtes, lowerFrom } from "./queries.js";
import { lowerSelect, withLimit } from "./select.js";
import { lowerTableName, pathOf } from "./tables.js";
import { stringOf } from "./text.js";

export interface Lowered {
  readonly statement: Statement;
  /** UPDATE, DELETE and MERGE have none. */
  readonly queryBlock: QB | undefined;
}

/** Lowers a TOK_QUERY, TOK_UPDATE_TABLE, TOK_DELETE_FROM or TOK_MERGE. */
export function lowerStatement(ast: AstNode, lowering: Lowering): Lowered {
  const virtualNames = lowering.names.virtual;
  const queryBlock = lowering.phase1.topBlock(ast);
  const ctes = lowerCtes(queryBlock, lowering);
  if (ast.type !== "TOK_QUERY") {
    const actions = ast.type === "TOK_MERGE" ? lowerMerge(ast, lowering) : [lowerChange(ast, lowering)];
    return { statement: { ctes, actions, virtualNames }, queryBlock: undefined };
  }
  return { statement: { ctes, actions: lowerInserts(queryBlock, lowering), virtualNames }, queryBlock };
}

function lowerInserts(block: QB, lowering: Lowering): Insert[] {
  const { branches } = block.parseInfo;
  const source = branches.length > 1 ? shared(lowerFrom(block, lowering)) : undefined;
  return branches.map((branch) => ({
    kind: "insert",
    at: branch.ast,
    destination: lowerDestination(branch.ast, lowering),
    query: source ? withLimit(lowerSelect(branch, source, lowering), branch, lowering) : lowerBody(block, lowering),
  }));
}

function lowerDestination(branch: AstNode, lowering: Lowering): Insert["destination"] {
  const { clause, target, name, partition, overwrites } = insertDestination(branch);
  if (name.type === "TOK_TMP_FILE") return { kind: "result" };
  const path = target.type === "TOK_TAB" ? pathOf(name, lowering) : stringOf(name);
  if (path !== undefined) return { kind: "path", path, local: hasChild(target, "KW_LOCAL") };
  const listed = childOfType(clause, "TOK_TABCOLNAME")?.children.map(nameFrom);
  return {
    kind: "table",
    at: name,
    parts: lowerTableName(name, lowering),
    overwrite: overwrites,
    evolves: hasChild(clause, "TOK_SCHEMA_EVOLUTION"),
    ifNotExists: hasChild(clause, "TOK_IFNOTEXISTS"),
    partition: lowerPartitionSpec(partition),
    columns: hasChild(clause, "TOK_BY_NAME") ? "byName" : listed,
  };
}
