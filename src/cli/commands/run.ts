import { qualify } from "../../catalog/catalog.js";
import { fixtureTsv, RESULT_FORMATS, type Rows } from "../../report/run/results.js";
import { Project } from "../../workspace/project.js";
import type { CliCommand } from "../commands.js";
import { UsageError } from "../errors.js";
import { findFixtures } from "../fixtures/find.js";
import { TestBed } from "../fixtures/test-bed.js";
import { collect } from "../flags.js";
import { paceOptimizerFor } from "../optimizer-pace.js";
import { projectScripts } from "../workspace.js";

interface RunFlags {
  readonly table?: string[];
  readonly expect?: string[];
  readonly show?: string[];
  readonly output?: string;
}

/** Rows that are saved or shown as a table's contents can be read back by `--expect`. */
function textOf(result: Rows, format: string, isFixture: boolean): string {
  const text = isFixture && format === "tsv" ? fixtureTsv(result) : RESULT_FORMATS[format](result);
  if (text !== undefined) return text;
  throw new UsageError("a cell holds a tab, a line break or \\N, which TSV cannot tell apart; use --format csv");
}

export const command: CliCommand<RunFlags> = {
  formats: Object.keys(RESULT_FORMATS),

  addFlags(command) {
    command
      .option("--table <table=file>", "a table's rows, in CSV, TSV or JSON Lines; or a folder of such files", collect)
      .option("--expect <table=file>", "compare a table's final rows with a file; or a folder of such files", collect)
      .option("--show <table>", "print a table's final rows", collect);
  },

  async run(run, flags) {
    const scripts = [...(await run.initScripts()), ...run.scripts()];
    const project = new Project({ schema: projectScripts(await run.schemaScripts()) });
    // Without one of its files the others would run on the wrong rows.
    if (run.status !== 0) return;
    const { options, settings } = scripts.at(-1)!;
    const other = scripts.find((script) => (script.options.dialect ?? "hive") !== "hive");
    if (other)
      throw new UsageError(`${other.file}: only Hive's values are modelled, so ${other.options.dialect} cannot be run`);
    for (const { statements } of project.setupFiles) {
      for (const { diagnostics, statement } of statements) run.report(diagnostics, statement.source);
    }

    const session = project.openSession({ ...options, hiveVersion: options.hiveVersion ?? 4 });
    const database = session.catalog.currentDatabase;
    const expected = findFixtures("--expect", flags.expect ?? [], database);
    const fixtures = findFixtures("--table", flags.table ?? [], database);
    run.refuseAsOutput([...fixtures.values(), ...expected.values()]);
    const bed = new TestBed(run, session, fixtures, settings.encoding);
    const print = (result: Rows | undefined, isFixture = true): void =>
      result && run.write(textOf(result, run.format, isFixture));
    const hasTemplates = scripts.some(({ source }) => /\{[{%]/.test(source.text));
    const render = hasTemplates ? (await import("../../workspace/rendered-source.js")).renderedSource : undefined;
    paceOptimizerFor(scripts.reduce((sum, { source }) => sum + source.text.length, 0));
    for (const { source } of scripts) {
      const script = render?.(source, session.options) ?? source;
      for (const result of bed.execute(script)) print(result, flags.output !== undefined);
    }
    bed.checkFixturesUsed();
    for (const name of flags.show ?? []) print(bed.contents("--show", qualify(name.toLowerCase(), database)));
    for (const [name, file] of expected) bed.expect(name, file);
  },
};
