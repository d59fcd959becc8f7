import type { Span } from "./ast.js";
import type { Problem } from "./diagnostic.js";
import { mayHoldSecret, secretSpans } from "./secret-spans.js";
import type { Source } from "./source.js";

/** A message may quote only the start of a long value. */
const SHORTEST_QUOTE = 6;

export function starsFor(secret: string): string {
  return secret.replace(/[^\r\n]/g, "*");
}

/** The text with a `*` for each character of a password, key or token. Every position in it stays what it was. */
export function maskSecrets(text: string): string {
  let masked = "";
  for (const { start, end } of secretSpans(text)) {
    masked += text.slice(masked.length, start);
    masked += starsFor(text.slice(masked.length, end));
  }
  return masked === "" ? text : masked + text.slice(masked.length);
}

/** `mayHoldSecret` for a whole script, which is searched only once. */
export function mentionsSecrets(source: Source): boolean {
  return (source.secrecy.isMentioned ??= mayHoldSecret(source.text));
}

/** What to quote a script from. A piece cut from `source.text` may have lost the name that shows it to be a secret. */
export function maskedText(source: Source): string {
  return mentionsSecrets(source) ? (source.secrecy.masked ??= maskSecrets(source.text)) : source.text;
}

/** Masks a value that is known to be secret wherever a message quotes it, whole or cut short, in any letter case. */
export function maskValue(message: string, secret: string): string {
  const quotable = [...secret.slice(0, 200)].map((character) => character.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&"));
  const rest = quotable.slice(SHORTEST_QUOTE).reduceRight((tail, character) => `(?:${character}${tail})?`, "");
  const start = quotable.slice(0, SHORTEST_QUOTE).join("");
  // A short value would be found inside ordinary words.
  const pattern = quotable.length < SHORTEST_QUOTE ? `(?<!\\w)${start}(?!\\w)` : start + rest;
  return message.replace(new RegExp(pattern, "gi"), starsFor);
}

/** The pieces of the span that are masked in the script. */
function secretsIn(source: Source, { start, end }: Span): string[] {
  const masked = maskedText(source);
  if (masked === source.text) return [];
  return [...masked.slice(start, end).matchAll(/\*+/g)]
    .map(({ 0: stars, index }) => source.text.slice(start + index, start + index + stars.length))
    .filter((written) => /[^*]/.test(written));
}

/** The diagnostic with no secret in its message or hint, and without a fix that would spell one out or overwrite it. */
export function maskDiagnostic<Found extends Problem>(
  found: Found,
  source: Source,
  knownSecrets: readonly string[] = [],
): Found {
  const secrets = [...knownSecrets, ...secretsIn(source, found).slice(0, 20)];
  const mask = (text: string): string => secrets.reduce(maskValue, maskSecrets(text));
  const message = mask(found.message);
  const hint = found.hint && mask(found.hint);
  const fix = found.fix?.some((edit) => secretsIn(source, edit).length > 0) ? undefined : found.fix;
  const isSame = message === found.message && hint === found.hint && fix === found.fix;
  return isSame ? found : { ...found, message, hint, fix };
}
