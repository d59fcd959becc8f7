// What Lean.stg cannot say, because a template knows nothing of the rule around it. It works on the generated text.

interface Label {
  readonly name: string;
  /** Of a list, or of the one part that the label may hold. */
  readonly type: string;
  readonly isList: boolean;
}

interface Context {
  readonly name: string;
  readonly rule: string;
  readonly labels: readonly Label[];
  /** The label that is returned in place of the context, when no other is set. */
  readonly self: Label | undefined;
}

const CONTEXT = /^export interface (\w+Context) \{\n {4}readonly rule: "(.*)";\n([^]*?)^\}\s+function accept[^]*?^\}/gm;
const LABEL = /^ {4}readonly (_\w+): (.*?)( \| undefined)?;\n/gm;

/** In a left-recursive rule, the block of an alternative that makes its own context. */
const OPERAND_BLOCK = /^( +)\{\s+BEGIN_OPERAND\((\w+)\);([^]*?)^\1\}$/gm;
const MARKED = /\bBEGIN\((\w+Context)\);([^]*?)\bEND(_OPERAND)?\(\1\);/g;
const RULE_BODY = /const depth = [^]*?return localContext;/g;

/** ANTLR passes each item of a list through a label of its own. */
const THROUGH_LABEL = /\b(_\w+) = (.*);(.*)\s+(.* = append\(.*), \1!\);/g;
const ASSIGNED = /\b(_\w+) = /g;

function withoutIdleLabels(parser: string): string {
  const direct = parser.replace(THROUGH_LABEL, "$4, $2);$3");
  const assigned = new Set(Array.from(direct.matchAll(ASSIGNED), ([, label]) => label));
  return direct.replace(LABEL, (line, label) => (assigned.has(label) ? line : ""));
}

function contextsOf(parser: string): Map<string, Context> {
  const contexts = new Map<string, Context>();
  for (const [, name, rule, fields] of parser.matchAll(CONTEXT)) {
    const labels = Array.from(fields.matchAll(LABEL), ([, name, type, optional]) => ({
      name,
      type,
      isList: !optional,
    }));
    contexts.set(name, { name, rule, labels, self: labels.find((label) => label.name === "_self") });
  }
  return contexts;
}

const isNeverMade = ({ self, labels }: Context): boolean => self !== undefined && labels.length === 1;

const emptyValue = ({ isList }: Label): string => (isList ? "NO_CHILDREN" : "undefined");

/** V8 makes an object literal in one step, and a constructor's object field by field unless it has inlined the call. */
function result(context: Context): string {
  const { name, rule, labels, self } = context;
  if (isNeverMade(context)) return "_self";
  const fields = labels.map((label) => `, "${label.name}": ${label.name}`);
  const literal = `{ rule: "${rule}", accept: accept${name}, start, end${fields.join("")} }`;
  if (!self) return literal;
  const areUnset = labels.filter((label) => label !== self).map((label) => `${label.name} === ${emptyValue(label)}`);
  return `_self !== undefined && ${areUnset.join(" && ")} ? _self : ${literal}`;
}

/** The code from a BEGIN to its END. Alternatives share their variables, or a deep statement would overflow the stack. */
function writtenOut(context: Context, code: string, isOperand: boolean): string {
  const { rule, labels } = context;
  const begin = labels.map((label) => `${label.name} = ${emptyValue(label)};`).join(" ");
  const end = isOperand ? `end = arrays.ends[this.index - 1]; rule = "${rule}";` : `end = this.ruleEnd("${rule}");`;
  const variables = new Map(labels.map(({ name }, index) => [name, `label${index}`]));
  const whole = `${begin}${code}${end} localContext = ${result(context)};`;
  return whole.replace(/(?<!")\b_\w+/g, (name) => variables.get(name) ?? name);
}

function withVariables(rule: string): string {
  const used = new Set(rule.match(/\blabel\d+/g));
  return [...used].map((name) => `let ${name}: any; `).join("") + rule;
}

/** Where there is a `self`, `XContext` is what the rule returns, and `OwnXContext` what its visitor method gets. */
function typesOf(text: string, context: Context): string {
  const { name, self } = context;
  if (!self) return text;
  if (isNeverMade(context)) return `export type ${name} = ${self.type};`;
  const own = text.replace(`interface ${name}`, `interface Own${name}`).replace(`this: ${name}`, `this: Own${name}`);
  return `export type ${name} = Own${name} | ${self.type};\n\n${own}`;
}

function visitorFor(visitor: string, context: Context): string {
  if (!context.self) return visitor;
  if (!isNeverMade(context)) return visitor.replace(`contexts.${context.name})`, `contexts.Own${context.name})`);
  const method = `visit${context.name.replace(/Context$/, "")}`;
  return visitor.replace(`| "${method}" `, "").replace(new RegExp(`^ +declare ${method}\\?.*\n`, "m"), "");
}

/** `ruleNames` has the labels of a rule's alternatives in place of the rule, if it has any. */
export function tighten(generated: string, visitor: string): { parser: string; visitor: string; ruleNames: string[] } {
  const marked = withoutIdleLabels(generated).replace(
    OPERAND_BLOCK,
    "$1{\n$1    BEGIN($2);$3$1    END_OPERAND($2);\n$1}",
  );
  const contexts = contextsOf(marked);
  const parser = marked
    .replace(MARKED, (_, name, code, operand) => writtenOut(contexts.get(name) as Context, code, Boolean(operand)))
    .replace(RULE_BODY, withVariables)
    .replace(CONTEXT, (text, name) => typesOf(text, contexts.get(name) as Context));
  return {
    parser,
    visitor: [...contexts.values()].reduce(visitorFor, visitor),
    ruleNames: Array.from(contexts.values(), ({ rule }) => rule).sort(),
  };
}
