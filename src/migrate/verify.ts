// Analyzes what a migration wrote, as the engine that is to run it.
import { type Room, Session } from "../analyzer/session.js";
import type { StatementAnalysis } from "../analyzer/statement-analysis.js";
import type { Span } from "../base/ast.js";
import type { Problem, TextEdit } from "../base/diagnostic.js";
import { Source } from "../base/source.js";
import { isRefusal } from "../engine/any-hive.js";
import { engineOf } from "../engine/profiles.js";
import { applyEdits } from "./draft.js";
import type { ScriptMigration } from "./job.js";
import type { Target } from "./rule.js";
import { TARGET_PROFILES } from "./targets.js";

/** Where an offset of the edited text was before. One in new text is at the start of what that replaced. */
function offsetBefore(offset: number, edits: readonly TextEdit[]): number {
  let growth = 0;
  for (const { start, end, text } of edits) {
    if (offset < start + growth) break;
    if (offset < start + growth + text.length) return start;
    growth += text.length - (end - start);
  }
  return offset - growth;
}

/** Adds an error for each statement that had no warning, and that the target would refuse. */
function noteRefusals(script: ScriptMigration, statements: Iterable<StatementAnalysis>, engine: string): void {
  const { edits, problems, quietStatements } = script;
  for (const { diagnostics } of statements) {
    const refusal = diagnostics.find(isRefusal);
    if (!refusal) continue;
    const at: Span = { start: offsetBefore(refusal.start, edits), end: offsetBefore(refusal.end, edits) };
    if (!quietStatements.some(({ start, end }) => start <= at.start && at.start <= end)) continue;
    const problem: Problem = {
      code: "refused-by-target",
      severity: "error",
      message: `${engine} refuses this: ${refusal.message}`,
      ...at,
    };
    problems.push(refusal.hint ? { ...problem, hint: refusal.hint } : problem);
  }
}

/** Gives what checks the scripts of one job. Given `room`, they are parsed at once, and else as they are checked. */
export function verifier(
  scripts: readonly ScriptMigration[],
  start: Session,
  target: Target,
  room: Room | undefined,
): () => void {
  const { options } = TARGET_PROFILES[target];
  const session = new Session({ ...start.options, ...options, readFile: undefined }, start.catalog);
  const resolvers = scripts.map(({ source, edits }) => {
    const migrated = edits.length > 0 ? new Source(applyEdits(source.text, edits), source.file) : source;
    return room ? session.parseAhead([migrated], room) : () => session.statements(migrated);
  });
  return () => scripts.forEach((script, index) => noteRefusals(script, resolvers[index](), engineOf(options).name));
}
