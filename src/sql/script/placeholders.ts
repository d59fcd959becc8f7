import { quotesAreJinja } from "../../base/jinja-quotes.js";
import { matchEnd } from "../../base/match.js";
import type { Placeholder, TextPart } from "../../base/placeholder.js";

/** Where `${...}` and `{{ ... }}` end. Both are found before lexing, because they may reuse the quote around them. */

const LONGEST_VARIABLE = 300;
const PLAIN_VARIABLE = /\$\{\w[\w.:]{0,80}\}/y;
const VARIABLE_START = /\$\{ ?[\p{L}\d_$#]/uy;
// Stopping at the next opening keeps an unclosed one from swallowing its neighbour.
const TEMPLATE = /\{\{(?:(?!\{\{)[^])*?\}\}/y;
// In a string, `concat('{{', x, '}}')` and `'{{1,2},{3,4}}'` are data.
const TEMPLATE_START_IN_STRING = /\{\{-?(?:\s*[\p{L}_(]|\s+['"\d[]\S*[\p{L}\d])/uy;

/** The end of the variable that starts at `at`, or -1. Schedulers add calls, as in `${day.format('yyyy')}`. */
export function variableEnd(text: string, at: number): number {
  const plainEnd = matchEnd(PLAIN_VARIABLE, text, at);
  if (plainEnd >= 0) return plainEnd;
  if (matchEnd(VARIABLE_START, text, at) < 0) return -1;
  const limit = Math.min(text.length, at + LONGEST_VARIABLE);
  for (let index = at + 2, braces = 1, parentheses = 0; index < limit; index++) {
    const character = text[index];
    if (character === "{") braces++;
    else if (character === "}" && --braces === 0) return index + 1;
    else if (character === "(") parentheses++;
    else if (character === ")") parentheses--;
    else if ("\r\n;".includes(character) || (parentheses <= 0 && "'\"`".includes(character))) break;
  }
  return -1;
}

/** `$elem$` is Hive's own, and `$tag$` opens a string in Spark. */
const SCHEDULER_VARIABLE = /\$\w+(?!\w|\$(?![\w{]))|\$\[\w[^\]\r\n;]{0,60}\]|\{(?:\w[\w.]*)?\}|%\(\w+\)[sd]\b/y;
/** `a %(b)s FROM` is a remainder with an alias. */
const REMAINDER =
  /(?<=[a-z\d)`]\s{0,8})(?<!\b(?:select|distinct|from|join|table|exists|view|use|by|limit|in|and|or|like|as|else)\s{0,8})%\(\w+\)[sd]\s*(?:,|from\b)/iy;

/** The end of the `$day`, `$[yyyyMMdd]`, `{day}` or `%(day)s` that starts at `at`, or -1. Strings are not asked about. */
export function schedulerVariableEnd(text: string, at: number): number {
  return text[at] === "%" && matchEnd(REMAINDER, text, at) >= 0 ? -1 : matchEnd(SCHEDULER_VARIABLE, text, at);
}

/** A variable in Hive's spelling, whichever it is written in. */
export function asHiveVariable(written: string): string {
  return written.startsWith("${")
    ? written
    : `\${${written.replace(/^(?:\$\[?|\{|%\()|(?:[\]}]|\)[sd])$/g, "") || "_"}}`;
}

/** The end of the Jinja expression that starts at `at`, or -1. */
export function templateEnd(text: string, at: number, inString: boolean): number {
  if (!inString) return matchEnd(TEMPLATE, text, at);
  const end = matchEnd(TEMPLATE_START_IN_STRING, text, at) < 0 ? -1 : matchEnd(TEMPLATE, text, at);
  return end >= 0 && quotesAreJinja(text.slice(at + 2, end - 2)) ? end : -1;
}

/** Cuts a text, such as a variable's value, at each outermost variable and Jinja expression. No part is empty. */
export function textParts(text: string): TextPart[] {
  const parts: TextPart[] = [];
  let copied = 0;
  for (let brace = text.indexOf("{"); brace >= 0; brace = text.indexOf("{", Math.max(brace + 1, copied))) {
    const endOfVariable = text[brace - 1] === "$" ? variableEnd(text, brace - 1) : -1;
    const start = endOfVariable < 0 ? brace : brace - 1;
    const end = endOfVariable < 0 ? templateEnd(text, brace, true) : endOfVariable;
    if (end < 0) continue;
    if (start > copied) parts.push(text.slice(copied, start));
    parts.push({ kind: endOfVariable < 0 ? "template" : "variable", text: text.slice(start, end) });
    copied = end;
  }
  if (copied < text.length) parts.push(text.slice(copied));
  return parts;
}

/** For text that no lexer reads: a client command's argument, or an option. */
export function holdsPlaceholder(text: string): boolean {
  return text.includes("{") && textParts(text).some((part) => typeof part !== "string");
}

export function replacePlaceholders(text: string, replace: (placeholder: Placeholder) => string): string {
  if (!text.includes("{")) return text;
  return textParts(text)
    .map((part) => (typeof part === "string" ? part : replace(part)))
    .join("");
}
