import { maskedText, maskSecrets } from "../../base/secrets.js";
import type { Finding, Source } from "../../base/source.js";
import type { Effect } from "../../catalog/effect.js";
import type { ResolvedStatement } from "../../resolve/resolved-statement.js";
import type { Flow } from "../flow.js";
import { type StatementLineage, TracedStatement } from "../statement.js";
import { CoverageTally } from "./coverage.js";
import { gapIn, gapOf } from "./gaps.js";
import { type BoundValue, type Gap, type StepStatement, UNNAMED } from "./model.js";

export interface AnalyzedScript {
  readonly role: "schema" | "init" | "script";
  readonly source: Source;
  readonly statements: Iterable<ResolvedStatement & StatementLineage>;
  readonly unread: readonly Finding[];
  readonly origins?: readonly BoundValue[];
}

/** A statement that moves rows or changes a table. */
export interface TracedChange {
  readonly statement: StepStatement;
  /** The text that the positions of its flows refer to. */
  readonly source: Source;
  readonly flows: readonly Flow[];
  readonly effects: readonly Effect[];
}

/** All that a graph needs of one script. It holds no tree or plan. */
export interface ScriptLineage {
  readonly script: string;
  /** A script that only supplies DDL or settings to the others has no place in the run order. */
  readonly scheduled: boolean;
  readonly changes: readonly TracedChange[];
  readonly gaps: readonly Gap[];
  /** The diagnostics of its statements, and what it runs that could not be read. */
  readonly findings: readonly Finding[];
  readonly tally: CoverageTally;
}

function stepStatementOf(
  { statement, operation, options }: ResolvedStatement,
  script: string,
  origins: readonly BoundValue[] = [],
): StepStatement {
  const { source, start, end } = statement.source.asWritten(statement);
  const { line, column } = source.position(start);
  const text = maskedText(source).slice(start, end);
  const dialect = options.dialect ?? "hive";
  const written = { file: source.file ?? UNNAMED, line, column, script, operation, dialect, text, start };
  // A secret is never filled in, and a SET may have changed a value since.
  const bindings = origins.filter((bound) =>
    statement.substitutions.some(
      ({ name, value }) => name.replace(/^\w+:/, "") === bound.name && value === bound.value,
    ),
  );
  return bindings.length > 0
    ? { ...written, bindings: bindings.map((bound) => ({ ...bound, value: maskSecrets(bound.value) })) }
    : written;
}

/** A statement with an error is a gap, but still gives the edges that are known. */
export function traceScript({
  role,
  source: { file = UNNAMED },
  statements,
  unread,
  origins,
}: AnalyzedScript): ScriptLineage {
  const changes: TracedChange[] = [];
  const gaps = unread.map(gapOf);
  const findings = [...unread];
  const tally = new CoverageTally();
  for (const gap of gaps) tally.addUnread(gap);
  for (const analysis of statements) {
    const { diagnostics } = analysis;
    const { source } = analysis.statement;
    const gap = gapIn(analysis);
    if (gap) gaps.push(gap);
    if (role === "script" || gap) tally.addStatement(analysis, gap);
    for (const diagnostic of diagnostics) findings.push(source.finding(diagnostic));
    // The statements of a block change tables one after another.
    for (const part of analysis.inner ?? [analysis]) {
      const { flows } = part === analysis ? analysis : new TracedStatement(part);
      const { effects } = part;
      if (part.explained || flows.length + effects.length === 0) continue;
      changes.push({ statement: stepStatementOf(part, file, origins), source, flows, effects });
    }
  }
  return { script: file, scheduled: role === "script" && unread.length === 0, changes, gaps, findings, tally };
}
traceScript.needsTree = (): boolean => false;
traceScript.needsLineage = true;
