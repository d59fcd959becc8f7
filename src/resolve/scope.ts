import { NONE } from "../base/collections.js";
import type { Attribute } from "../plan/expression.js";
import type { Plan } from "../plan/plan.js";
import { allColumns, type Table } from "../plan/table.js";
import type { StructField } from "../types/data-type.js";

interface ColumnIndex {
  /** The position of each name, or AMBIGUOUS. */
  readonly positions: ReadonlyMap<string, number>;
  /** Has `prefixBit` of each name. A bare name is sought in every table, and many tables give their columns one prefix. */
  readonly prefixes: number;
}

function prefixBit(name: string): number {
  return name.length < 2 ? 1 : 1 << ((name.charCodeAt(0) * 3 + name.charCodeAt(1)) % 30);
}

export const AMBIGUOUS = -1;

const tableIndexes = new WeakMap<Table, ColumnIndex>();

/** Up to this many columns, a search is quicker than building an index. */
const SEARCHED_COLUMNS = 8;

function indexColumns(columns: readonly Attribute[]): ColumnIndex {
  const positions = new Map<string, number>();
  columns.forEach(({ name, repeat }, position) => {
    if (!repeat) positions.set(name, positions.has(name) ? AMBIGUOUS : position);
  });
  return { positions, prefixes: columns.reduce((bits, { name }) => bits | prefixBit(name), 0) };
}

function firstNamed(columns: readonly Attribute[], name: string): Attribute | undefined {
  for (const column of columns) if (column.name === name) return column;
  return undefined;
}

/** The columns that one table, subquery or lateral view brings into scope. */
export class ColumnSource {
  /** The columns that USING merged into those of an earlier source. Only a qualified name finds them. */
  merged: ReadonlySet<string> | undefined = undefined;
  /** Of two columns with one name, the first is found; otherwise the name is ambiguous. */
  firstNamesakeWins = false;
  isLateralView = false;
  private index: ColumnIndex | undefined = undefined;
  private knownPlaceholder: boolean | undefined = undefined;
  private knownWildcards: readonly Attribute[] | undefined = undefined;

  constructor(
    readonly alias: string | undefined,
    /** What `*` stands for. */
    readonly columns: readonly Attribute[],
    readonly virtualColumns: readonly Attribute[] = NONE,
    /** Set if `columns` are those of a table, whose scans share one index. */
    readonly table?: Table,
  ) {}

  get wildcards(): readonly Attribute[] {
    this.knownWildcards ??= this.columns.filter((column) => column.wildcard);
    return this.knownWildcards;
  }

  /** A column's name holds a placeholder, so it may have any name. */
  get hasPlaceholder(): boolean {
    this.knownPlaceholder ??= this.columns.some(({ templated }) => templated);
    return this.knownPlaceholder;
  }

  find(name: string): Attribute | typeof AMBIGUOUS | undefined {
    const position = this.positionOf(name);
    if (position === undefined) return firstNamed(this.virtualColumns, name);
    if (position !== AMBIGUOUS) return this.columns[position];
    return this.firstNamesakeWins ? firstNamed(this.columns, name) : AMBIGUOUS;
  }

  /** As `find`, where case counts. A column whose spelling is not known answers to any. */
  findAsSpelled(name: string): ReturnType<ColumnSource["find"]> {
    const found = this.find(name) ?? this.find(name.toLowerCase());
    if (typeof found !== "object" || !this.table) return found;
    const { spelling = name } = allColumns(this.table).find((column) => column.name === found.name) ?? {};
    return spelling === name ? found : undefined;
  }

  /** The same names for other attributes. */
  map(replace: (attribute: Attribute) => Attribute): ColumnSource {
    const source = new ColumnSource(
      this.alias,
      this.columns.map(replace),
      this.virtualColumns.map(replace),
      this.table,
    );
    source.merged = this.merged;
    source.firstNamesakeWins = this.firstNamesakeWins;
    return source;
  }

  private positionOf(name: string): number | undefined {
    const { columns, table } = this;
    if (!this.index && (table || columns.length > SEARCHED_COLUMNS)) {
      const shared = table && tableIndexes.get(table);
      this.index = shared ?? indexColumns(columns);
      if (table && !shared) tableIndexes.set(table, this.index);
    }
    if (this.index) return this.index.prefixes & prefixBit(name) ? this.index.positions.get(name) : undefined;
    let found: number | undefined;
    for (let position = 0; position < columns.length; position++) {
      if (columns[position].name !== name || columns[position].repeat) continue;
      if (found !== undefined) return AMBIGUOUS;
      found = position;
    }
    return found;
  }
}

/** A resolved FROM clause. */
export interface ResolvedFrom {
  readonly plan: Plan;
  readonly sources: readonly ColumnSource[];
  /** The columns of USING, which `*` lists first. */
  readonly leading: readonly Attribute[];
}

export function relationOf(plan: Plan, source: ColumnSource): ResolvedFrom {
  return { plan, sources: [source], leading: NONE };
}

/** A wildcard stands for any number of columns, and so may a placeholder without an alias. */
export function hasUnknownWidth(columns: readonly StructField[]): boolean {
  return columns.some(({ name, templated }) => name === "*" || templated);
}
