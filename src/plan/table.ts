import type { AstNode } from "../base/ast.js";
import { concatenated } from "../base/collections.js";
import type { Dialect } from "../base/options.js";
import type { Source } from "../base/source.js";
import type { DataType } from "../types/data-type.js";

export interface ColumnStatistics {
  readonly distinctCount?: number;
  readonly nullCount?: number;
  readonly low?: number;
  readonly high?: number;
  readonly averageLength?: number;
}

export interface Column {
  /** In lower case. */
  readonly name: string;
  readonly type: DataType;
  /** Its name holds a placeholder, so it may have any name, or stand for several. */
  readonly templated?: true;
  readonly comment?: string;
  /** Its name as Spark's DDL wrote it, which counts under `spark.sql.caseSensitive`. */
  readonly spelling?: string;
  /** The table works out its value, so an INSERT may leave it out. */
  readonly generated?: boolean;
  /** The column has a NOT NULL constraint that Hive enforces. */
  readonly notNull?: boolean;
  /** The expression of its DEFAULT constraint. */
  readonly defaultValue?: AstNode;
  readonly statistics?: ColumnStatistics;
}

/** A view's query, which is resolved again wherever the view is used. */
export interface ViewDefinition {
  /** Its outputs match the view's columns, then its partition columns, by position. */
  readonly query: AstNode;
  /** The current database when the view was created, in which the query's bare table names are looked up. */
  readonly database: string;
  readonly dialect: Dialect;
  /** One more than the deepest view that it reads. */
  readonly depth: number;
  /** The settings in force then, which say what backticks and numbers in GROUP BY mean. */
  readonly conf: Readonly<Record<string, string>>;
  /** The names in its statement that hold a placeholder. */
  readonly templatedNames?: ReadonlySet<string>;
  /** The script that the positions in `query` refer to. */
  readonly source: Source;
}

/** How a table's rows are kept. */
export interface Storage {
  /** As after STORED AS (`orc`, `textfile`), or else the input format's class. Missing if left to the cluster. */
  readonly format?: string;
  readonly serde?: string;
  /** SERDEPROPERTIES, and what ROW FORMAT DELIMITED says of fields and NULLs under the same keys. */
  readonly serdeProperties?: ReadonlyMap<string, string>;
  /** Spark made it with USING, so Hive's settings do not apply to it. */
  readonly isDataSource?: boolean;
  /** What follows STORED BY: a class, or `iceberg`. */
  readonly handler?: string;
  /** CLUSTERED BY, SORTED BY and the number of buckets. */
  readonly buckets?: {
    readonly count: number;
    readonly columns: readonly string[];
    readonly sortColumns: readonly string[];
  };
  readonly skewedColumns?: readonly string[];
}

/** A table or view as it was defined when a statement used it. ALTER makes a new one. */
export interface Table {
  /** `db.table`, in lower case. */
  readonly name: string;
  readonly kind: "table" | "view" | "materializedView";
  /** Data columns, without partition columns. */
  readonly columns: readonly Column[];
  readonly partitionColumns: readonly Column[];
  /** The table may have more columns after these: it was never declared, or its schema comes from elsewhere. */
  readonly open: boolean;
  readonly temporary: boolean;
  readonly external?: boolean;
  readonly location?: string;
  readonly comment?: string;
  /** TBLPROPERTIES, which hold `numRows`, `totalSize` and `transactional`. */
  readonly properties: ReadonlyMap<string, string>;
  /** Missing for a view, and for a table that was never declared: nothing is then known of its partitions or kind. */
  readonly storage?: Storage;
  /** Set for a view or materialized view. */
  readonly definition?: ViewDefinition;
  /** The keys of a Delta table whose CREATE was seen. They are among its data columns. */
  readonly deltaKeys?: readonly string[];
  /** ALTER VIEW has added a partition to this view. A table's partitions are not tracked. */
  readonly hasPartitions?: boolean;
  /** The conditions of the CHECK constraints that it was given and that Hive enforces. */
  readonly checks?: readonly AstNode[];
  /** It comes from a listing of a live catalog, which tells less than DDL does. It may really be a view. */
  readonly listed?: { readonly tellsKeys: boolean; readonly format: string | undefined };
  /** The declarations that disagree about its columns. The table itself then has only what they share. */
  readonly rivals?: readonly Declaration[];
}

/** A table as one script creates it, and where it does. */
export interface Declaration {
  readonly table: Table;
  readonly file: string | undefined;
  readonly line: number;
}

/** A column with nothing but a name and a type. */
export function plainColumn(name: string, type: DataType, templated: boolean | undefined): Column {
  return templated ? { name, type, templated } : { name, type };
}

export const NO_PROPERTIES: ReadonlyMap<string, string> = new Map();

/** Stands for a table that is used but was never declared. */
export function undeclaredTable(name: string): Table {
  return {
    name,
    kind: "table",
    columns: [],
    partitionColumns: [],
    open: true,
    temporary: false,
    properties: NO_PROPERTIES,
  };
}

/** Whether a CREATE statement for it was seen, so that its kind, storage and partition columns are known. */
export function isDeclared(table: Table): boolean {
  return table.storage !== undefined || table.definition !== undefined;
}

/** Whether a PARTITION clause names ordinary columns: as in an Iceberg table, or one whose keys no listing told. */
export function hasKeysAmongColumns(table: Table): boolean {
  return table.storage?.handler !== undefined || table.listed?.tellsKeys === false;
}

/** Data columns, then partition columns: what `*` stands for. */
export function allColumns(table: Table): readonly Column[] {
  return table.partitionColumns.length === 0 ? table.columns : concatenated(table.columns, table.partitionColumns);
}

/** The partition that holds the rows whose key is NULL. */
export const DEFAULT_PARTITION = "__HIVE_DEFAULT_PARTITION__";

/** The table with its partition columns as ordinary ones, after the others. */
export function withoutPartitioning(table: Table): Table {
  return { ...table, columns: allColumns(table), partitionColumns: [] };
}
