import type { Options } from "../../base/options.js";
import type { Source } from "../../base/source.js";
import type { Statement } from "../../base/statement.js";
import { Reading, type StatementFilter } from "./reading.js";
import { Variables } from "./variables.js";

/** Reads scripts as one client session does: settings and variables carry over from one script to the next. */
export class ScriptReader {
  /** The caller's options, with `conf` and `variables` that each SET changes in place. Nothing may keep them. */
  private readonly live: Options;
  private readonly values: Variables;
  private last: Options | undefined;
  /** @internal Set by a caller that reads on before it looks at a statement's options. Then `variables` is a snapshot too. */
  isAhead = false;

  constructor(options: Options = {}) {
    this.values = new Variables(options);
    // A spread that then adds keys would cost more than reading a short script.
    this.live = Object.assign({}, options, { conf: this.values.conf, variables: this.values.variables });
  }

  /** The options, with a snapshot of the settings that no later SET changes. */
  get options(): Options {
    const conf = this.values.snapshot();
    const variables = this.isAhead ? this.values.snapshotOfVariables() : this.values.variables;
    if (this.last?.conf !== conf || this.last.variables !== variables) {
      this.last = Object.assign({}, this.live, { conf, variables });
    }
    return this.last;
  }

  /** Those of the statement that was just read. No setting bears on a command, so a run of SETs is not copied for each. */
  optionsOf({ command, substitutions }: Statement): Options {
    return command && substitutions.length === 0 && this.last ? this.last : this.options;
  }

  /**
   * Yields each statement before looking at the next. A sourced file's statements follow their `source` command. SQL
   * whose text, with variables filled in, is not `wanted` is passed over without being parsed.
   */
  *read(script: Source, wanted?: StatementFilter): Generator<Statement> {
    this.values.forgetExpansions();
    const reading = new Reading(script, this.live, this.values, wanted);
    for (let statement = reading.next(); statement; statement = reading.next()) yield statement;
  }
}
