import { isPigFile, type Options } from "../base/options.js";
import type { Source } from "../base/source.js";
import { Catalog, type Declarations } from "../catalog/catalog.js";
import type { ResolvedStatement } from "../resolve/resolved-statement.js";
import { ScriptReader } from "../sql/script/reader.js";
import { resolveStatement } from "./resolve-statement.js";
import { completeAnalysis, type StatementAnalysis } from "./statement-analysis.js";

/** Analyzes a script in a language that is not SQL. */
export type FrontEnd = (source: Source, options: Options, catalog: Catalog) => Iterable<ResolvedStatement>;

/** Gives what a statement with this text comes to, if that is known without parsing it. */
export type Recall = (text: string, catalog: Catalog) => ResolvedStatement | undefined;

/** One connection to Hive: its catalog, current database, settings and variables carry over from script to script. */
export class Session {
  readonly catalog: Catalog;
  private readonly reader: ScriptReader;

  /** `frontEnd` reads Pig. It is passed in, so that a command loads the Pig parser only when it has a Pig script. */
  constructor(
    options: Options = {},
    outer?: Declarations,
    private readonly frontEnd?: FrontEnd,
  ) {
    this.catalog = new Catalog(outer, options.database);
    this.reader = new ScriptReader(options);
  }

  /** The caller's options, with `conf` and `variables` as the scripts so far have set them. */
  get options(): Options {
    return this.reader.options;
  }

  /** Yields each statement once the catalog holds its effects, and before resolving the next. */
  *statements(source: Source, recall?: Recall): Generator<StatementAnalysis> {
    const { catalog, options, frontEnd } = this;
    if (frontEnd && (options.dialect === "pig" || isPigFile(source.file))) {
      for (const resolved of frontEnd(source, { ...options, dialect: "pig" }, catalog))
        yield completeAnalysis(resolved);
    } else {
      const recalled: StatementAnalysis[] = [];
      const isNew = (text: string): boolean => {
        const known = recall?.(text, catalog);
        if (!known) return true;
        for (const effect of known.effects) catalog.apply(effect);
        recalled.push(completeAnalysis(known));
        return false;
      };
      for (const statement of this.reader.read(source, recall && isNew)) {
        if (recalled.length > 0) yield* recalled.splice(0);
        yield completeAnalysis(resolveStatement(statement, catalog, this.reader.optionsOf(statement)));
      }
      yield* recalled;
    }
  }
}
