// The lexer is Hive 4's. An older Hive reads a word that became a keyword later as a name, and reserves a few others.
import type { AstNode } from "../base/ast.js";
import { errorAt, type Problem } from "../base/diagnostic.js";
import { walk } from "../base/walk.js";
import type { TrialOptions } from "../engine/any-hive.js";
import type { Engine } from "../engine/engine.js";
import { missingFeature, needsNewerHive } from "../engine/features.js";
import {
  isReservedOnlyBefore4,
  isSql11Word,
  isYoungKeyword,
  keywordAfter,
  mayHoldReservedOnlyBefore4,
} from "../engine/names.js";
import { isOn, refusedByDefault } from "../engine/settings.js";
import { sql } from "./language.js";
import { inBackticks, isBareName, isClauseWord, reservedNames } from "./reserved-names.js";
import { LOOK_BACK, type SqlTokens } from "./retag.js";

/** A keyword that was made a name. */
interface Demoted {
  readonly index: number;
  readonly type: number;
}

const UNITS = /^KW_(?:YEAR|MONTH|DAY|HOUR|MINUTE|SECOND)$/;

const PHRASES: Readonly<Partial<Record<string, string>>> = {
  within: "WITHIN GROUP",
  nulls: "NULLS FIRST, NULLS LAST or IGNORE NULLS",
  zone: "TIMESTAMP WITH LOCAL TIME ZONE",
  time: "TIMESTAMP WITH LOCAL TIME ZONE",
  unknown: "IS UNKNOWN",
  precision: "DOUBLE PRECISION",
};

/** By token type: whether some Hive may read it as a name. Most keywords are as old as Hive, and need no look at their text. */
let mayDiffer: readonly boolean[] | undefined;

/** A keyword with several spellings has no literal. */
function isLateKeyword(type: number): boolean {
  const literal = sql.literalOf(type);
  return sql.nameOf(type).startsWith("KW_") && (!literal || isYoungKeyword(literal.toLowerCase()));
}

/** Makes names of the keywords that the engine does not have yet. */
export function demoteKeywords(tokens: SqlTokens, engine: Engine): Demoted[] {
  const demoted: Demoted[] = [];
  const { types, names } = tokens;
  mayDiffer ??= names.map((name, type) => UNITS.test(name) || isLateKeyword(type));
  for (let index = 1; index < tokens.last; index++) {
    if (!mayDiffer[types[index]]) continue;
    const isAlias = !engine.has.unitAsInterval && isUnitWithoutInterval(tokens, index);
    if (!isAlias && !keywordAfter(engine, tokens.leaf(index).text.toLowerCase())) continue;
    demoted.push({ index, type: types[index] });
    types[index] = sql.typeOf("Identifier");
  }
  return demoted;
}

/** As in `SELECT 1 month`. */
function isUnitWithoutInterval({ types, names }: SqlTokens, index: number): boolean {
  const [before, amount, unit] = [names[types[index - 2]], names[types[index - 1]], names[types[index]]];
  return (amount === "Number" || amount === "StringLiteral") && before !== "KW_INTERVAL" && UNITS.test(unit);
}

/** If the parse stopped at `stop` for want of a later keyword, says which. */
export function laterKeyword(
  tokens: SqlTokens,
  demoted: readonly Demoted[],
  stop: number,
  engine: Engine,
): Problem | undefined {
  const near = demoted.filter(({ index }) => index >= stop - LOOK_BACK - 1);
  const culprit = near.findLast(({ index }) => index <= stop) ?? near.at(0);
  if (!culprit) return undefined;
  for (const { index, type } of near) tokens.types[index] = type;
  const helps = sql.reach(tokens, engine.variant) > Math.max(stop, culprit.index) + 1;
  for (const { index } of near) tokens.types[index] = sql.typeOf("Identifier");
  if (!helps) return undefined;
  const token = tokens.leaf(culprit.index);
  const word = token.text.toLowerCase();
  const since = keywordAfter(engine, word);
  return since
    ? needsNewerHive(token, PHRASES[word] ?? word.toUpperCase(), since)
    : missingFeature(token, "unitAsInterval");
}

/** What Hive 1's lexer has no token for. */
export function laterToken(tokens: SqlTokens, engine: Engine): Problem | undefined {
  if (engine.has.concatenation && engine.has.blockComment) return undefined;
  let previous = tokens.leaf(1);
  if (!/\|\||\/\*/.test(tokens.text.slice(previous.start, tokens.leaf(tokens.last).end))) return undefined;
  for (const token of tokens.leaves()) {
    if (token.type === "CONCATENATE") return missingFeature(token, "concatenation", "use concat()");
    const comment = /^(?:\s|--.*\n)*(?=\/\*)/.exec(tokens.text.slice(previous.end, token.start));
    const start = previous.end + (comment?.[0].length ?? 0);
    if (comment) return missingFeature({ start, end: start + 2 }, "blockComment", "use --");
    previous = token;
  }
  return undefined;
}

/** The first name in a tree that parsed which the engine reserves all the same. */
export function reservedName(
  ast: AstNode,
  tokens: SqlTokens,
  engine: Engine,
  options: TrialOptions,
): Problem | undefined {
  const { text } = tokens;
  const reservesSql11 = engine.optionalReservedWords && isOn(options, "hive.support.sql11.reserved.keywords");
  const written = text.slice(tokens.spanOf(1).start, tokens.spanOf(tokens.last).end);
  if (!reservesSql11 && !mayHoldReservedOnlyBefore4(written)) return undefined;
  const names: AstNode[] = [];
  walk(ast, (name, parent) => {
    if (name.type !== "Identifier") return;
    const isReserved =
      (reservesSql11 && isSql11Word(name.text)) || isReservedOnlyBefore4(engine, name.text.toLowerCase());
    if (isReserved && isBareName(name, parent, text)) names.push(name);
  });
  if (names.length === 0) return undefined;
  names.sort((a, b) => a.start - b.start);
  // If nobody said that this is Hive 1, `SELECT a AS, b` is a slip.
  const isSlip = (name: AstNode): boolean =>
    options.isTrial === true && isClauseWord(name.text) && text[name.start - 1] !== ".";
  const certain = names.find((name) => !isSql11Word(name.text) || isSlip(name));
  const name = certain ?? names[0];
  // The words that later versions reserve are quoted too, so that one fix is enough for all of them.
  const quoted = names.concat(reservedNames(ast, text, engine.hiveVersion ?? 4).map((later) => later.name));
  const error = errorAt(
    name,
    "reserved-word",
    `\`${name.text}\` is reserved in ${certain ? engine.name : "Hive 1.2"}`,
    {
      hint: `write \`${name.text}\` in backticks`,
      fix: [...new Map(quoted.map((one) => [one.start, inBackticks({ name: one })])).values()],
    },
  );
  if (certain) return error;
  const problem = refusedByDefault(error, options, "hive.support.sql11.reserved.keywords");
  return options.isTrial ? { ...problem, hiveVersions: [1] } : problem;
}
