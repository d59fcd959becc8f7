import { NONE } from "../../base/collections.js";
import { hiddenValue } from "../../base/hide-secrets.js";
import { LIMITS } from "../../base/limits.js";
import { type Options, textEntries } from "../../base/options.js";
import { isSecret } from "../../base/secret-names.js";
import { NO_SETTINGS } from "../../engine/settings.js";
import { replacePlaceholders } from "./placeholders.js";

/** Why a variable cannot be expanded. */
export class ExpansionLimit extends Error {}

export class SizeLimit extends ExpansionLimit {
  constructor() {
    const limit = LIMITS.expandedLength.toLocaleString("en");
    super(`variables expand past the expanded size limit of ${limit} characters; the rest of them are left unbound`);
  }
}

export interface Expansion {
  /** The value, in which the variables that have none are still written out. */
  readonly text: string;
  readonly isBound: boolean;
  readonly unbound: readonly string[];
}

type Values = Record<string, string>;

const PREFIX = /^(?:hivevar|hiveconf|metaconf|sparkconf|spark):/;
/** `SET hivevar:day='${day}'` passes on a value from the command line, and does not define one by itself. */
const ONE_VARIABLE = /^['"]*\$\{[^${}]+\}['"]*$/;

const NO_KEYS: object = Object.create(null);

/** Inherits no keys, so that `${constructor}` is unbound and `__proto__` is a name like any other. */
function copyOf(values: Readonly<Values> | undefined): Values {
  const copy = Object.create(NO_KEYS) as Values;
  if (values) for (const [key, value] of textEntries(values)) copy[key] = value;
  return copy;
}

/** A session's variables and settings. `env:` and `system:` names are variables here, and never the real ones. */
export class Variables {
  readonly variables: Values;
  readonly conf: Values;
  private readonly initialConf: Readonly<Values>;
  private frozenConf: Readonly<Values> | undefined;
  private frozenVariables: Readonly<Values> | undefined;
  /** Values that double at each level would take exponential time without it. */
  private readonly expanded = new Map<string, Expansion>();

  private readonly isSpark: boolean;
  private readonly hidesSecrets: boolean;

  constructor({ variables, conf, confBeforeInit = conf, dialect, hideSecrets = false }: Options) {
    this.isSpark = dialect === "spark";
    this.hidesSecrets = hideSecrets;
    this.variables = copyOf(variables);
    this.conf = copyOf(conf);
    this.initialConf = confBeforeInit ? copyOf(confBeforeInit) : NO_SETTINGS;
  }

  set(key: string, value: string): void {
    const values = key.startsWith("hivevar:") || key.startsWith("system:") ? this.variables : this.conf;
    const name = key.replace(PREFIX, "");
    // A hidden secret has filled in its own name, which must not make it a variable that mentions itself.
    const wasHidden = this.hidesSecrets && name in values && isSecret(name, values[name]);
    if (values === this.conf) this.frozenConf = undefined;
    else this.frozenVariables = undefined;
    values[name] = wasHidden ? replacePlaceholders(value, () => "***") : value;
    this.forgetExpansions();
  }

  /** Puts back the named settings, or all of them. Variables stay. */
  reset(keys: readonly string[], toDefaults = false): void {
    this.frozenConf = undefined;
    const all = [...Object.keys(this.conf), ...Object.keys(this.initialConf)];
    for (const key of keys.length > 0 ? keys.map((written) => written.replace(PREFIX, "")) : all) {
      if (!toDefaults && key in this.initialConf) this.conf[key] = this.initialConf[key];
      else Reflect.deleteProperty(this.conf, key);
    }
    this.forgetExpansions();
  }

  /** The settings as they are now. It is the same object until one changes. */
  snapshot(): Readonly<Values> {
    this.frozenConf ??=
      Object.keys(this.conf).length === 0
        ? NO_SETTINGS
        : Object.freeze(Object.assign(Object.create(NO_KEYS) as Values, this.conf));
    return this.frozenConf;
  }

  /** The same for the variables. */
  snapshotOfVariables(): Readonly<Values> {
    return (this.frozenVariables ??= copyOf(this.variables));
  }

  forgetExpansions(): void {
    if (this.expanded.size > 0) this.expanded.clear();
  }

  /** Expands one `${...}`. `active` holds the variables that led here. Throws an `ExpansionLimit`. */
  expand(reference: string, active: readonly string[] = NONE): Expansion {
    let expansion = this.expanded.get(reference);
    if (!expansion) this.expanded.set(reference, (expansion = this.expandAnew(reference, active)));
    return expansion;
  }

  private expandAnew(reference: string, active: readonly string[]): Expansion {
    if (active.length >= LIMITS.variableDepth) {
      throw new ExpansionLimit(`variables nest past the variable depth limit of ${LIMITS.variableDepth}`);
    }
    const written = reference.slice(2, -1);
    const { text: name, unbound: inName } = this.expandAll(written, active, reference);
    const value = this.valueOf(name);
    if (value === undefined) {
      const text = name === written ? reference : `\${${name}}`;
      return { text, isBound: false, unbound: inName.length > 0 ? inName : [name] };
    }
    if (this.passesOn(name, value)) return { text: value, isBound: true, unbound: [name] };
    if (this.hidesSecrets && isSecret(name, value)) {
      return { text: hiddenValue(value, `\${${name}}`), isBound: true, unbound: [] };
    }
    if (active.includes(name)) {
      throw new ExpansionLimit(`\${${name}} expands to itself, so it would pass the variable depth limit`);
    }
    const filled = this.expandAll(value, active, name);
    return inName.length > 0 ? { ...filled, unbound: [...new Set([...inName, ...filled.unbound])] } : filled;
  }

  /** The variables in a text, which is the name or the value of `owner`. */
  private expandAll(written: string, active: readonly string[], owner: string): Expansion {
    if (!written.includes("{")) return { text: written, isBound: true, unbound: NONE };
    const unbound = new Set<string>();
    let length = 0;
    const text = replacePlaceholders(written, (placeholder) => {
      if (placeholder.kind !== "variable") return placeholder.text;
      const inner = this.expand(placeholder.text, [...active, owner]);
      for (const name of inner.unbound) unbound.add(name);
      if ((length += inner.text.length) > LIMITS.expandedLength) throw new SizeLimit();
      return inner.text;
    });
    return { text, isBound: true, unbound: [...unbound] };
  }

  /** In Hive a bare name is a variable and never a setting. Spark keeps both in one place. */
  private valueOf(name: string): string | undefined {
    const substitutes = this.conf[this.isSpark ? "spark.sql.variable.substitute" : "hive.variable.substitute"];
    if (substitutes?.toLowerCase() === "false") return undefined;
    const key = name.replace(PREFIX, "");
    if (this.isSpark) return this.conf[key] ?? this.variables[key];
    if (name.startsWith("hiveconf:")) return this.conf[key];
    return name === key || name.startsWith("hivevar:") ? this.variables[key] : undefined;
  }

  private passesOn(name: string, value: string): boolean {
    if (!ONE_VARIABLE.test(value)) return false;
    const inner = value.slice(value.indexOf("{") + 1, value.indexOf("}"));
    return inner.replace(PREFIX, "") === name.replace(PREFIX, "") && this.valueOf(inner) === value;
  }
}
