import { Declarer } from "../analyzer/declarations/declarer.js";
import { scriptOfDump } from "../analyzer/declarations/schema-dump.js";
import { stepsOf } from "../analyzer/declarations/steps.js";
import { Session } from "../analyzer/session.js";
import { completeAnalysis, type StatementAnalysis } from "../analyzer/statement-analysis.js";
import { append, NONE } from "../base/collections.js";
import type { Options } from "../base/options.js";
import { Source } from "../base/source.js";
import { Catalog, type Declarations } from "../catalog/catalog.js";
import { reconcileAll } from "../catalog/reconcile.js";
import type { Declaration, Table } from "../plan/table.js";
import type { ResolvedStatement } from "../resolve/resolved-statement.js";
import { ScriptReader } from "../sql/script/reader.js";
import { DumpSource } from "./dump-source.js";
import { byRank, rankOf } from "./files.js";
import { foreignFinding } from "../sql/foreign.js";
import type { FileAnalysis } from "./job.js";
import type { FrontEnds, ProjectOptions, ProjectScript } from "./options.js";
import { readListing } from "./schemas/read-listing.js";
import { listingAsFile } from "./schemas/schema-file.js";

type Settings = { -readonly [Key in "conf" | "variables" | "database"]?: Options[Key] };

/** What holds at the start of every job: the tables of the schema, and whatever the init scripts do. */
export class Setup {
  /** The schema files, then the init scripts. */
  readonly files: FileAnalysis[] = [];
  readonly declarations: Declarations;
  /** The tables of listings, which are live by their nature. */
  private readonly listed = new Catalog();
  private readonly schema = new Declarer(this.listed, (name) => this.listedTable(name));
  private readonly settings: Settings = {};

  constructor(
    { schema = [], init = [], ...common }: ProjectOptions,
    private readonly frontEnds: FrontEnds,
  ) {
    const withOptions = (script: ProjectScript): Required<ProjectScript> => ({
      ...script,
      options: { ...common, ...script.options },
    });
    const ranked = schema.map((script, index) => ({ ...withOptions(script), rank: rankOf(`${script.file} ${index}`) }));
    const listings = new Map<string, Declaration[]>();
    for (const script of ranked.sort(byRank)) if (!this.addListing(script, listings)) this.addSchema(script);
    for (const declarations of listings.values()) {
      const table = reconcileAll(declarations);
      if (table) this.listed.apply({ kind: "create", table });
    }
    this.schema.settle();
    this.declarations = init
      .map(withOptions)
      .reduce<Declarations>((outer, script) => this.initialize(script, outer), this.schema);
  }

  /** A table that no script may redefine. A schema file that is also an input is the repository's own DDL, and no more. */
  liveTable(name: string, isInput: (file: string) => boolean): Table | undefined {
    const table = this.schema.table(name);
    if (!table || (table.open && !table.rivals)) return undefined;
    const isOwnDdl = this.schema.scriptsChanging(name).some(({ file }) => file !== undefined && isInput(file));
    return isOwnDdl && !table.listed ? undefined : this.declarations.table(name);
  }

  /** The options as the init scripts leave them. */
  afterInit(options: Options): Options {
    const { conf, variables, database = options.database } = this.settings;
    if (!conf && !variables) return options;
    return {
      ...options,
      database,
      confBeforeInit: options.conf ?? {},
      conf: { ...options.conf, ...conf },
      variables: { ...options.variables, ...variables },
    };
  }

  openSession(options: Options, declarations: Declarations): Session {
    return new Session(this.afterInit(options), declarations, this.frontEnds.pig);
  }

  private listedTable(name: string): Table | undefined {
    const table = this.listed.table(name);
    return table?.open ? undefined : table;
  }

  /** False if the file is no listing. */
  private addListing({ file, text, options }: Required<ProjectScript>, found: Map<string, Declaration[]>): boolean {
    const listing = readListing(text, file, options.database);
    if (!listing) return false;
    const source = new Source(text, file);
    this.files.push(listingAsFile(listing, source, options));
    for (const { table, start } of listing.tables) {
      append(found, table.name, { table, file, line: source.position(start).line });
    }
    return true;
  }

  private addSchema({ file, text, options: given, rank }: Required<ProjectScript> & { rank: string }): void {
    const [written, script] = [new Source(text, file), scriptOfDump(text)];
    const source = script === text ? written : new DumpSource(script, written);
    const options: Options = given.dialect === "pig" ? { ...given, dialect: "hive" } : given;
    const statements: StatementAnalysis[] = [];
    const foreign = foreignFinding(source, options);
    this.files.push({ source, options, role: "schema", statements, unread: foreign ? [foreign] : NONE });
    if (foreign) return;
    this.schema.add({
      file,
      rank,
      steps() {
        const reader = new ScriptReader(options);
        return stepsOf(reader.read(source), reader);
      },
      onStatement: (resolved) => statements.push(schemaStatement(resolved)),
    });
  }

  /** Runs an init script once, and keeps what it changed for every later session. */
  private initialize({ file, text, options }: Required<ProjectScript>, outer: Declarations): Declarations {
    const source = new Source(text, file);
    // The files' own tables and databases are not known yet.
    const session = this.openSession({ ...options, complete: false }, outer);
    const before = this.afterInit(options);
    const statements = [...session.statements(source)];
    this.files.push({ source, options, role: "init", statements, unread: NONE });
    if (statements.some(({ operation }) => operation === "SWITCHDATABASE")) {
      this.settings.database = session.catalog.currentDatabase;
    }
    for (const kind of ["conf", "variables"] as const) {
      const after = session.options[kind] ?? {};
      // A setting that RESET took away is there without a value.
      const keys = Object.keys({ ...before[kind], ...after });
      const changed = keys.filter((key) => after[key] !== before[kind]?.[key]).map((key) => [key, after[key]]);
      this.settings[kind] = { ...this.settings[kind], ...Object.fromEntries(changed) };
    }
    return session.catalog;
  }
}

/**
 * A definition that was understood has no errors, since some Hive did accept it. Its tree is let go, as a schema's
 * statements are all kept.
 */
function schemaStatement(resolved: ResolvedStatement): StatementAnalysis {
  const diagnostics = resolved.effects.length > 0 ? [] : resolved.diagnostics;
  return completeAnalysis({
    ...resolved,
    diagnostics,
    ast: undefined,
    statement: { ...resolved.statement, ast: undefined },
  });
}
