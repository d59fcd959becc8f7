import type { Options } from "../base/options.js";
import { Source } from "../base/source.js";
import { analyzePig } from "./pig.js";
import { Session } from "./session.js";
import { type StatementAnalysis, withOwnLineage } from "./statement-analysis.js";

/** Keeps the catalog, current database, settings and variables from one call to the next. */
export class Analyzer extends Session {
  constructor(options: Options = {}) {
    super(options, undefined, analyzePig);
  }

  /** One result for each statement, client commands included. `file` names the script in diagnostics. */
  analyze(script: string, file?: string): StatementAnalysis[] {
    return [...this.statements(new Source(script, file))];
  }

  override *statements(source: Source): Generator<StatementAnalysis> {
    for (const analysis of super.statements(source)) yield withOwnLineage(analysis);
  }
}
