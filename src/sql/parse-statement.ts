import type { Visitable } from "../../generated/HiveParserVisitor.js";
import type { AstNode, Span } from "../base/ast.js";
import { NONE } from "../base/collections.js";
import { type Diagnostic, errorAt, type Problem } from "../base/diagnostic.js";
import { faultInOptions, type Options } from "../base/options.js";
import { secretSpans } from "../base/secret-spans.js";
import { maskValue } from "../base/secrets.js";
import { Source } from "../base/source.js";
import type { TrialOptions } from "../engine/any-hive.js";
import { withErrorClass } from "../engine/spark-errors.js";
import { Mismatch } from "../syntax/language.js";
import { Rejection } from "../syntax/rejection.js";
import { traceParse } from "../syntax/trace.js";
import { buildAst } from "./ast/build-ast.js";
import { explainMismatch } from "./errors/explain-mismatch.js";
import { sql } from "./language.js";
import { demoteKeywords, laterKeyword, laterToken, reservedName } from "./older-words.js";
import { upgradeFix } from "./reserved-names.js";
import { retag, type SqlTokens } from "./retag.js";
import { type SyntaxSettings, syntaxSettings } from "./syntax-settings.js";
import { record } from "./syntax-tree/recorders.js";

/** A tree, perhaps with a warning, or the one error that prevents it. */
export type ParseOutcome =
  { ast: AstNode; warning?: Problem; problem?: undefined } | { ast?: undefined; warning?: undefined; problem: Problem };

function build(context: Visitable, settings: SyntaxSettings): ParseOutcome {
  try {
    return { ast: buildAst(context, settings) };
  } catch (thrown) {
    if (thrown instanceof Rejection) return { problem: thrown.problem };
    throw thrown;
  }
}

/**
 * Spark takes almost any keyword as a name, so only a statement that needs no such reading counts as written for it.
 */
function isSparkSql(text: string, start: number, end: number): boolean {
  const settings = syntaxSettings({ dialect: "spark" });
  const context = sql.attempt(sql.tokenize(text, start, end, settings.lexerVariant), settings.parserVariant);
  return typeof context !== "number" && build(context, settings).ast !== undefined;
}

/** Adds the backticks that make an older Hive's statement parse, if they keep its meaning. */
function withUpgradeFix(problem: Problem, text: string, { start, end }: Span, options: Options): Problem {
  const fix = upgradeFix(text, (hiveVersion) => {
    const settings = syntaxSettings({ ...options, hiveVersion });
    // Without quoted names, backticks hold a regular expression.
    if (settings.quoting === "none") return undefined;
    const tokens = sql.tokenize(text, start, end, settings.lexerVariant);
    retag(tokens, sql.reach(tokens, settings.parserVariant), settings);
    const context = sql.attempt(tokens, settings.parserVariant);
    return typeof context === "number" ? undefined : build(context, settings).ast;
  });
  return fix ? { ...problem, fix } : problem;
}

function parseTokens(tokens: SqlTokens, at: Span, settings: SyntaxSettings, options: TrialOptions): ParseOutcome {
  const { engine, parserVariant } = settings;
  const demoted = engine.olderSyntax ? demoteKeywords(tokens, engine) : NONE;
  const context = sql.attempt(tokens, parserVariant);
  if (typeof context !== "number") return build(context, settings);
  const stop = retag(tokens, context, settings);
  if (stop === undefined) {
    const message = "The statement has more unbound variables and reserved words as names than the limit allows";
    return { problem: errorAt(at, "limit", message, { hint: "pass values, or put the names in backticks" }) };
  }
  // Nobody reads why a version that was only tried failed.
  if (options.isTrial && stop < Infinity) {
    return { problem: errorAt(tokens.leaf(stop), "syntax", `${engine.name} does not parse this`) };
  }
  const outcome = sql.parse(tokens, parserVariant);
  if (!(outcome instanceof Mismatch)) return build(outcome, settings);
  return {
    problem: laterKeyword(tokens, demoted, outcome.index, engine) ?? explainMismatch(tokens, outcome, settings),
  };
}

/** For a statement that the grammar takes, and that an older Hive may refuse for its words. */
function checkWords(ast: AstNode, tokens: SqlTokens, { engine }: SyntaxSettings, options: Options): ParseOutcome {
  const problem = laterToken(tokens, engine) ?? reservedName(ast, tokens, engine, options);
  return problem?.severity === "error" ? { problem } : { ast, warning: problem };
}

/** It takes a parse of its own: all parses share their arrays, and the callback that gets the trace may parse too. */
function traceOf(text: string, { start, end }: Span, settings: SyntaxSettings, options: Options): string {
  const tokens = sql.tokenize(text, start, end, settings.lexerVariant);
  if (settings.engine.olderSyntax) demoteKeywords(tokens, settings.engine);
  const trace = traceParse(tokens, (onRule) => record(tokens, settings.parserVariant, onRule));
  const written = options.hideSecrets ? text.slice(start, end) : "";
  return secretSpans(written).reduce(
    (masked, secret) => maskValue(masked, written.slice(secret.start, secret.end)),
    trace,
  );
}

/** Parses the statement in `text` from `start` to `end`. Positions index `text`. */
export function parseRange(text: string, start: number, end: number, options: TrialOptions): ParseOutcome {
  const fault = faultInOptions(options);
  if (fault) return { problem: errorAt({ start, end: start }, "invalid-option", fault) };
  const settings = syntaxSettings(options);
  if (!options.isTrial) options.trace?.(traceOf(text, { start, end }, settings, options));
  const tokens = sql.tokenize(text, start, end, settings.lexerVariant);
  const outcome = parseTokens(tokens, { start, end }, settings, options);
  if (outcome.ast) return settings.engine.olderSyntax ? checkWords(outcome.ast, tokens, settings, options) : outcome;
  let { problem } = outcome;
  if (settings.spark) return { problem: withErrorClass(problem) };
  if (options.isTrial || problem.code === "limit" || problem.code === "needs-newer-hive") return outcome;
  if (problem.code === "reserved-word") problem = withUpgradeFix(problem, text, { start, end }, options);
  if (!isSparkSql(text, start, end)) return { problem };
  const hint = `${problem.hint === undefined ? "" : `${problem.hint}; `}if this is Spark SQL, pass --dialect spark`;
  return { problem: { ...problem, hint } };
}

/** The tree, if `adjust` takes the tokens and they then need no second try. Says nothing of what else may be wrong. */
export function parseAdjusted(
  text: string,
  options: Options,
  adjust: (tokens: SqlTokens) => boolean,
): AstNode | undefined {
  if (options.trace || faultInOptions(options)) return undefined;
  const settings = syntaxSettings(options);
  if (settings.engine.olderSyntax) return undefined;
  const tokens = sql.tokenize(text, 0, text.length, settings.lexerVariant);
  const context = adjust(tokens) ? sql.attempt(tokens, settings.parserVariant) : 0;
  return typeof context === "number" ? undefined : build(context, settings).ast;
}

/** One statement, exactly as the engine's parser takes it: no splitting, no variables, no client commands. */
export function parseStatement(text: string, options: Options = {}): { ast?: AstNode; diagnostics: Diagnostic[] } {
  const { ast, problem, warning } = parseRange(text, 0, text.length, options);
  if (problem) return { diagnostics: [new Source(text).locate(problem)] };
  return { ast, diagnostics: warning ? [new Source(text).locate(warning)] : [] };
}
