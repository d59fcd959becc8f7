// What Lean.stg cannot say, because a template knows nothing of the rule around it. It works on the parser's text.

const CONTEXT = /^export interface (\w+Context) \{\n {4}readonly rule: (".*");\n([^]*?)^\}/gm;
const LABEL = /^ {4}(_\w+): (readonly )?/gm;
const MADE = /\bnew (\w+Context)\(start\)/g;

/** In a left-recursive rule, the block of an alternative that makes its own context. */
const OWN_BLOCK = /^( +)\{\s+localContext = new [^]*?^\1\}$/gm;

/** ANTLR passes each item of a list through a label of its own. */
const THROUGH_LABEL = /((?:localContext|\(localContext as \w+\))\._\w+) = (.*);(.*)\s+(.* = append\(.*), \1!\);/g;
const ASSIGNED = /\._(\w+) = /g;

function withoutIdleLabels(parser: string): string {
  const direct = parser.replace(THROUGH_LABEL, "$4, $2);$3");
  const assigned = new Set(Array.from(direct.matchAll(ASSIGNED), ([, label]) => label));
  return direct.replace(/^ {4}_(\w+): .*\n/gm, (line, label) => (assigned.has(label) ? line : ""));
}

/** V8 makes an object literal in one step, and a constructor's object field by field unless it has inlined the call. */
function withLiterals(parser: string): string {
  const literals = new Map<string, string>();
  for (const [, name, rule, fields] of parser.matchAll(CONTEXT)) {
    const labels = Array.from(
      fields.matchAll(LABEL),
      ([, label, isList]) => `, ${label}: ${isList ? "NO_CHILDREN" : "undefined"}`,
    );
    literals.set(name, `{ rule: ${rule}, accept: accept${name}, start, end: 0${labels.join("")} } as ${name}`);
  }
  return parser.replace(MADE, (_, name) => literals.get(name) as string);
}

export function tighten(parser: string): string {
  const ended = parser.replace(OWN_BLOCK, "$&\n$1localContext.end = arrays.ends[this.index - 1];");
  return withLiterals(withoutIdleLabels(ended));
}

/** A rule with labelled alternatives has a context for each label, and none of its own. */
export function contextNames(parser: string): string[] {
  return Array.from(parser.matchAll(CONTEXT), ([, , rule]) => JSON.parse(rule) as string).sort();
}
