// What is done with an input, through the bundle. A stage throws to report a fault.
import * as library from "../../dist/index.js";
import { faultInFormatting } from "../format/invariants.js";
import { lossIn } from "../sql/syntax-tree/invariants.js";

/** `text` is the script "main". It may include `other`, as the script "other". */
export interface Input {
  text: string;
  other?: string;
  /** For a host file: its name, and the files around it. */
  file?: string;
  repository?: Record<string, string>;
  options: library.Options;
}

const ALL_RULES = {
  "non-idempotent-insert": "warning",
  "order-without-limit": "warning",
  "select-star-insert": "warning",
};

function optionsOf({ text, other, options }: Input) {
  const files = new Map([
    ["main", text],
    ["other", other],
  ]);
  return {
    ...options,
    readFile: (file) => (files.get(file) === undefined ? undefined : { file, text: files.get(file) }),
  };
}

export function checkSpan(what: string, { start, end }, text: string) {
  if (!(Number.isInteger(start + end) && start >= 0 && start <= end && end <= text.length))
    throw new RangeError(`${what} lies outside the input`);
}

function checkDiagnostics(diagnostics, { text, other, options }: Input) {
  for (const diagnostic of diagnostics) {
    const { code, file, fix = [], message, hint, line, column } = diagnostic;
    for (const span of [diagnostic, ...fix]) checkSpan(code, span, file === "other" ? other : text);
    if (!(line >= 1 && column >= 1)) throw new RangeError(`${code} has no line or column`);
    const [slip] =
      /\bundefined\b(?![ -](?:alias|variable))|\[object |\[native code|\bNaN\b/.exec(`${message} ${hint ?? ""}`) ?? [];
    if (slip && !JSON.stringify([text, other, options]).includes(slip)) throw new TypeError(`${code} says ${slip}`);
  }
}

function checkTree(ast, text: string) {
  if (!ast) return;
  library.walk(ast, (node) => {
    checkSpan(node.type, node, text);
    if (typeof node.text !== "string") throw new TypeError(`${node.type} has no text`);
  });
  library.toStringTree(ast);
}

export function parseStatement(input: Input) {
  const { ast, diagnostics } = library.parseStatement(input.text, input.options);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length !== (ast ? 0 : 1)) throw new TypeError("neither a tree nor one error");
  checkTree(ast, input.text);
  checkDiagnostics(diagnostics, input);
}

export function parse(input: Input) {
  const { statements, diagnostics } = library.parse(input.text, { ...optionsOf(input), file: "main" });
  for (const statement of statements) {
    const { ast, source, substitutions } = statement;
    for (const span of [statement, ...substitutions]) checkSpan("a statement or substitution", span, source.text);
    checkTree(ast, source.text);
  }
  checkDiagnostics(diagnostics, input);
}

export function parseTree(input: Input) {
  const { root, diagnostics } = library.parseTree(input.text, input.options);
  const loss = lossIn(library, root, input.text);
  if (loss) throw new RangeError(loss.replace(/\d+/g, "N"));
  checkDiagnostics(diagnostics, input);
}

export function format(input: Input) {
  const fault = faultInFormatting(library, input.text, input.options);
  if (fault) throw new TypeError(`format: ${fault}`);
}

export function complete({ text, options }: Input) {
  const workspace = new library.Workspace(options);
  workspace.set("main.sql", text);
  for (const share of [0.2, 0.5, 0.8, 1]) {
    const offset = Math.floor(text.length * share);
    for (const item of workspace.complete("main.sql", offset)) checkSpan("a completion", item, text);
    workspace.signatureHelp("main.sql", offset);
  }
}

export function analyze(input: Input) {
  for (const { diagnostics, plan } of new library.Analyzer(optionsOf(input)).analyze(input.text, "main")) {
    checkDiagnostics(diagnostics, input);
    // A view or a macro keeps the positions of the script that defined it.
    if (!plan || input.other !== undefined) continue;
    library.walkPlan(
      plan.sinks.map((sink) => sink.plan),
      (operator) => {
        checkSpan(operator.kind, operator.at, input.text);
        for (const root of library.expressionsOf(operator))
          library.walkExpression(root, ({ kind, at }) => checkSpan(kind, at, input.text));
      },
    );
  }
}

export function lineage(input: Input) {
  const graph = library.lineage([{ file: "main", text: input.text }], optionsOf(input));
  for (const format of ["text", "json", "openlineage", "dot", "mermaid"])
    library.formatLineage(graph, format, { level: "column" });
}

/** As two files of one project, so that the declarations of each are read ahead. */
export function lint(input: Input) {
  const scripts = [
    { file: "main", text: input.text },
    { file: "other", text: input.other ?? "" },
  ];
  checkDiagnostics(library.lint(scripts, { ...optionsOf(input), rules: ALL_RULES }), input);
}

export function workspace({ text, file, repository }: Input) {
  const files = { ...repository, [file]: text };
  const project = new library.Workspace();
  for (const [name, content] of Object.entries(files)) project.set(name, content);
  for (const diagnostic of project.diagnostics()) {
    for (const span of [diagnostic, ...(diagnostic.fix ?? [])])
      checkSpan(diagnostic.code, span, files[diagnostic.file]);
  }
  library.formatLineage(project.lineage(), "json");
}

export function migrate({ text, options }: Input) {
  for (const to of ["spark", "hive4"]) {
    const given = { ...options, dialect: "hive", to };
    const result = library.migrate(text, given);
    checkDiagnostics(result.diagnostics, { text, options });
    if (library.migrate(result.text, given).text !== result.text) throw new TypeError(`a second run to ${to} rewrites`);
  }
}

export function explain(input: Input) {
  if (input.options.dialect === "pig") return explainPig(input);
  for (const explanation of library.explain(input.text, input.options)) {
    checkDiagnostics(explanation.diagnostics, input);
    library.formatExplanation(explanation);
  }
}

function explainPig(input: Input) {
  const { plan, statements } = library.explainPig(new library.Source(input.text, "main"), optionsOf(input));
  for (const { diagnostics } of statements) checkDiagnostics(diagnostics, input);
  Array.from(library.printLogicalPlan(plan));
}

export function run(input: Input) {
  for (const result of new library.Warehouse(input.options).execute(input.text)) {
    checkDiagnostics(result.diagnostics, input);
    library.formatRows(result);
  }
}
