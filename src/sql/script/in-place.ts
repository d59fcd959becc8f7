// Most variables are a name, a number or part of a string. Then the tokens can be given the script's positions before
// they are parsed, which costs far less than moving the tree.
import type { TokenName } from "../../../generated/HiveParserTokens.js";
import type { AstNode, Span } from "../../base/ast.js";
import type { MappedText } from "../../base/mapped-text.js";
import type { Options } from "../../base/options.js";
import { parseAdjusted } from "../parse-statement.js";
import type { SqlTokens } from "../retag.js";

/** The visitor looks at the length of some other tokens. */
const OF_ANY_LENGTH = new Set<TokenName>(["Identifier", "StringLiteral", "Number"]);

/** Adds the tokens that hold inserted text to `changed`. False if they cannot each have a place of their own. */
function moveTokens(tokens: SqlTokens, mapped: MappedText, changed: Span[]): boolean {
  let index = 1;
  for (const { from, to, shift } of mapped.pieces) {
    if (shift !== undefined) index = tokens.shift(index, from, to, shift);
    const token = tokens.spanOf(index);
    if (index === tokens.last || token.start >= to) continue;
    const type = tokens.types[index];
    const place = mapped.toOriginal(token);
    if (!OF_ANY_LENGTH.has(tokens.names[type]) || place.start < (changed.at(-1)?.end ?? 0)) return false;
    tokens.spell(index, mapped.slice(token));
    tokens.set(index++, type, place.start, place.end);
    changed.push(place);
  }
  if (index < tokens.last) return false;
  tokens.movedTo(mapped.original);
  return true;
}

/**
 * The tree with the script's positions, and the places of the tokens that hold inserted text, in order. `lexed` has the
 * same tokens as `mapped.text`. There is no result for a statement that does not parse at the first try.
 */
export function parseInPlace(
  mapped: MappedText,
  lexed: string,
  options: Options,
): { ast: AstNode; changed: readonly Span[] } | undefined {
  const changed: Span[] = [];
  const ast = parseAdjusted(lexed, options, (tokens) => moveTokens(tokens, mapped, changed));
  return ast && { ast, changed };
}

function overlapsAny(spans: readonly Span[], { start, end }: Span): boolean {
  let low = 0;
  for (let high = spans.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (spans[middle].end <= start) low = middle + 1;
    else high = middle;
  }
  return low < spans.length && spans[low].start < end;
}

/** Visits the leaves and names that overlap one of the spans, which are in order. */
export function walkAround(
  root: AstNode,
  spans: readonly Span[],
  { dialect }: Options,
  visit: (node: AstNode) => void,
): void {
  // Only in Hive's queries does every name lie within all the nodes above it.
  const entersAll = root.type !== "TOK_QUERY" || dialect === "spark";
  const from = spans[0]?.start ?? 0;
  const to = spans.at(-1)?.end ?? 0;
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const mayHoldText = node.children.length === 0 || node.type === "Identifier";
    if (mayHoldText && (!entersAll || overlapsAny(spans, node))) visit(node);
    for (const child of node.children) {
      if (entersAll || (child.start < to && from < child.end && overlapsAny(spans, child))) pending.push(child);
    }
  }
}
