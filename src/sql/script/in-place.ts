// Most variables are a name, a number or part of a string. Then the tokens can be given the script's positions before
// they are parsed, which costs far less than moving the tree.
import type { TokenName } from "../../../generated/HiveParserTokens.js";
import type { AstNode } from "../../base/ast.js";
import type { MappedText } from "../../base/mapped-text.js";
import type { Options } from "../../base/options.js";
import { parseAdjusted } from "../parse-statement.js";
import type { SqlTokens } from "../retag.js";

/** The visitor looks at the length of some other tokens. */
const OF_ANY_LENGTH = new Set<TokenName>(["Identifier", "StringLiteral", "Number"]);

/** False if the tokens that hold inserted text cannot each have a place of their own. */
function moveTokens(tokens: SqlTokens, mapped: MappedText): boolean {
  let index = 1;
  let taken = 0;
  for (const { from, to, shift } of mapped.pieces) {
    if (shift !== undefined) index = tokens.shift(index, from, to, shift);
    const token = tokens.spanOf(index);
    if (index === tokens.last || token.start >= to) continue;
    const type = tokens.types[index];
    const place = mapped.toOriginal(token);
    if (!OF_ANY_LENGTH.has(tokens.names[type]) || place.start < taken) return false;
    tokens.spell(index, mapped.slice(token));
    tokens.set(index++, type, place.start, place.end);
    taken = place.end;
  }
  if (index < tokens.last) return false;
  tokens.movedTo(mapped.original);
  return true;
}

/**
 * The tree with the script's positions. `lexed` has the same tokens as `mapped.text`. There is no result for a statement
 * that does not parse at the first try.
 */
export function parseInPlace(mapped: MappedText, lexed: string, options: Options): AstNode | undefined {
  return parseAdjusted(lexed, options, (tokens) => moveTokens(tokens, mapped));
}
