import type { Span } from "../../base/ast.js";
import { hiddenValue } from "../../base/hide-secrets.js";
import { LIMITS } from "../../base/limits.js";
import { MappedText } from "../../base/mapped-text.js";
import { type Options, textEntries } from "../../base/options.js";
import { isSecret } from "../../base/secret-names.js";
import type { Substitution } from "../../base/statement.js";
import type { PigNode } from "../ast.js";

export type Lookup = (name: string) => string | undefined;

const PARAMETER = /(\\?)\$(?:(_*[A-Za-z]\w*)|\{(_*[A-Za-z]\w*)\})/g;

export interface Substituted {
  readonly mapped: MappedText;
  readonly substitutions: readonly Substitution[];
}

/**
 * Replaces `$name` and `${name}`, in strings too. One without a value stays as written. Undefined past `room`
 * characters.
 */
export function substitute(
  text: string,
  { start, end, comments = [] }: Span & { readonly comments?: readonly Span[] },
  lookup: Lookup,
  room: number,
): Substituted | undefined {
  const mapped = new MappedText(text);
  const substitutions: Substitution[] = [];
  let copied = start;
  let comment = 0;
  for (const { 0: written, 1: escape, 2: bare, 3: braced, index } of text.slice(start, end).matchAll(PARAMETER)) {
    const at = { start: start + index, end: start + index + written.length };
    while (comments[comment]?.end <= at.start) comment++;
    if (comments[comment]?.start <= at.start) continue;
    const name = bare ?? braced;
    const value = escape ? written.slice(1) : lookup(name);
    if (!escape)
      substitutions.push({ kind: "variable", name, value, unbound: value === undefined ? [name] : [], ...at });
    if (value === undefined) continue;
    if (mapped.length + value.length > room) return undefined;
    mapped.copy(copied, at.start);
    mapped.insert(value, at);
    copied = at.end;
  }
  mapped.copy(copied, end);
  return mapped.length > room ? undefined : { mapped, substitutions };
}

/** `literal` is a value as written. Undefined if a shell command would give it: none is ever run. */
function valueOf(literal: string): string | undefined {
  return literal.startsWith("`") ? undefined : literal.replace(/^(['"])(.*)\1$/s, "$2").replaceAll("\\'", "'");
}

/** The parameters of a session. `%declare` beats `-p`, which beats `%default`. */
export class Parameters {
  private values = new Map<string, string | undefined>();
  /** The names whose value the caller gave. Such a value also stands in for that of a shell command. */
  private given = new Set<string>();
  private readonly hidesSecrets: boolean;

  constructor({ variables, hideSecrets = false }: Options = {}) {
    this.hidesSecrets = hideSecrets;
    for (const [name, literal] of textEntries(variables)) this.give(name, literal);
  }

  readonly lookup: Lookup = (name) => {
    const value = this.values.get(name);
    return value && this.hidesSecrets && isSecret(name, value) ? hiddenValue(value, `\${${name}}`) : value;
  };

  /** Takes a `-param` or a line of a parameter file. It may use the parameters before it. */
  give(name: string, literal: string): void {
    const filledIn = substitute(literal, { start: 0, end: literal.length }, this.lookup, LIMITS.expandedLength);
    this.values.set(name, filledIn && valueOf(filledIn.mapped.text));
    this.given.add(name);
  }

  known(): Record<string, string> {
    return Object.fromEntries(
      [...this.values].flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])),
    );
  }

  /** Takes on a `%declare` or `%default`, and says whether the statement is one. */
  apply({ type, text, children }: PigNode): boolean {
    if (type !== "GRUNT" || !text.startsWith("%")) return false;
    const [name, ...words] = children.map((word) => word.text);
    const value = valueOf(words.join(" "));
    const isKept = text === "%DECLARE" ? value === undefined && this.given.has(name) : this.values.has(name);
    if (!isKept) this.values.set(name, value);
    return true;
  }

  /** Starts the scope of a RUN or EXEC, and returns the function that ends it. */
  enterScope(): () => void {
    const { values, given } = this;
    this.values = new Map(values);
    this.given = new Set(given);
    return () => Object.assign(this, { values, given });
  }
}
