import type { Span } from "../base/ast.js";
import { errorAt, type Problem } from "../base/diagnostic.js";
import type { Options } from "../base/options.js";
import { didYouMean } from "../base/suggest.js";
import type { Catalog } from "../catalog/catalog.js";
import type { Engine } from "../engine/engine.js";
import { isOn, type SettingKey, settingOf } from "../engine/settings.js";
import { unknownValue } from "../plan/build.js";
import type { Attribute, Expression, Opaque } from "../plan/expression.js";
import type { Plan } from "../plan/plan.js";
import type { Table } from "../plan/table.js";
import type * as Unresolved from "../plan/unresolved.js";
import type { Lowering, SpecialNames } from "../sql/lower/lowering.js";
import { type DataType, type StructField, UNKNOWN } from "../types/data-type.js";
import type { CteScope } from "./relations/ctes.js";
import type { ResolvedView } from "./relations/views.js";
import type { ResolvedFrom } from "./scope.js";
import type { Site } from "./site.js";

/** What outlives a statement. Views are resolved once a session, so ids must not repeat within it. */
interface SessionState {
  nextId: number;
  readonly views: WeakMap<Table, ResolvedView>;
}

const MOST_SUGGESTIONS = 100;

function sessionOf(catalog: Catalog): SessionState {
  return (catalog.resolverState ??= { nextId: 0, views: new WeakMap() }) as SessionState;
}

/** How many columns the plans of a session have had so far. */
export function columnsResolved(catalog: Catalog): number {
  return (catalog.resolverState as SessionState | undefined)?.nextId ?? 0;
}

/** The state of one pass over a statement, or over the query of a view that it uses. */
export class Resolver {
  readonly options: Options;
  readonly engine: Engine;
  readonly database: string;
  readonly names: SpecialNames;
  readonly problems: Problem[];
  readonly session: SessionState;
  /** The CTEs that a table name may mean at this point. */
  ctes: CteScope | undefined = undefined;
  /** The table that is being written. */
  destination: Table | undefined = undefined;
  /** How many query blocks enclose this point. */
  depth = 0;
  /** The views being expanded around this pass, outermost first. */
  enclosingViews: readonly string[] = [];
  /** Each `db.table` that was looked up, and what was found. */
  readonly lookups = new Map<string, Table | undefined>();
  readonly sharedRelations = new Map<Unresolved.Shared, ResolvedFrom>();
  /** The FROM clause of the pipe step that is being resolved. */
  readonly resolvedFrom = new Map<Unresolved.FromItem, ResolvedFrom>();
  readonly activeMacros: string[] = [];
  /** The arguments of the SQL function whose body is being resolved. */
  routine: { readonly name: string; readonly parameters: ReadonlyMap<string, Expression> } | undefined = undefined;
  /** The columns of open tables that the statement has named so far, each as its wildcard's id and its name. */
  readonly namedOpenColumns = new Set<string>();
  /** The clauses met so far that bear on which planner takes the statement. */
  plannerClauses: Set<string> | undefined = undefined;
  repeatedNodes = 0;
  hasTooManyColumns = false;

  constructor(
    readonly catalog: Catalog,
    { options, engine, database, names, problems }: Lowering,
    private readonly resolveQuery: (query: Unresolved.Query, resolver: Resolver, outer: Site | undefined) => Plan,
    /** The views whose plans in the session are known to hold for this statement. */
    readonly currentViews = new Set<Table>(),
  ) {
    this.options = options;
    this.engine = engine;
    this.database = database;
    this.names = names;
    this.problems = problems;
    this.session = sessionOf(catalog);
  }

  /**
   * SQL's recursion: an expression, a FROM clause, a CTE or a view holds a query. Their modules reach the query's through
   * this. `outer` is where it stands, if it may name the columns there.
   */
  subquery(query: Unresolved.Query, outer?: Site): Plan {
    return this.resolveQuery(query, this, outer);
  }

  /** The pass over the query of a view that this one uses. */
  forView(view: Table, lowering: Lowering): Resolver {
    const resolver = new Resolver(this.catalog, lowering, this.resolveQuery, this.currentViews);
    resolver.depth = this.depth;
    resolver.enclosingViews = [...this.enclosingViews, view.name];
    return resolver;
  }

  /** Whether a name holds a placeholder, so that what it names is not known. */
  isTemplated(name: string): boolean {
    const { templated } = this.names;
    return templated.size > 0 && templated.has(name);
  }

  attribute(name: string, type: DataType): Attribute {
    const id = this.session.nextId++;
    return this.isTemplated(name) ? { id, name, type, templated: true } : { id, name, type };
  }

  /** For a column that another statement may have named. */
  attributeFor({ name, type, templated }: StructField): Attribute {
    if (templated) this.names.templated.add(name);
    return this.attribute(name, type);
  }

  wildcard(): Attribute {
    return { id: this.session.nextId++, name: "*", type: UNKNOWN, wildcard: true };
  }

  /** Like the given attribute, under a fresh id. */
  copy(attribute: Attribute, name = attribute.name, type = attribute.type): Attribute {
    if (attribute.templated) this.names.templated.add(attribute.name);
    if (attribute.repeat && name === attribute.name) return { ...this.attribute(name, type), repeat: true };
    return attribute.wildcard ? this.wildcard() : this.attribute(name, type);
  }

  setting(key: SettingKey): string | undefined {
    return settingOf(this.options, key);
  }

  isOn(key: SettingKey): boolean {
    return isOn(this.options, key);
  }

  /** A hint for a misspelt name. A search can be long, so a flood of errors goes without. */
  suggest(name: string, candidates: () => Iterable<string>): string | undefined {
    return this.givesHints ? didYouMean(name, candidates()) : undefined;
  }

  get givesHints(): boolean {
    return this.problems.length < MOST_SUGGESTIONS;
  }

  /** As `fail`, for an error that has a class in Spark and no number in Hive. */
  refuse(at: Span, code: string, errorClass: string | undefined, message: string, hint?: string): Opaque {
    this.problems.push(errorAt(at, code, message, this.engine.numberedErrors ? { hint } : { errorClass, hint }));
    return unknownValue(at);
  }

  /** Reports an error, and gives a value of unknown type, which causes no further errors. */
  fail(at: Span, code: string, message: string, hiveCode?: number, hint?: string): Opaque {
    this.problems.push(errorAt(at, code, message, { hiveCode, hint }));
    return unknownValue(at);
  }
}
