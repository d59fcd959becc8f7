import type { Diagnostic, Problem } from "../base/diagnostic.js";
import type { Options } from "../base/options.js";
import { Source } from "../base/source.js";
import type { Statement } from "../base/statement.js";
import { Catalog } from "../catalog/catalog.js";
import type { PigNode, PigNodeType } from "../pig/ast.js";
import { lowerStore } from "../pig/lower/lower.js";
import { PlanContext } from "../pig/plan/context.js";
import { toHiveType } from "../pig/plan/hive-types.js";
import { logicalPlan } from "../pig/plan/logical-plan.js";
import type { PigPlan } from "../pig/plan/operator.js";
import { Planner } from "../pig/plan/planner.js";
import { PigReader } from "../pig/script/reader.js";
import type { ResolvedStatement } from "../resolve/resolved-statement.js";
import { formatType } from "../types/data-type.js";

/** A session's aliases, macros and parameters. It has one catalog, so they are kept there. */
interface PigState {
  readonly reader: PigReader;
  readonly planner: Planner;
}

/** LOAD, FOREACH, STORE, DUMP, DEFINE and so on. */
function operationOf(ast: PigNode): string {
  const { type, text } = ast.type === "ASSIGN" ? ast.children.at(-1)! : ast;
  return type === "ALIAS" ? type : text;
}

/** A problem in the body of a macro says which call it is about. */
function diagnosticsOf(
  { source, start, end, diagnostics }: Statement<string>,
  problems: readonly Problem[],
): Diagnostic[] {
  const located = problems.map((problem) => {
    const inMacro = problem.start < start || problem.end > end;
    const message = inMacro
      ? `${problem.message}, in the call on line ${source.position(start).line}`
      : problem.message;
    return source.locate({ ...problem, message });
  });
  return [...diagnostics, ...located];
}

/** Pig is lazy: only a statement that stores or dumps a relation has a plan, and that reaches back to the LOADs. */
export function* analyzePig(source: Source, options: Options, catalog: Catalog): Generator<ResolvedStatement> {
  const session = (catalog.pigState ??= {
    reader: new PigReader(options),
    planner: new Planner(new PlanContext(catalog, options)),
  }) as PigState;
  session.planner.context.startScript();
  for (const statement of session.reader.read(source)) {
    const { relation, stores, problems } = session.planner.plan(statement.expanded);
    yield {
      statement,
      ast: undefined,
      options,
      database: catalog.currentDatabase,
      operation: statement.ast && operationOf(statement.ast),
      explained: false,
      schema: relation?.schema.map((field, index) => ({
        name: field.wildcard ? "*" : (field.name ?? `$${index}`),
        type: formatType(toHiveType(field)),
      })),
      plan: stores.length > 0 ? { sinks: stores.map(lowerStore) } : undefined,
      effects: [],
      diagnostics: diagnosticsOf(statement, problems),
    };
  }
}

export interface PigExplanation {
  readonly plan: PigPlan;
  /** Their diagnostics include those of validation. */
  readonly statements: readonly Statement<PigNodeType>[];
}

/** The logical plan of a whole script, as Pig's `explain` shows it before optimization. */
export function explainPig(
  script: string | Source,
  options: Options = {},
  catalog = new Catalog(undefined, options.database),
): PigExplanation {
  const source = typeof script === "string" ? new Source(script) : script;
  const statements = [...new PigReader(options).read(source)];
  const { plan, problems } = logicalPlan(
    statements.map(({ expanded }) => expanded),
    catalog,
    options,
  );
  return {
    plan,
    statements: statements.map((statement, index) => ({
      ...statement,
      diagnostics: diagnosticsOf(statement, problems[index]),
    })),
  };
}
