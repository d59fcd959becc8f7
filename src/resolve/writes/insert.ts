import type { Span } from "../../base/ast.js";
import { concatenated, NONE } from "../../base/collections.js";
import { errorAt } from "../../base/diagnostic.js";
import { plural } from "../../base/plural.js";
import { needs } from "../../engine/features.js";
import { refusedByDefault } from "../../engine/settings.js";
import { opaque, passOn, project } from "../../plan/build.js";
import type { Attribute, Expression } from "../../plan/expression.js";
import { hasWildcard } from "../../plan/facts/columns.js";
import type { Plan, Sink } from "../../plan/plan.js";
import { walkPlan } from "../../plan/plan-tree.js";
import { type Column, hasKeysAmongColumns, plainColumn, type Table } from "../../plan/table.js";
import type * as Unresolved from "../../plan/unresolved.js";
import { type DataType, STRING, UNKNOWN } from "../../types/data-type.js";
import { isComplex } from "../../types/groups.js";
import { convert } from "../expressions/conversion.js";
import { lowerStored } from "../expressions/macros.js";
import { convertOutputs, outputAt, resolveQuery } from "../relations/queries.js";
import { findTable } from "../relations/tables.js";
import { resolveValues } from "../relations/values.js";
import type { Resolver } from "../resolver.js";
import { ColumnSource, hasUnknownWidth } from "../scope.js";
import { dynamicColumns } from "./partitions.js";
import { columnFinder, defaultOf, fits, valuesByName } from "./target-columns.js";

/** A plan, and the column that each of its outputs fills. */
interface Rows {
  readonly plan: Plan;
  readonly columns: readonly Column[] | undefined;
}

export function resolveInsert({ destination, query, at }: Unresolved.Insert, resolver: Resolver): Sink {
  if (destination.kind !== "table") return { target: destination, plan: resolveQuery(query, resolver, undefined), at };
  const table = findTable(destination.parts, destination.at, resolver);
  checkWritable(table, destination.at, resolver);
  resolver.destination = table;
  const filled = filledColumns(destination, table, resolver);
  let rows: Rows;
  if (destination.columns === "byName") rows = matchByName(resolveOpen(query, resolver), filled, destination, resolver);
  else if (filled) rows = { plan: resolveRows(query, filled, destination, table, resolver), columns: filled };
  else rows = { plan: resolveOpen(query, resolver), columns: undefined };
  const { plan, columns } = destination.columns ? withOmittedDefaults(rows, table, destination.at, resolver) : rows;
  if (destination.columns && !resolver.engine.has.omittedComplexColumn) {
    const omitsComplex = table.columns.some((column) => isComplex(column.type) && !columns?.includes(column));
    needs(resolver, "omittedComplexColumn", omitsComplex && destination.at);
  }
  const { overwrite, partition, ifNotExists } = destination;
  if (overwrite) checkNotRead(table, plan, destination.at, resolver);
  const names = columns?.map(({ name }) => name);
  const mode = overwrite ? "overwrite" : "append";
  return { target: { kind: "table", table, mode, columns: names, partition, ifNotExists }, plan, at };
}

function checkWritable(table: Table, at: Span, resolver: Resolver): void {
  if (table.kind !== "table") {
    resolver.fail(at, "invalid-target", `\`${table.name}\` is a view, and cannot be inserted into`, 10090);
  } else if (table.external && resolver.setting("hive.insert.into.external.tables") === "false") {
    const message = "hive.insert.into.external.tables forbids inserting into an external table";
    resolver.fail(at, "invalid-target", message, 10071);
  }
}

/** The columns that the query fills, in order; undefined if they are not known. */
function filledColumns(
  destination: Unresolved.TableDestination,
  table: Table,
  resolver: Resolver,
): readonly Column[] | undefined {
  const dynamic = dynamicColumns(destination, table, resolver);
  if (typeof destination.columns === "object") return destination.columns.map(columnFinder(table, resolver));
  if (table.open || !dynamic) return undefined;
  // An Iceberg table's partition columns are among its data columns.
  const isStatic = (column: Column): boolean =>
    destination.partition.some(({ name, value }) => name === column.name && value !== undefined);
  return concatenated(
    hasKeysAmongColumns(table) ? table.columns.filter((column) => !isStatic(column)) : table.columns,
    dynamic,
  );
}

/** Spark deletes a table's files before it reads any, unless it replaces only the partitions that get rows. */
function checkNotRead(table: Table, plan: Plan, at: Span, resolver: Resolver): void {
  const { storage, partitionColumns } = table;
  const mode = "spark.sql.sources.partitionOverwriteMode";
  const isPartitioned = partitionColumns.length > 0;
  if (!storage?.isDataSource || storage.handler || !resolver.engine.checksEveryClause) return;
  if (isPartitioned && resolver.setting(mode) === "dynamic") return;
  let isRead = false;
  walkPlan(plan, (operator) => {
    isRead ||= operator.kind === "scan" && operator.table.name === table.name;
  });
  if (!isRead) return;
  const details = { errorClass: "UNSUPPORTED_OVERWRITE", hint: "write to another table first" };
  const error = errorAt(at, "invalid-target", `\`${table.name}\` cannot be overwritten while it is read`, details);
  resolver.problems.push(isPartitioned ? refusedByDefault(error, resolver.options, mode) : error);
}

function matchByName(
  plan: Plan,
  columns: Rows["columns"],
  { evolves }: Unresolved.TableDestination,
  resolver: Resolver,
): Rows {
  const names = new Set(columns?.map(({ name }) => name));
  const extra =
    columns && !hasUnknownWidth(columns)
      ? plan.output.filter(({ name, wildcard, templated }) => !wildcard && !templated && !names.has(name.toLowerCase()))
      : NONE;
  // Delta may be set to add such columns by itself.
  if (
    extra.length > 0 &&
    !evolves &&
    resolver.destination?.storage?.format !== undefined &&
    !resolver.destination.storage.handler
  ) {
    resolver.refuse(
      plan.at,
      "insert-mismatch",
      "INCOMPATIBLE_DATA_FOR_TABLE",
      `the table has no column \`${extra[0].name}\``,
    );
  }
  const targets = evolves
    ? columns?.concat(extra.map(({ name, type }) => plainColumn(name, type, undefined)))
    : columns;
  const values = valuesByName(targets, [new ColumnSource(undefined, plan.output)], plan.at, resolver);
  if (!values) return { plan, columns: undefined };
  const items = [...values].map(([{ name }, value]) => ({ attribute: resolver.attribute(name, value.type), value }));
  return { plan: project(plan, items), columns: [...values.keys()] };
}

function withOmittedDefaults(rows: Rows, table: Table, at: Span, resolver: Resolver): Rows {
  const { plan, columns } = rows;
  if (plan.output.length !== columns?.length) return rows;
  const omitted = table.columns.filter((column) => column.defaultValue && !columns.includes(column));
  if (omitted.length === 0) return rows;
  const given = plan.output.map((attribute) => passOn(attribute, plan.at));
  const defaults = omitted.map((column) => ({
    attribute: resolver.attribute(column.name, column.type),
    value: convert(defaultOf(column, at, resolver), column.type),
  }));
  return { plan: project(plan, given.concat(defaults)), columns: columns.concat(omitted) };
}

/** The cells of VALUES need no common type, because each is converted to its column's. */
function resolveOpen(query: Unresolved.Query, resolver: Resolver): Plan {
  return query.kind === "values"
    ? resolveValues(query, resolver, () => undefined)
    : resolveQuery(query, resolver, undefined);
}

function resolveRows(
  query: Unresolved.Query,
  columns: readonly Column[],
  destination: Unresolved.TableDestination,
  table: Table,
  resolver: Resolver,
): Plan {
  // Before Hive 3, every cell is read from a file of text.
  const cellType = (index: number, cells: readonly Expression[]): DataType | undefined =>
    cells.every(({ type, at }) =>
      fits(resolver.engine.has.valueExpression ? type : STRING, columns[index], at, resolver),
    )
      ? columns[index].type
      : UNKNOWN;
  const filled = withDefaults(query, columns, resolver);
  const plan =
    filled.kind === "values" && filled.rows[0].length === columns.length
      ? resolveValues(filled, resolver, cellType)
      : resolveOpen(filled, resolver);
  const { output } = plan;
  if (hasUnknownWidth(columns)) return plan;
  // Delta fills the generated columns, and those with a default, that come last.
  const omitted =
    table.storage?.handler === "delta" && !destination.columns && !hasUnknownWidth(output)
      ? columns.slice(output.length)
      : NONE;
  if (omitted.length > 0 && omitted.every(({ generated, defaultValue }) => generated || defaultValue)) {
    const filled = omitted.map(({ name, type }) => ({
      attribute: resolver.attribute(name, type),
      value: opaque("DEFAULT", type, plan.at),
    }));
    return project(plan, [...output.map((attribute) => passOn(attribute, plan.at)), ...filled]);
  }
  checkWidth(output, columns.length, destination, table, resolver);
  if (output.length !== columns.length || hasWildcard(output)) return plan;
  const types = output.map(({ type }, index) => {
    const at = outputAt(plan, index);
    return fits(type, columns[index], at, resolver) ? columns[index].type : undefined;
  });
  return convertOutputs(plan, types, resolver);
}

function checkWidth(
  output: readonly Attribute[],
  width: number,
  destination: Unresolved.TableDestination,
  table: Table,
  resolver: Resolver,
): void {
  const isExact = !hasUnknownWidth(output);
  const count = isExact ? output.length : output.filter(({ wildcard }) => !wildcard).length;
  if (isExact ? count === width : count <= width) return;
  const [taker, hiveCode] = destination.columns ? ["the column list", undefined] : [`\`${table.name}\``, 10044];
  const message = `${taker} takes ${plural(width, "column")}, but the query gives ${isExact ? count : "more"}`;
  const hint = "dynamic partition columns come last; static ones take no value";
  resolver.fail(
    destination.at,
    "insert-mismatch",
    message,
    hiveCode,
    table.partitionColumns.length > 0 ? hint : undefined,
  );
}

/** Puts each column's default where the query says DEFAULT. */
function withDefaults(query: Unresolved.Query, columns: readonly Column[], resolver: Resolver): Unresolved.Query {
  if (!columns.some(({ defaultValue }) => defaultValue)) return query;
  const fill = (value: Unresolved.Expression, index: number): Unresolved.Expression => {
    const declared = value.kind === "default" ? columns[index]?.defaultValue : undefined;
    return declared ? lowerStored(declared, value.at, resolver) : value;
  };
  if (query.kind === "values") return { ...query, rows: query.rows.map((row) => row.map(fill)) };
  if (query.kind !== "select") return query;
  return { ...query, items: query.items.map((item, index) => ({ ...item, value: fill(item.value, index) })) };
}
