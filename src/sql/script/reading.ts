import type { Span } from "../../base/ast.js";
import { NONE } from "../../base/collections.js";
import { errorAt, type Problem, warningAt } from "../../base/diagnostic.js";
import { withoutSecrets } from "../../base/hide-secrets.js";
import { includeScript } from "../../base/include.js";
import { LIMITS } from "../../base/limits.js";
import type { Options } from "../../base/options.js";
import { Source } from "../../base/source.js";
import type { ClientCommand, Statement } from "../../base/statement.js";
import { bestVerdict, type Verdict } from "../../engine/any-hive.js";
import { checkSet } from "../../engine/set-command.js";
import { parseCommand, resetsToDefaults } from "./commands.js";
import { holdsPlaceholder } from "./placeholders.js";
import { type Piece, Splitter } from "./splitter.js";
import { type Outcome, sqlStatement, statementOf } from "./sql-statement.js";
import { MarkResolver, type Replacement, substitute } from "./substitutions.js";
import { unreadSqlIn } from "./unread-sql.js";
import type { Variables } from "./variables.js";

/** It may look at no more than the first `FILTERED_LENGTH` characters, which hold a statement's first word. */
export type StatementFilter = (text: string) => boolean;

const FILTERED_LENGTH = 10;

/** Whether the piece is one placeholder, or one empty variable, which may stand for any statements or for none. */
function standsForStatements(piece: Piece, [first]: readonly Replacement[]): boolean {
  const isWhole = first?.start === piece.start && first.end === piece.end;
  return isWhole && (first.placeholder !== undefined || first.text.trim() === "");
}

/** One pass over a script and the files that it sources. */
export class Reading {
  /** The script, then each file that the one before it is sourcing. */
  private readonly open: { readonly source: Source; readonly splitter: Splitter }[] = [];
  private readonly isSpark: boolean;
  private readonly resolver: MarkResolver;
  private sourcedFiles = 0;

  constructor(
    script: Source,
    private readonly options: Options,
    private readonly values: Variables,
    private readonly wanted: StatementFilter | undefined,
  ) {
    this.isSpark = options.dialect === "spark";
    this.resolver = new MarkResolver(values, script.text.length);
    this.enter(script);
  }

  next(): Statement | undefined {
    while (this.open.length > 0) {
      const { source, splitter } = this.open[this.open.length - 1];
      const piece = splitter.next();
      if (!piece) this.open.pop();
      const statement = piece && this.read(source, piece);
      if (statement) return statement;
    }
    return undefined;
  }

  private enter(source: Source): void {
    this.open.push({ source, splitter: new Splitter(source.text, this.isSpark) });
  }

  private read(source: Source, piece: Piece): Statement | undefined {
    if (piece.end - piece.start > LIMITS.statementLength) {
      const message = `past the statement size limit of ${LIMITS.statementLength.toLocaleString("en")} characters`;
      return statementOf(source, piece, { problems: [errorAt(piece, "limit", message)] }, NONE);
    }
    if (piece.isCommand || piece.marks.length > 0) return this.readSubstituted(source, piece);
    if (this.wanted?.(source.text.slice(piece.start, piece.end)) === false) return undefined;
    return sqlStatement({ source, piece, replacements: undefined, substitutions: NONE }, this.options);
  }

  /** A command, or SQL that does not reach the parser as written. */
  private readSubstituted(source: Source, piece: Piece): Statement | undefined {
    const { text } = source;
    const { replacements, substitutions, problem } = this.resolver.resolve(text, piece.marks);
    if (problem) return statementOf(source, piece, { problems: [problem] }, substitutions);
    const filledIn = (): string => substitute(text, piece, replacements, (replacement) => replacement.text).text.trim();
    if (piece.isCommand || standsForStatements(piece, replacements)) {
      return statementOf(source, piece, this.readCommand(filledIn(), piece), substitutions);
    }
    const startsPlainly = replacements[0].start - piece.start >= FILTERED_LENGTH;
    if (this.wanted?.(startsPlainly ? text.slice(piece.start, piece.end) : filledIn()) === false) return undefined;
    return sqlStatement({ source, piece, replacements, substitutions }, this.options);
  }

  private readCommand(text: string, at: Span): Outcome {
    const command = parseCommand(text, this.isSpark);
    if (typeof command === "string") return { problems: [errorAt(at, "invalid-command", command)] };
    const problem = this.apply(command, text, at) ?? unreadSqlIn(command, text, at);
    return {
      command: this.options.hideSecrets ? withoutSecrets(command) : command,
      problems: problem ? [problem] : this.checkSetting(command, at),
    };
  }

  private checkSetting(command: ClientCommand, at: Span): readonly Problem[] {
    if (command.name !== "set" || command.key === undefined || command.value === undefined) return NONE;
    const key = command.key.replace(/^hiveconf:/, "");
    if (holdsPlaceholder(key)) return NONE;
    const value = holdsPlaceholder(command.value) ? undefined : command.value;
    const check = (options: Options): Verdict => {
      const problem = checkSet(key, value, at, options);
      return { problems: problem ? [problem] : NONE };
    };
    const { result, warning } = bestVerdict(check(this.options), this.options, check);
    return warning ? [...result.problems, warning] : result.problems;
  }

  /** Takes on a command's effect on the statements after it. */
  private apply(command: ClientCommand, text: string, at: Span): Problem | undefined {
    if (command.name === "source") return this.follow(command.path, at);
    if (command.name === "reset") this.values.reset(command.keys, resetsToDefaults(text));
    if (command.name !== "set" || command.key === undefined || command.value === undefined) return undefined;
    if (command.key.startsWith("env:")) return errorAt(at, "invalid-command", "Hive cannot set an env: variable");
    this.values.set(command.key, command.value);
    return undefined;
  }

  private follow(path: string, at: Span): Problem | undefined {
    const { readFile } = this.options;
    if (!readFile) return undefined;
    if (holdsPlaceholder(path)) {
      return warningAt(at, "source-not-followed", `${path} is not read: part of its name has no value`);
    }
    const chain = this.open.map(({ source }) => source.file);
    const found = includeScript(readFile, path, chain, ++this.sourcedFiles, at);
    if (found instanceof Source) return void this.enter(found);
    // Leaving every sourced file keeps this to one message.
    if (found.code === "limit") this.open.length = 1;
    return found;
  }
}
