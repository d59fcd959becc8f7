// Finds passwords, keys and tokens in any text: SQL, Pig, a shell script, a URI or a message. Every repeat that could
// fail is bounded, so that the search is linear.
import type { Span } from "./ast.js";
import { matchEnd } from "./match.js";
import { isHarmlessValue, isSecretName, SECRET_WORD, SECRET_WORDS } from "./secret-names.js";

/** V8 skips ahead only in a pattern whose alternatives are few and long, so several searches are quicker than one. */
const NAME_HINTS = SECRET_WORDS.map((words) => new RegExp(words, "i"));
/** Each of `SHAPES` holds one of these. */
const SHAPE_HINTS = [
  /identified|beeline|!connect|bearer |-----BEGIN/i,
  /:\/\/[^\s/]{0,300}[:@]|jdbc:|mysql|aes_|sig=|A[KS]IA|gh[pousr]_|xox/i,
];

const holdsAny = (text: string, hints: readonly RegExp[]): boolean => hints.some((hint) => hint.test(text));

/** False for a text that `secretSpans` would find nothing in. */
export function mayHoldSecret(text: string): boolean {
  return holdsAny(text, NAME_HINTS) || holdsAny(text, SHAPE_HINTS);
}

/** The first group of each is a secret, whatever it is called. */
const SHAPES: readonly RegExp[] = [
  // A URI's user and password. An S3 key may hold a slash; a port is followed by one.
  /:\/\/([^\s'"/:@]{0,200}:(?!\d{1,5}[/;?]|\$\{[^}]{0,80}\}\/)[^\s'"@]{1,300}(?:@[^\s'"@/]{1,100}){0,5})@/dg,
  /https?:\/\/([\w%-]{16,300})@/dgi,
  /[?&]sig=([^\s&'"]+)/dg,
  /jdbc:oracle:\w{1,9}:\w{1,99}\/([^\s@'"]{1,200})@/dgi,
  // Pig's DBStorage and Hive's dboutput take a URL, a user and a password.
  /jdbc:[^\s'"]{1,500}['"]\s*,\s*['"][^\s'"]{0,99}['"]\s*,\s*['"]([^\s'"]{1,200})['"]/dgi,
  /!connect[ \t]+\S{1,999}[ \t]+\S{1,200}[ \t]+(\S+)/dgi,
  /\b(?:beeline|mysql\w{0,6})\s(?:[^\n]|\\\r?\n){0,500}?(?<=\s)-p[ \t]*['"]?([^\s'"$-][^\s'"]*)/dg,
  /\bidentified\s+by\s+['"]([^'"]{1,200})/dgi,
  /\baes_(?:en|de)crypt\s*\((?:[^(),]|\([^()]{0,200}\)){1,200},\s*['"]([^'"]{1,200})/dgi,
  /\b(A[KS]IA[A-Z\d]{16}|gh[pousr]_\w{30,255}|xox[abprs]-[\w-]{10,255})\b/dg,
  /\bBearer ([\w.~+/=-]{8,})/dg,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([^-]+)/dg,
];

const LONGEST_NAME = 200;
const WORDS = new RegExp(SECRET_WORD, "gi");
const NAME_CHARACTER = /[\w.-]/;
const REST_OF_NAME = /[\w.-]*/y;

// What stands before a name, and what leads from the name to its value.
const AFTER_SET = /(?:^|[;\n\r'"]|--|\*\/)\s*set\s+(?:\w+:)?[`'"]?$/i;
const AFTER_PIG_PARAMETER = /%(?:default|declare)\s+$/i;
const AFTER_SETTER = /(?:option|config|set\w*|put|map)\s*\(\s*['"]$/i;
const AT_LINE_START = /(?:^|[\n\r])[ \t]*(?:(?:-|--|#)[ \t]*)?$/;
const TO_QUOTED_VALUE = /(?:\\?['"`]\]?\s*(?:=>?|:)\s*|\\?['"`]\s+|\s*[=:]\s*|[ \t]+)(?=\\?['"])/y;
const TO_NEXT_ARGUMENT = /['"]\s*,\s*(?=['"])/y;
const TO_XML_VALUE = /\s*<\/name>\s*<value>|<\/arg>\s*<arg>/y;
const TO_SETTING = /[`'"]?(?:\s*=\s*|[ \t]+)/y;
const TO_PROPERTY = /[ \t]*=[ \t]*|:[ \t]+/y;
const BLANKS = /[ \t]+/y;

const QUOTED = /'(?:[^'\\\r\n]|\\.){0,4000}|"(?:[^"\\\r\n]|\\.){0,4000}/y;
const IN_ESCAPED_QUOTES = /[^\\\r\n]*/y;
const SETTING = /(?:\\;|[^;\r\n])*/y;
const WORD = /[^\s'"&;]*/y;
const LAST_WORD_OF_LINE = /[^\s(]+(?=[ \t]*(?:[\r\n]|$))/y;
const XML_TEXT = /[^<]*/y;
const QUALIFIED_COLUMN = /^\w+\.\w+\W*$/;

function spanOf(pattern: RegExp, text: string, start: number): Span | undefined {
  const end = start < 0 ? -1 : matchEnd(pattern, text, start);
  return end > start ? { start, end } : undefined;
}

/** What stands between the quotes that open at `at`. They are escaped if they are inside another string. */
function quotedAt(text: string, at: number): Span | undefined {
  if (text[at] === "\\") return spanOf(IN_ESCAPED_QUOTES, text, at + 2);
  const span = spanOf(QUOTED, text, at);
  return span && { start: at + 1, end: span.end };
}

function valueAt(text: string, at: number, unquoted: RegExp): Span | undefined {
  return quotedAt(text, at) ?? spanOf(unquoted, text, at);
}

/** The value that is given to the name, if the text gives it one. In `a.token = b.token` it does not. */
function valueOf(text: string, name: Span): Span | undefined {
  const before = text.slice(Math.max(name.start - 40, 0), name.start);
  const after = (separator: RegExp): number => matchEnd(separator, text, name.end);
  const written = text.slice(name.start, name.end);
  if (AFTER_SET.test(before) || AFTER_PIG_PARAMETER.test(before)) {
    return valueAt(text, after(TO_SETTING), SETTING);
  }
  if (after(TO_QUOTED_VALUE) >= 0) return quotedAt(text, after(TO_QUOTED_VALUE));
  if (AFTER_SETTER.test(before)) return quotedAt(text, after(TO_NEXT_ARGUMENT));
  if (after(TO_XML_VALUE) >= 0) return spanOf(XML_TEXT, text, after(TO_XML_VALUE));
  if (/^--\w/.test(written) && after(BLANKS) >= 0) return spanOf(WORD, text, after(BLANKS));
  let value = text[name.end] === "=" ? spanOf(WORD, text, name.end + 1) : undefined;
  if (!value && AT_LINE_START.test(before)) value = spanOf(LAST_WORD_OF_LINE, text, after(TO_PROPERTY));
  const comparesColumns =
    value && QUALIFIED_COLUMN.test(written) && text.slice(value.start, value.end).includes(`.${written.split(".")[1]}`);
  return comparesColumns ? undefined : value;
}

function* namedSecrets(text: string): Generator<Span> {
  let passed = 0;
  for (const { index } of text.matchAll(WORDS)) {
    if (index < passed) continue;
    let start = index;
    while (start > Math.max(index - LONGEST_NAME, 0) && NAME_CHARACTER.test(text[start - 1])) start--;
    const end = matchEnd(REST_OF_NAME, text, index);
    const value = isSecretName(text.slice(start, end)) ? valueOf(text, { start, end }) : undefined;
    passed = value?.end ?? end;
    if (value) yield value;
  }
}

/** In order of their starts. They may overlap. */
export function secretSpans(text: string): Span[] {
  const spans = holdsAny(text, NAME_HINTS) ? [...namedSecrets(text)] : [];
  for (const shape of holdsAny(text, SHAPE_HINTS) ? SHAPES : []) {
    for (const { indices } of text.matchAll(shape)) {
      const [start, end] = indices?.[1] ?? [0, 0];
      spans.push({ start, end });
    }
  }
  return spans.filter(({ start, end }) => !isHarmlessValue(text.slice(start, end))).sort((a, b) => a.start - b.start);
}
