import { quoted } from "./language.js";
import type { RuleListener } from "./recorder.js";
import type { Tokens } from "./tokens.js";

interface Match {
  readonly rule: string;
  readonly first: number;
  readonly end: number;
  readonly inner: readonly Match[];
}

/**
 * For work on the grammar: the tokens of a statement, and the rules and labelled alternatives that matched them.
 * `record` parses it, and says whether that went well.
 */
export function traceParse(tokens: Tokens, record: (onRule: RuleListener) => boolean): string {
  const lines = ["tokens", ...tokens.leaves().map(({ type, text }) => `  ${type} ${quoted(text)}`)];
  const outermost: Match[] = [];
  const parses = record((rule, first, end) => {
    const inner = outermost.splice(outermost.findLastIndex((match) => match.first < first) + 1);
    outermost.push({ rule, first, end, inner });
  });
  const pending = parses ? outermost.map((match) => ({ match, depth: 1 })) : [];
  if (parses) lines.push("rules");
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { match, depth } = next;
    const text = tokens.text.slice(tokens.spanOf(match.first).start, tokens.spanOf(match.end - 1).end);
    lines.push(`${"  ".repeat(depth)}${match.rule} ${quoted(text)}`);
    for (const inner of match.inner.toReversed()) pending.push({ match: inner, depth: depth + 1 });
  }
  return `${lines.join("\n")}\n`;
}
