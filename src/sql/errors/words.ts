import { distance } from "fastest-levenshtein";
import type { TokenName } from "../../../generated/HiveParserTokens.js";
import { errorAt } from "../../base/diagnostic.js";
import { PLACEHOLDER_MASK } from "../../base/placeholder.js";
import { reservedSince } from "../../engine/names.js";
import { LOOK_BACK, reachWith } from "../retag.js";
import type { Cause, Failure } from "./failure.js";

/** Out of place, these are likelier to be a misplaced clause than a name. */
const STRUCTURAL =
  /^KW_(?:SELECT|FROM|WHERE|GROUP|ORDER|BY|HAVING|JOIN|ON|AS|AND|OR|NOT|IS|IN|CASE|WHEN|THEN|ELSE|END|UNION|INSERT|INTO|TABLE|DISTINCT|NULL|WITH|LEFT|RIGHT|FULL|INNER|OUTER|EXISTS|IF|CREATE)$/;
const AROUND_NAMES = new Set<TokenName>(["COMMA", "EQUAL", "KW_STRING", "KW_INT", "KW_BIGINT"]);

/** A guess counts only if it takes the parse this much further. */
const CONVINCING_PROGRESS = 2;

/** The offsets of the token that the parse stopped at and of those just before it. */
const nearby = ({ index }: Failure): number[] =>
  Array.from({ length: Math.min(LOOK_BACK + 1, index) }, (_, back) => -back);

const progressAs = ({ tokens, index, settings }: Failure, offset: number, name: TokenName): number =>
  reachWith(tokens, index + offset, name, settings.parserVariant) - index;

export const reservedWord: Cause = (failure) => {
  const { token, settings } = failure;
  for (const offset of nearby(failure)) {
    const word = token(offset);
    if (!word.type.startsWith("KW_") || !/^\w+$/.test(word.text)) continue;
    const isPlacedAsName =
      ["DOT", "KW_AS"].includes(token(offset - 1).type) || AROUND_NAMES.has(token(offset + 1).type);
    if (STRUCTURAL.test(word.type) && !isPlacedAsName) continue;
    // The next name may be reserved too, so a likely word needs little progress.
    if (progressAs(failure, offset, "Identifier") < (isPlacedAsName ? 1 : CONVINCING_PROGRESS)) continue;
    const since = settings.spark ? undefined : reservedSince(word.text);
    return errorAt(
      word,
      "reserved-word",
      `\`${word.text}\` is ${since ? `reserved since Hive ${since}` : "a reserved word"}`,
      {
        hint: `write \`${word.text}\` in backticks${since ? `, or pass --hive-version ${since - 1}` : ""}`,
      },
    );
  }
  return undefined;
};

let keywords: readonly { readonly name: TokenName; readonly keyword: string }[] | undefined;

export const misspeltKeyword: Cause = (failure) => {
  let best: { offset: number; keyword: string; score: number } | undefined;
  keywords ??= failure.tokens.names
    .filter((name) => name.startsWith("KW_"))
    .map((name) => ({ name, keyword: name.slice("KW_".length) }));
  for (const offset of nearby(failure)) {
    const word = failure.token(offset).text.toUpperCase();
    if (!/^[A-Z_]{2,20}$/.test(word)) continue;
    const letters = [...word].sort().join("");
    for (const { name, keyword } of keywords) {
      if (Math.abs(keyword.length - word.length) > 2 || keyword === word) continue;
      const edits = distance(word, keyword);
      // Two letters swapped are two edits, but one slip.
      const slips = edits === 2 && [...keyword].sort().join("") === letters ? 1 : edits;
      if (slips > (word.length > 5 ? 2 : 1) || (word.length === 2 && edits === 1)) continue;
      const progress = progressAs(failure, offset, name);
      const score = Math.min(progress, 100) - slips / 10;
      if (progress >= CONVINCING_PROGRESS && score > (best?.score ?? 0)) best = { offset, keyword, score };
    }
  }
  if (!best) return undefined;
  const word = failure.token(best.offset);
  return errorAt(word, "misspelt-keyword", `Unexpected \`${word.text}\``, { hint: `did you mean ${best.keyword}?` });
};

export const unboundVariable: Cause = ({ token, problem }) => {
  const variable = [token(0), token(-1)].find(
    ({ text, type }) => type === "Identifier" && text.includes(PLACEHOLDER_MASK),
  );
  return (
    variable && {
      ...problem,
      hint: `${variable.text} has no value, and may stand for more than a name or a value: pass it with --hivevar`,
    }
  );
};
