import type { Engine } from "../engine/engine.js";
import { functionAfter } from "../engine/names.js";
import type { Definition, Definitions } from "./definition.js";
import { DefinedFunction } from "./resolve-call.js";
import type { BuiltIn } from "./signature.js";
import { checkHiveArguments, HIVE_FAMILIES } from "./signatures/hive.js";
import { OLDER_DEFINITIONS } from "./signatures/older-hive.js";
import { SPARK_FAMILIES } from "./signatures/spark.js";
import { checkParameters } from "./signatures/spark-check.js";

/** A function under one of its names. Its forms are parsed when it is first used. */
interface Entry {
  readonly canonicalName: string;
  readonly definition: Definition;
  builtIn?: BuiltIn;
}

const FAMILIES: Readonly<Record<Engine["dialect"], readonly Definitions[]>> = {
  hive: Object.values(HIVE_FAMILIES),
  spark: SPARK_FAMILIES,
};

const CHECKS = { hive: checkHiveArguments, spark: checkParameters };

const indexes: Partial<Record<string, Map<string, Entry>>> = {};
let recent: { readonly engine: Engine; readonly index: Map<string, Entry> } | undefined;

/** The functions in a key of `Definitions`, each as its canonical name followed by its other names. */
export function namesInKey(key: string): string[][] {
  return key.split(/\s+/).map((names) => names.split(","));
}

function indexOf(engine: Engine): Map<string, Entry> {
  if (engine !== recent?.engine) recent = { engine, index: (indexes[engine.name] ??= newIndex(engine)) };
  return recent.index;
}

function newIndex(engine: Engine): Map<string, Entry> {
  const index = new Map<string, Entry>();
  const older = OLDER_DEFINITIONS.filter(({ upTo }) => upTo >= (engine.hiveVersion ?? Infinity));
  const families = FAMILIES[engine.dialect].concat(older.map(({ definitions }) => definitions));
  for (const [key, definition] of families.flatMap((family) => Object.entries(family))) {
    for (const names of namesInKey(key)) {
      const entry: Entry = { canonicalName: definition.plannedAs ?? names[0], definition, builtIn: undefined };
      for (const name of names) if (!functionAfter(engine, name)) index.set(name, entry);
    }
  }
  return index;
}

/** The built-in function or operator with this lower-case name. */
export function findFunction(name: string, engine: Engine): BuiltIn | undefined {
  const entry = indexOf(engine).get(name);
  return (
    entry && (entry.builtIn ??= new DefinedFunction(entry.canonicalName, entry.definition, CHECKS[engine.dialect]))
  );
}

/** Every name that `findFunction` knows. */
export function functionNames(engine: Engine): string[] {
  return [...indexOf(engine).keys()];
}

const OVERRIDE = "udf:";

/** What a plan calls a user's function that hides a built-in one, so that no later stage takes it for that one. */
export function overridingName(name: string): string {
  return OVERRIDE + name;
}

/** The name of a call as the script has it. */
export function writtenName(name: string): string {
  return name.startsWith(OVERRIDE) ? name.slice(OVERRIDE.length) : name;
}
