import type { StatementAnalysis } from "../analyzer/statement-analysis.js";
import { CoverageTally } from "../lineage/graph/coverage.js";
import { gapIn, gapOf } from "../lineage/graph/gaps.js";
import { type LintedScript, lintJob } from "../lint/linter.js";
import { readsTreeOfCreate } from "../lint/rules.js";
import type { FileAnalysis } from "./job.js";

export interface CheckedScript extends LintedScript {
  readonly tally: CoverageTally;
}

function* counted({ role, statements }: FileAnalysis, tally: CoverageTally): Generator<StatementAnalysis> {
  for (const analysis of statements) {
    const gap = gapIn(analysis);
    if (role === "script" || gap) tally.addStatement(analysis, gap);
    yield analysis;
  }
}

/** Lints a script and counts its coverage, in one analysis. */
export function checkScript(file: FileAnalysis): CheckedScript {
  const tally = new CoverageTally();
  for (const finding of file.unread) tally.addUnread(gapOf(finding));
  return { ...lintJob({ ...file, statements: counted(file, tally) }), tally };
}

checkScript.needsTree = readsTreeOfCreate;
checkScript.needsLineage = true;
