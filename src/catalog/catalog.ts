import type { AstNode } from "../base/ast.js";
import { valueIn } from "../base/collections.js";
import { dotted } from "../base/names.js";
import { type Column, isDeclared, type Table } from "../plan/table.js";
import type { DataType } from "../types/data-type.js";
import type { Effect } from "./effect.js";

/** A function that a script declares. Its name is in lower case: bare if temporary, else `db.name`. */
export type UserFunction =
  /** Only its class is known, so it may be scalar, an aggregate or a table function, unless `resultType` is given. */
  | { readonly kind: "function"; readonly name: string; readonly className: string; readonly resultType?: DataType }
  | {
      readonly kind: "macro";
      readonly name: string;
      readonly parameters: readonly Column[];
      /** An expression, or the TOK_QUERY of a SQL function that returns a table. */
      readonly body: AstNode;
      /** What a SQL function's RETURNS declares. */
      readonly resultType?: DataType;
      readonly columns?: readonly Column[];
    };

/** What is declared outside the scripts that a catalog replays: in `--schema`, or in a project's other files. */
export interface Declarations {
  table(name: string): Table | undefined;
  /** The `db.table` names in one database. */
  tablesIn(database: string): string[];
  databaseNames(): string[];
  /** By its exact name. */
  declaredFunction(name: string): UserFunction | undefined;
  hasDatabase(name: string): boolean;
}

/** The declarations, except that `table` answers for each table. */
export function withTables(declarations: Declarations, table: Declarations["table"]): Declarations {
  return {
    table,
    tablesIn: (database) => declarations.tablesIn(database),
    databaseNames: () => declarations.databaseNames(),
    declaredFunction: (name) => declarations.declaredFunction(name),
    hasDatabase: (name) => declarations.hasDatabase(name),
  };
}

export const DEFAULT_DATABASE = "default";

/** Spark's temporary views belong to no database, so they are kept under this name. */
export const SESSION_DATABASE = "session";

/** `db.name` for a name that may lack its database. */
export function qualify(name: string, database: string): string {
  return name.includes(".") ? name : `${database}.${name}`;
}

export function databaseOf(qualifiedName: string): string {
  return qualifiedName.slice(0, qualifiedName.lastIndexOf("."));
}

export function withoutDatabase(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** Databases, tables and functions as one session sees them. Names are in lower case, and a table's is `db.table`. */
export class Catalog implements Declarations {
  currentDatabase: string;
  /** The type of each variable of Spark's DECLARE. A key such as `label.` says that this word may qualify them. */
  readonly variables = new Map<string, DataType>();
  /** The value of those that surely hold a string that the script spells out. */
  readonly constants = new Map<string, string>();

  /** The tables with rival declarations that have been looked up since this was last reset. */
  contested: Set<Table> | undefined = undefined;
  /** For each such table, the declarations that this session's statements have fitted so far. */
  fitted: Map<string, ReadonlySet<Table | undefined>> | undefined = undefined;
  /** What the resolver keeps from one statement to the next. */
  resolverState: object | undefined = undefined;
  /** The same for Pig's aliases, macros and parameters. */
  pigState: object | undefined = undefined;
  private assumed: ReadonlyMap<string, Table> | undefined = undefined;

  // In these maps `null` hides an outer declaration that this session dropped.
  private readonly tables = new Map<string, Table | null>();
  private readonly functions = new Map<string, UserFunction | null>();
  private readonly databases = new Map<string, "created" | "implied" | "dropped">().set(DEFAULT_DATABASE, "created");
  /** The keys of `tables` and `temporaryTables`. */
  private readonly namesByDatabase = new Map<string, Set<string>>();
  private readonly made = new Set<string>();
  private readonly temporaryTables = new Map<string, Table>();

  constructor(
    private readonly outer?: Declarations,
    database = DEFAULT_DATABASE,
  ) {
    this.currentDatabase = database.toLowerCase();
    this.imply(this.currentDatabase);
  }

  /** A temporary table hides a permanent one of the same name. */
  table(name: string): Table | undefined {
    return valueIn(this.temporaryTables, name) ?? this.permanentTable(name);
  }

  /** `db.table` for a name's parts. A bare name means Spark's temporary view of that name, if there is one. */
  tableName(parts: readonly string[], database = this.currentDatabase): string {
    if (parts.length > 1) return dotted(parts[0], parts[1]);
    const isView = this.hasDatabase(SESSION_DATABASE) && this.table(`${SESSION_DATABASE}.${parts[0]}`)?.temporary;
    return dotted(isView ? SESSION_DATABASE : database, parts[0]);
  }

  permanentTable(name: string): Table | undefined {
    const own = valueIn(this.tables, name);
    if (own !== undefined) return own ?? undefined;
    const table = this.outer?.table(name);
    if (!table?.rivals) return table;
    (this.contested ??= new Set()).add(table);
    return this.assumed?.get(name) ?? table;
  }

  /** The table as others declare it, if they do so in different ways. This session may have dropped it. */
  rivalsOf(name: string): Table | undefined {
    const table = this.outer?.table(name);
    return table?.rivals && table;
  }

  /** Runs an action as if these were the only declarations of their tables. */
  assuming<Result>(tables: ReadonlyMap<string, Table>, action: () => Result): Result {
    this.assumed = tables;
    const result = action();
    this.assumed = undefined;
    return result;
  }

  /** Whether this session itself created or altered the permanent table. */
  owns(name: string): boolean {
    return Boolean(this.tables.get(name));
  }

  /** Whether this session has seen the permanent table's whole history, from its CREATE on. */
  isMadeHere(name: string): boolean {
    return this.made.has(name);
  }

  tablesIn(database: string): string[] {
    const outer = this.outer?.tablesIn(database) ?? [];
    const own = this.namesByDatabase.get(database);
    return own ? outer.filter((name) => !own.has(name)).concat([...own].filter((name) => this.table(name))) : outer;
  }

  databaseNames(): string[] {
    const names = new Set([...(this.outer?.databaseNames() ?? []), ...this.databases.keys()]);
    return [...names].filter((name) => this.hasDatabase(name));
  }

  /** Finds `db.name`, or a bare name among the temporary functions and then in `database`. */
  function(name: string, database = this.currentDatabase): UserFunction | undefined {
    return this.declaredFunction(name) ?? this.declaredFunction(qualify(name, database));
  }

  declaredFunction(name: string): UserFunction | undefined {
    const own = valueIn(this.functions, name);
    return own === undefined ? this.outer?.declaredFunction(name) : (own ?? undefined);
  }

  functionNames(): string[] {
    return [...this.functions.keys()].filter((name) => this.functions.get(name));
  }

  hasDatabase(name: string): boolean {
    const own = this.databases.get(name);
    return own ? own !== "dropped" : (this.outer?.hasDatabase(name) ?? false);
  }

  ownsDatabase(name: string): boolean {
    return this.databases.get(name) === "created";
  }

  createDatabase(name: string): void {
    this.databases.set(name, "created");
  }

  dropDatabase(name: string): void {
    if (this.outer?.hasDatabase(name)) this.databases.set(name, "dropped");
    else this.databases.delete(name);
  }

  createFunction(definition: UserFunction): void {
    this.functions.set(definition.name, definition);
  }

  dropFunction(name: string): void {
    if (this.outer?.declaredFunction(name)) this.functions.set(name, null);
    else this.functions.delete(name);
  }

  apply(effect: Effect): void {
    if (effect.kind === "create") {
      const { table } = effect;
      // CREATE ... IF NOT EXISTS may have left an outer declaration standing.
      this.put(table, isDeclared(table) && table !== this.outer?.table(table.name));
    } else if (effect.kind === "drop") {
      this.remove(effect.table);
    } else if (effect.kind === "alter") {
      const madeHere = this.isMadeHere(effect.before.name);
      if (effect.before.name !== effect.after.name) this.remove(effect.before);
      this.put(effect.after, madeHere);
    }
  }

  private put(table: Table, madeHere: boolean): void {
    if (madeHere && !table.temporary) this.made.add(table.name);
    (table.temporary ? this.temporaryTables : this.tables).set(table.name, table);
    const database = databaseOf(table.name);
    this.imply(database);
    this.reindex(table.name, database);
  }

  private reindex(name: string, database = databaseOf(name)): void {
    const names = this.namesByDatabase.get(database) ?? new Set();
    if (this.tables.has(name) || this.temporaryTables.has(name)) names.add(name);
    else names.delete(name);
    if (names.size > 0) this.namesByDatabase.set(database, names);
    else this.namesByDatabase.delete(database);
  }

  /** A schema dump has no CREATE DATABASE, so a database exists if a table is in it. */
  private imply(database: string): void {
    if (!this.hasDatabase(database)) this.databases.set(database, "implied");
  }

  private remove({ name, temporary }: Table): void {
    if (!temporary || !this.temporaryTables.delete(name)) {
      this.made.delete(name);
      if (this.outer?.table(name)) this.tables.set(name, null);
      else this.tables.delete(name);
    }
    this.reindex(name);
  }
}
