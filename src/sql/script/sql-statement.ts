// Makes a statement of a piece of a script, as whichever Hive reads it.
import type { AstNode } from "../../base/ast.js";
import { NONE } from "../../base/collections.js";
import type { Problem } from "../../base/diagnostic.js";
import { hideSecretsInTree } from "../../base/hide-secrets.js";
import type { Options } from "../../base/options.js";
import type { Source } from "../../base/source.js";
import type { ClientCommand, Statement, Substitution } from "../../base/statement.js";
import { bestVerdict } from "../../engine/any-hive.js";
import { parseRange } from "../parse-statement.js";
import { parseSubstituted } from "./parse-substituted.js";
import type { Piece } from "./splitter.js";
import type { Replacement } from "./substitutions.js";

/** What a piece of a script turned out to be. */
export interface Outcome {
  readonly ast?: AstNode;
  readonly templatedNames?: ReadonlySet<string>;
  readonly command?: ClientCommand;
  readonly problems: readonly Problem[];
}

export function statementOf(
  source: Source,
  piece: Piece,
  outcome: Outcome,
  substitutions: readonly Substitution[],
): Statement {
  const { start, end, warnings, conditional } = piece;
  const { ast, templatedNames, command, problems } = outcome;
  const isClean = warnings.length + problems.length === 0;
  const diagnostics = isClean ? NONE : [...warnings, ...problems].map((problem) => source.locate(problem));
  const text = source.text.slice(start, end);
  return { source, start, end, text, ast, command, substitutions, templatedNames, conditional, diagnostics };
}

/** All that the parser needs of a piece that is SQL. */
interface Written {
  readonly source: Source;
  readonly piece: Piece;
  /** Absent if it reaches the parser as it is. */
  readonly replacements: readonly Replacement[] | undefined;
  readonly substitutions: readonly Substitution[];
}

/** A constructor that returns its argument, so that a subclass adds its private fields to that object. */
const Adopting = function (object: object) {
  return object;
} as unknown as new (object: object) => object;

/** Keeps with a statement what it was made from, hidden from those who print or compare it. A WeakMap is far slower. */
class Remembered extends Adopting {
  #written: Written | undefined;

  static keep(statement: Statement, written: Written): void {
    new Remembered(statement).#written = written;
  }

  static of(statement: Statement): Written | undefined {
    return #written in statement ? statement.#written : undefined;
  }
}

function parse({ source, piece, replacements }: Written, options: Options): Outcome {
  if (replacements) return parseSubstituted(source.text, piece, replacements, options);
  const { ast, problem, warning } = parseRange(source.text, piece.start, piece.end, options);
  const found = problem ?? warning;
  return { ast, problems: found ? [found] : NONE };
}

function finish(written: Written, outcome: Outcome, { hideSecrets }: Options): Statement {
  const statement = statementOf(written.source, written.piece, outcome, written.substitutions);
  if (statement.ast && hideSecrets) hideSecretsInTree(statement.ast, statement);
  const isPlain = !written.replacements && written.piece.warnings.length === 0;
  if (!isPlain) Remembered.keep(statement, written);
  return statement;
}

export function sqlStatement(written: Written, options: Options): Statement {
  const newest = parse(written, options);
  if (newest.ast) return finish(written, newest, options);
  const { result, warning, hiveVersion } = bestVerdict(newest, options, (older) => parse(written, older));
  const problems = warning ? [...result.problems, warning] : result.problems;
  const statement = finish(written, { ...result, problems }, options);
  return hiveVersion ? Object.assign(statement, { hiveVersion }) : statement;
}

/** A copy that does not keep the tree alive, and can still be read again. */
export function withoutTree(statement: Statement): Statement {
  const copy = { ...statement, ast: undefined };
  const written = Remembered.of(statement);
  if (written) Remembered.keep(copy, written);
  return copy;
}

/** The SQL statement as the one version in the options reads it. */
export function readAgain(statement: Statement, options: Options): Statement {
  const { source, start, end, conditional = false } = statement;
  const piece = { start, end, conditional, isCommand: false, marks: NONE, warnings: NONE };
  const written = Remembered.of(statement) ?? { source, piece, replacements: undefined, substitutions: NONE };
  return finish(written, parse(written, options), options);
}
