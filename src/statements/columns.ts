import type { AstNode } from "../base/ast.js";
import { seenBefore } from "../base/collections.js";
import { isTemplated } from "../base/placeholder.js";
import { didYouMean } from "../base/suggest.js";
import { type Column, plainColumn, type Table } from "../plan/table.js";
import { nameOf, stringOf } from "../sql/lower/text.js";
import { lowerType } from "../sql/lower/types.js";
import { hasChild } from "../sql/tree/children.js";
import { columnDefinition, columnNodes, commentIn } from "../sql/tree/definition.js";
import type { DataType } from "../types/data-type.js";
import { innerTypes, isComplex, sameType } from "../types/groups.js";
import type { Check } from "./checks.js";
import type { Context } from "./context.js";
import { storedNames } from "./spark/written-case.js";

const FEW_COLUMNS = 8;
const SEARCHES_BEFORE_INDEX = 8;
const VIRTUAL_COLUMNS = new Set(["input__file__name", "block__offset__inside__file", "row__id", "grouping__id"]);

export function readColumn(nameNode: AstNode, typeNode: AstNode, context: Context): Column {
  const name = nameOf(nameNode);
  if (VIRTUAL_COLUMNS.has(name)) context.refuse("virtualColumnName", nameNode, `\`${name}\` names a virtual column`);
  const type = lowerType(typeNode, context.problems);
  const field = isComplex(type) ? repeatedField(type) : undefined;
  if (field) context.refuse("duplicateField", typeNode, `a struct has two fields named \`${field}\``);
  return plainColumn(name, type, isTemplated(nameNode));
}

/** A column or table with the comment that its definition gives it. */
export function withComment<Described extends Column | Table>(described: Described, definition: AstNode): Described {
  const comment = commentIn(definition);
  return comment ? Object.assign({}, described, { comment: stringOf(comment) }) : described;
}

function repeatedField(type: DataType): string | undefined {
  if (type.kind === "struct") {
    const seen = new Set<string>();
    const repeated = type.fields.find(({ name }) => seenBefore(seen, name));
    if (repeated) return repeated.name;
  }
  return innerTypes(type).map(repeatedField).find(Boolean);
}

/** The columns of a list, less any that repeats another of them or one of `existing`. */
export function readColumns(
  list: AstNode | undefined,
  context: Context,
  existing: readonly Column[] = [],
  clash: Check = "duplicateColumn",
): Column[] {
  const listed = new Set<string>();
  const columns: Column[] = [];
  const nodes = columnNodes(list);
  const spellings = context.engine.keepsSpelling ? nodes.map((node) => columnDefinition(node).name.text) : undefined;
  const names = spellings && context.engine.caseSensitive ? storedNames(spellings, context.engine) : undefined;
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    const written = columnDefinition(node);
    let column = readColumn(written.name, written.type, context);
    const comment = commentIn(node);
    // Wide tables comment on every column, and a literal is far quicker than a copy.
    if (comment && !column.templated) column = { name: column.name, type: column.type, comment: stringOf(comment) };
    else if (comment) column = withComment(column, node);
    if (spellings && !column.templated) {
      column = {
        ...column,
        name: names?.[index] ?? column.name,
        spelling: spellings[index],
        generated: hasChild(node, "TOK_GENERATED"),
      };
    }
    const { name } = column;
    if (findColumn(existing, name)) context.refuse(clash, written.name, `the table already has a column \`${name}\``);
    else if (seenBefore(listed, name))
      context.refuse("duplicateColumn", written.name, `column \`${name}\` is listed twice`);
    else columns.push(column);
  }
  return columns;
}

export function namesOf(columns: readonly { readonly name: string }[]): string[] {
  return columns.map(({ name }) => name);
}

/** Whether two types are both known, and not the same. */
export function mustDiffer(a: DataType, b: DataType): boolean {
  return a.kind !== "unknown" && b.kind !== "unknown" && !sameType(a, b);
}

/** For each list, its index, or how often it has been searched without one. */
const indexes = new WeakMap<readonly Column[], Map<string, Column> | number>();

/** A statement may name thousands of columns. Each ALTER makes a new list, though, and mostly names a few. */
export function findColumn(columns: readonly Column[], name: string): Column | undefined {
  const known = columns.length > FEW_COLUMNS ? (indexes.get(columns) ?? 0) : undefined;
  if (typeof known === "object") return known.get(name);
  if (known === SEARCHES_BEFORE_INDEX) indexes.set(columns, new Map(columns.map((column) => [column.name, column])));
  else if (known !== undefined) indexes.set(columns, known + 1);
  return columns.findLast((column) => column.name === name);
}

/** The data column that an identifier names. Reports one that the table cannot have. */
export function requireColumn(
  table: Table,
  identifier: AstNode,
  context: Context,
  check: Check = "unknownColumn",
): Column | undefined {
  const name = nameOf(identifier);
  const column = findColumn(table.columns, name);
  if (column || isTemplated(identifier)) return column;
  if (findColumn(table.partitionColumns, name)) {
    context.refuse(check, identifier, `\`${name}\` is a partition column of \`${table.name}\`, not a data column`);
  } else if (!table.open && !table.columns.some(({ templated }) => templated)) {
    const hint = didYouMean(name, namesOf(table.columns));
    context.refuse(check, identifier, `\`${table.name}\` has no column \`${name}\``, hint);
  }
  return undefined;
}

/** Checks a list of data columns, each of which may be named once, and returns their names. */
export function requireColumnList(
  table: Table,
  identifiers: readonly AstNode[],
  context: Context,
  checks: { readonly unknown?: Check; readonly repeated: Check },
): string[] {
  const names = new Set<string>();
  for (const identifier of identifiers) {
    const name = nameOf(identifier);
    if (names.has(name)) context.refuse(checks.repeated, identifier, `column \`${name}\` is listed twice`);
    else requireColumn(table, identifier, context, checks.unknown);
    names.add(name);
  }
  return [...names];
}

/** The table with some of its data columns changed. */
export function withColumns(table: Table, changes: ReadonlyMap<string, Partial<Column>>): Table {
  if (changes.size === 0) return table;
  return { ...table, columns: table.columns.map((column) => ({ ...column, ...changes.get(column.name) })) };
}
