import { NONE } from "../base/collections.js";
import { plural } from "../base/plural.js";
import type { Engine } from "../engine/engine.js";
import { type DataType, formatType, UNKNOWN } from "../types/data-type.js";
import { containsKind, isComplex, sameType } from "../types/groups.js";
import type { Definition, Mismatch } from "./definition.js";
import { describeChoices, type Form, parameterAt, parseForm, passAs } from "./form.js";
import type { Argument, BuiltIn, CallError, FunctionKind, ResolvedCall } from "./signature.js";

/** Checks calls against a definition. */
export class DefinedFunction implements BuiltIn {
  readonly kind: FunctionKind;
  readonly deterministic: boolean;
  readonly constants: readonly number[];
  readonly isCast: boolean;
  private readonly forms: readonly Form[];

  constructor(
    readonly name: string,
    private readonly definition: Definition,
    /** A check of the engine's that comes before the definition's own. */
    private readonly check?: (
      name: string,
      args: readonly Argument[],
      engine: Engine,
      definition: Definition,
    ) => Mismatch | undefined,
  ) {
    this.kind = definition.kind;
    this.deterministic = !definition.nondeterministic;
    this.constants = definition.constants ?? NONE;
    this.isCast = definition.isCast ?? false;
    this.forms = definition.forms.map(parseForm);
  }

  get writtenForms(): readonly string[] {
    return this.definition.forms;
  }

  resolve(args: readonly Argument[], engine: Engine): ResolvedCall | CallError {
    const refused = this.check?.(this.name, args, engine, this.definition);
    if (refused) return this.error(refused, args, engine);
    let fitting: ResolvedCall | undefined;
    for (const form of this.forms) {
      const call = fit(form, args);
      if (!call) continue;
      // An unknown argument fits several forms. If they disagree, so may the real ones.
      if (fitting && !sameType(fitting.type, call.type)) return { type: UNKNOWN, argumentTypes: typesOf(args) };
      fitting ??= call;
      if (this.forms.length === 1 || !args.some(isUnknown)) break;
    }
    if (!fitting) return this.error(this.explainMisfit(args), args, engine);

    const derived = this.definition.derive?.(fitting.argumentTypes, args, engine) ?? fitting;
    if ("kind" in derived) return withOwnTypes(derived, fitting.argumentTypes, args);
    if ("type" in derived) return withOwnTypes(derived.type, derived.argumentTypes, args);
    const doubtful = derived.fault !== "count" && args.some(({ type }) => containsKind(type, "unknown"));
    return doubtful ? { type: fitting.type, argumentTypes: typesOf(args) } : this.error(derived, args, engine);
  }

  private explainMisfit(args: readonly Argument[]): Mismatch {
    const forms = this.forms.filter((form) => takesCount(form, args.length));
    if (forms.length === 0) return { reason: `takes ${describeCount(this.forms)}, not ${args.length}`, fault: "count" };
    const faults = forms.map((form) => args.findIndex(({ type }, index) => !passAs(parameterAt(form, index), type)));
    const fault = Math.max(...faults);
    const choices = forms.flatMap((form, index) => (faults[index] === fault ? parameterAt(form, fault) : []));
    const expected = describeChoices(choices);
    return { reason: `takes ${expected} as argument ${fault + 1}, not ${formatType(args[fault].type)}`, fault };
  }

  private error({ reason, fault, hiveCode }: Mismatch, args: readonly Argument[], engine: Engine): CallError {
    const codes = engine.numberedErrors ? this.definition.codes : {};
    const message = `\`${this.name}\` ${reason}`;
    if (fault === "count") return { code: "argument-count", message, hiveCode: codes.count, argument: undefined };
    const complex = (fault === undefined ? args : [args[fault]]).some(({ type }) => isComplex(type));
    return {
      code: "argument-type",
      message,
      hiveCode: hiveCode ?? (complex ? codes.complex : codes.primitive),
      argument: fault,
    };
  }
}

function takesCount(form: Form, count: number): boolean {
  return count >= form.minimum && count <= form.maximum;
}

function fit(form: Form, args: readonly Argument[]): ResolvedCall | undefined {
  if (!takesCount(form, args.length)) return undefined;
  const argumentTypes = new Array<DataType>(args.length);
  for (let index = 0; index < args.length; index++) {
    const type = passAs(parameterAt(form, index), args[index].type);
    if (!type) return undefined;
    argumentTypes[index] = type;
  }
  return { type: form.result(argumentTypes), argumentTypes };
}

/** Gives back an argument's own type object wherever there is nothing to cast. */
function withOwnTypes(type: DataType, targets: readonly DataType[], args: readonly Argument[]): ResolvedCall {
  const argumentTypes = args.map((argument, index) => {
    const target = targets[index];
    const own = argument.type;
    return own === target || own.kind === "unknown" || target.kind === "unknown" || sameType(own, target)
      ? own
      : target;
  });
  return { type, argumentTypes };
}

function isUnknown(argument: Argument): boolean {
  return argument.type.kind === "unknown";
}

function typesOf(args: readonly Argument[]): DataType[] {
  return args.map(({ type }) => type);
}

function describeCount(forms: readonly Form[]): string {
  const minimum = Math.min(...forms.map((form) => form.minimum));
  const maximum = Math.max(...forms.map((form) => form.maximum));
  const counted = (count: number): string => (count === 0 ? "no arguments" : plural(count, "argument"));
  if (maximum === Infinity) return `at least ${counted(minimum)}`;
  const range = Array.from({ length: maximum - minimum }, (_, index) => minimum + index);
  const fewer = range.filter((count) => forms.some((form) => takesCount(form, count)));
  return fewer.length > 0 ? `${fewer.join(", ")} or ${counted(maximum)}` : counted(maximum);
}
