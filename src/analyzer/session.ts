import { Allowance } from "../base/allowance.js";
import { isPigFile, type Options } from "../base/options.js";
import type { Source } from "../base/source.js";
import type { Statement } from "../base/statement.js";
import { Catalog, type Declarations } from "../catalog/catalog.js";
import type { ResolvedStatement } from "../resolve/resolved-statement.js";
import { columnsResolved } from "../resolve/resolver.js";
import { ScriptReader } from "../sql/script/reader.js";
import { resolveStatement } from "./resolve-statement.js";
import { completeAnalysis, type StatementAnalysis } from "./statement-analysis.js";

/** Analyzes a script in a language that is not SQL. */
export type FrontEnd = (source: Source, options: Options, catalog: Catalog) => Iterable<ResolvedStatement>;

/** A statement that has been read, and what resolves it once the catalog holds the effects of those before it. */
export interface Pending {
  /** The characters that it holds a tree of. */
  readonly length: number;
  resolve(catalog: Catalog): ResolvedStatement;
}

/** Gives the statement with this text, if it is known without being parsed. */
export type Recall = (text: string) => Pending | undefined;

/** What sessions may hold before it is asked for. A short statement can have long variables, or read a wide table. */
export class Room {
  readonly characters = new Allowance(100_000);
  readonly columns = new Allowance(20_000);
}

class Parsed implements Pending {
  constructor(
    private readonly statement: Statement,
    private readonly options: Options,
  ) {}

  get length(): number {
    const { text, substitutions } = this.statement;
    return substitutions.reduce((sum, { value = "" }) => sum + value.length, text.length);
  }

  resolve(catalog: Catalog): ResolvedStatement {
    return resolveStatement(this.statement, catalog, this.options);
  }
}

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
  statements(source: Source, recall?: Recall): Generator<StatementAnalysis> {
    const { options, frontEnd } = this;
    const isPig = frontEnd && (options.dialect === "pig" || isPigFile(source.file));
    return isPig ? this.readPig(source, frontEnd) : this.resolve(this.read([source], recall));
  }

  /** @internal As `statements` in two stages, for SQL: this parses the scripts, and the result resolves them. */
  parseAhead(sources: readonly Source[], room: Room, recall?: Recall): () => Iterable<StatementAnalysis> {
    this.reader.isAhead = true;
    const parsed = room.characters.takeAhead(this.read(sources, recall), ({ length }) => length);
    let counted = 0;
    const newColumns = ({ schema }: StatementAnalysis): number => {
      const before = counted;
      counted = columnsResolved(this.catalog);
      return counted - before + (schema?.length ?? 0);
    };
    return () => room.columns.takeAhead(this.resolve(parsed), newColumns);
  }

  private *readPig(source: Source, frontEnd: FrontEnd): Generator<StatementAnalysis> {
    for (const resolved of frontEnd(source, { ...this.options, dialect: "pig" }, this.catalog))
      yield completeAnalysis(resolved);
  }

  private *read(sources: readonly Source[], recall?: Recall): Generator<Pending> {
    const recalled: Pending[] = [];
    const isNew = (text: string): boolean => {
      const known = recall?.(text);
      if (known) recalled.push(known);
      return !known;
    };
    for (const source of sources) {
      for (const statement of this.reader.read(source, recall && isNew)) {
        if (recalled.length > 0) yield* recalled.splice(0);
        yield new Parsed(statement, this.reader.optionsOf(statement));
      }
    }
    if (recalled.length > 0) yield* recalled;
  }

  private *resolve(statements: Iterable<Pending>): Generator<StatementAnalysis> {
    for (const pending of statements) yield completeAnalysis(pending.resolve(this.catalog));
  }
}
