import { type AstNode, childOfType, childrenOfType, type NodeType } from "../base/ast.js";
import type { Problem } from "../base/diagnostic.js";
import { find } from "../base/walk.js";
import type { Expression } from "../plan/expression.js";
import type { Column, Table } from "../plan/table.js";
import { resolveExpression } from "../resolve/analyze-query.js";
import { nameOf } from "../sql/lower/text.js";
import { contentOfType, hasChild } from "../sql/tree/children.js";
import { columnDefinition, subjectOf } from "../sql/tree/definition.js";
import { formatType } from "../types/data-type.js";
import { isComplex } from "../types/groups.js";
import { findColumn, mustDiffer, requireColumn, withColumns } from "./columns.js";
import type { Context } from "./context.js";

/** The metastore's limit on a constraint's name, and on the text of its expression. */
const LONGEST_TEXT = 255;
const INVALID_CONSTRAINT = 10326;
const MISPLACED_AGGREGATE = 10128;

const KEYS = new Set<NodeType>(["TOK_PRIMARY_KEY", "TOK_FOREIGN_KEY", "TOK_UNIQUE"]);
const ROW_CONSTRAINTS = new Set<NodeType>(["TOK_NOT_NULL", "TOK_DEFAULT_VALUE", "TOK_CHECK_CONSTRAINT"]);

export interface Constraint {
  readonly node: AstNode;
  /** The identifier of the column that it is written on. A table constraint has none. */
  readonly column: AstNode | undefined;
}

function isConstraint({ type }: AstNode): boolean {
  return type !== "TOK_TABCOL" && (KEYS.has(type) || ROW_CONSTRAINTS.has(type));
}

/** The constraints among a node's children, written on `column`, and those on its TOK_TABCOL children. */
export function constraintsIn(parent: AstNode | undefined, column?: AstNode): Constraint[] {
  const found: Constraint[] = [];
  for (const node of parent?.children ?? []) {
    if (isConstraint(node)) found.push({ node, column });
    if (node.type !== "TOK_TABCOL") continue;
    // The first two are its name and type.
    for (let index = 2; index < node.children.length; index++) {
      const part = node.children[index];
      if (isConstraint(part)) found.push({ node: part, column: columnDefinition(node).name });
    }
  }
  return found;
}

/** Checks constraints, and returns the table with its NOT NULL and DEFAULT constraints noted on their columns. */
export function constrain(table: Table, constraints: readonly Constraint[], context: Context): Table {
  const changes = new Map<string, Partial<Column>>();
  for (const constraint of constraints) {
    const { node, column } = constraint;
    checkOptions(node, context);
    if (KEYS.has(node.type)) {
      checkKey(table, constraint, context);
      continue;
    }
    const name = column && nameOf(column);
    const notNull = node.type === "TOK_NOT_NULL";
    const enabled = !hasChild(node, "TOK_DISABLE");
    const isRestricted = (enabled || !notNull) && context.makes("invalidConstraint");
    if (isRestricted && name && findColumn(table.partitionColumns, name)) {
      context.refuse("invalidConstraint", node, "a partition column cannot have NOT NULL, DEFAULT or CHECK");
    } else if (table.external && !table.storage?.handler && isRestricted) {
      const hint = notNull ? "write NOT NULL DISABLE" : undefined;
      context.refuse("invalidConstraint", node, "an external table cannot enforce NOT NULL, DEFAULT or CHECK", hint);
    } else if (node.type === "TOK_CHECK_CONSTRAINT") {
      checkCondition(subjectOf(node), table, context);
    } else if (name !== undefined && notNull) {
      changes.set(name, { ...changes.get(name), notNull: enabled });
    } else if (name !== undefined) {
      const defaultValue = subjectOf(node);
      checkDefault(defaultValue, findColumn(table.columns, name), context);
      // Spark's generated columns come as defaults that name other columns.
      if (enabled && !find(node, "TOK_TABLE_OR_COL")) changes.set(name, { ...changes.get(name), defaultValue });
    }
  }
  const second = constraints.filter(({ node }) => node.type === "TOK_PRIMARY_KEY")[1];
  if (second) context.refuse("secondPrimaryKey", second.node, "a table has at most one primary key");
  const added = constraints.filter(
    ({ node }) => node.type === "TOK_CHECK_CONSTRAINT" && !hasChild(node, "TOK_DISABLE"),
  );
  const checks = [...(table.checks ?? []), ...added.map(({ node }) => subjectOf(node))];
  return withColumns(added.length > 0 ? { ...table, checks } : table, changes);
}

function checkOptions(node: AstNode, context: Context): void {
  const check = node.type === "TOK_FOREIGN_KEY" ? "invalidForeignKey" : "invalidConstraint";
  const name = contentOfType(node, "TOK_CONSTRAINT_NAME");
  if (name && name.text.length > LONGEST_TEXT) {
    context.refuse("invalidConstraint", name, `a constraint's name has at most ${LONGEST_TEXT} characters`);
  }
  if (KEYS.has(node.type) && !hasChild(node, "TOK_DISABLE")) {
    context.refuse(check, node, "Hive does not enforce keys", "add DISABLE NOVALIDATE");
  } else if (hasChild(node, "TOK_VALIDATE")) {
    context.refuse(check, node, "Hive does not validate constraints", "write NOVALIDATE");
  }
}

function checkKey(table: Table, { node, column }: Constraint, context: Context): void {
  const checkColumns = (owner: Table, identifiers: readonly AstNode[]): void => {
    for (const identifier of identifiers) {
      if (!findColumn(owner.partitionColumns, nameOf(identifier))) requireColumn(owner, identifier, context);
    }
  };
  const [own, referenced] = childrenOfType(node, "TOK_TABCOLNAME");
  if (!column) checkColumns(table, own.children);
  const parent = childOfType(node, "TOK_TABNAME");
  if (!parent) return;
  checkColumns(context.tableName(parent) === table.name ? table : context.requireTable(parent), referenced.children);
  if (own.children.length !== referenced.children.length) {
    context.refuse("invalidForeignKey", node, "a foreign key has as many columns as the key that it references");
  }
}

/** Hive reports a fault in a constraint's expression under the constraint's number. */
function resolveConstraint(ast: AstNode, columns: readonly Column[], context: Context): Expression | undefined {
  if (!context.makes("invalidConstraint")) return undefined;
  if (ast.end - ast.start > LONGEST_TEXT) {
    context.refuse("invalidConstraint", ast, `a constraint's expression has at most ${LONGEST_TEXT} characters`);
    return undefined;
  }
  const subquery = find(ast, "TOK_SUBQUERY_EXPR");
  if (subquery) {
    context.refuse("invalidConstraint", subquery, "a constraint cannot hold a subquery");
    return undefined;
  }
  const problems: Problem[] = [];
  const expression = resolveExpression(ast, columns, { catalog: context.catalog, options: context.options, problems });
  for (const problem of problems) {
    const aggregates = problem.hiveCode === MISPLACED_AGGREGATE && !find(ast, isWindowCall);
    context.problems.push(aggregates ? problem : { ...problem, hiveCode: INVALID_CONSTRAINT });
  }
  return problems.length === 0 ? expression : undefined;
}

function isWindowCall(node: AstNode): boolean {
  return node.type === "TOK_WINDOWSPEC";
}

function checkCondition(ast: AstNode, table: Table, context: Context): void {
  const type = table.open ? undefined : resolveConstraint(ast, table.columns, context)?.type;
  if (type && type.kind !== "boolean" && type.kind !== "unknown") {
    context.refuse("invalidConstraint", ast, `a CHECK constraint is BOOLEAN, not ${formatType(type)}`);
  }
}

function checkDefault(ast: AstNode, column: Column | undefined, context: Context): void {
  const value = resolveConstraint(ast, [], context);
  if (!value || !column) return;
  const [found, wanted] = [formatType(value.type), formatType(column.type)];
  if (isComplex(column.type)) {
    context.refuse("invalidConstraint", ast, `a column of type ${wanted} cannot have a DEFAULT`);
  } else if (mustDiffer(value.type, column.type)) {
    const message = `the DEFAULT of \`${column.name}\` must be exactly ${wanted}, not ${found}`;
    context.refuse("invalidConstraint", ast, message, `write CAST(... AS ${wanted})`);
  }
}
