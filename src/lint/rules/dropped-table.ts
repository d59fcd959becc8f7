import type { Span } from "../../base/ast.js";
import { append } from "../../base/collections.js";
import { hasErrors, reportsUnreadSql } from "../../base/diagnostic.js";
import type { Table } from "../../plan/table.js";
import { placeOfSpot, type RepositoryRule, type ScriptFacts, type Spot, spotOf } from "../repository.js";
import type { LintContext } from "../rule.js";

interface Removal {
  readonly at: Spot;
  readonly renamedTo: string | undefined;
}

/** By the name of a table. Most scripts remove nothing, so that map is made when needed. */
interface Facts {
  readonly used: Map<string, Spot>;
  /** True if the script also fills it, and so makes it anew on each run. */
  readonly created: Map<string, boolean>;
  removed?: Map<string, Removal>;
}

type Script = ScriptFacts<Facts>;

const noFacts = (): Facts => ({ used: new Map(), created: new Map() });

const TEARDOWN_NAME = /clean|delete|purge|set_?up|tear_?down|reset|rollback|undo|uninstall|destroy|(?:^|[._-])down\./i;
const NUMBERED_NAME = /^v?\d/i;
const FEWEST_IN_TEARDOWN = 3;

const nameOf = (file: string): string => file.slice(file.lastIndexOf("/") + 1);

/** Numbered scripts of one folder run in their order. */
function runsBefore(first: string, second: string): boolean {
  const [a, b] = [nameOf(first), nameOf(second)];
  const isOneSeries =
    NUMBERED_NAME.test(a) && NUMBERED_NAME.test(b) && first.slice(0, -a.length) === second.slice(0, -b.length);
  return isOneSeries && a.localeCompare(b, "en", { numeric: true }) < 0;
}

function noteUse({ name, temporary }: Table, at: Span, context: LintContext): void {
  const { used, created } = context.perScript(noFacts);
  if (!temporary && !used.has(name) && !created.has(name)) used.set(name, spotOf(at, context));
}

/** Whether the remover's doing is undone, by a job that builds the table or by the script that goes with it. */
function comesBack(table: string, remover: Script, scripts: readonly Script[]): boolean {
  const partner = remover.file.replace(/drop(?!.*drop)/i, "create").toLowerCase();
  return scripts.some(({ file, facts }) => {
    const isFilled = facts.created.get(table);
    if (isFilled === undefined) return false;
    if (file === remover.file) return facts !== remover.facts;
    return (
      runsBefore(remover.file, file) || file.toLowerCase() === partner || (isFilled && !runsBefore(file, remover.file))
    );
  });
}

export const droppedTable: RepositoryRule<Facts> = {
  id: "dropped-table",
  summary: "A table that another script drops or renames for good",
  reason: `Once the other script has run, this one fails. The rule is silent if some job builds the table anew, if a later
    numbered script creates it again, and for a teardown: a script named like \`cleanup\` or \`rollback\`, one that drops what
    it created itself, or one that drops several tables of which most are still in use.`,
  dialects: ["hive", "spark", "pig"],
  example: {
    otherScript: "ALTER TABLE orders RENAME TO purchases;",
    wrong: "SELECT count(*) FROM orders;",
    right: "SELECT count(*) FROM purchases;",
  },

  noFacts,
  operator: {
    scan: ({ table, at }, context) => noteUse(table, at, context),
    reference({ view, at }, context) {
      if (view) noteUse(view, at, context);
    },
  },
  sink({ target, at }, context) {
    if (target.kind !== "table" || target.table.temporary) return;
    const { created } = context.perScript(noFacts);
    // A view's definition is a declaration, not a job.
    if (target.mode === "create" || created.has(target.table.name))
      created.set(target.table.name, target.table.kind === "table");
    else noteUse(target.table, at, context);
  },
  statement(context) {
    const { effects, statement, diagnostics } = context.analysis;
    // What was not understood may have created the table again.
    if (hasErrors(diagnostics) || diagnostics.some(reportsUnreadSql)) context.perScript(noFacts).removed = undefined;
    for (const effect of effects) {
      const facts = context.perScript(noFacts);
      const isRenamed = effect.kind === "alter" && effect.before.name !== effect.after.name;
      const gone = effect.kind === "drop" ? effect.table : isRenamed ? effect.before : undefined;
      const come = effect.kind === "create" ? effect.table : isRenamed ? effect.after : undefined;
      if (gone && !gone.temporary && !facts.created.has(gone.name)) {
        facts.removed ??= new Map();
        facts.removed.set(gone.name, { at: spotOf(statement, context), renamedTo: come?.name });
      }
      if (come && !come.temporary) {
        facts.removed?.delete(come.name);
        facts.created.set(come.name, isRenamed || (facts.created.get(come.name) ?? false));
      }
    }
  },

  compare(scripts, report) {
    const removers = scripts.filter(
      ({ file, facts }) => facts.removed?.size && !TEARDOWN_NAME.test(file.split("/").slice(-2).join("/")),
    );
    if (removers.length === 0) return;
    const users = new Map<string, Script[]>();
    const creators = new Map<string, Script[]>();
    for (const script of scripts) {
      for (const table of script.facts.used.keys()) append(users, table, script);
      for (const table of script.facts.created.keys()) append(creators, table, script);
    }
    // A shell script may start a client for each table that it drops.
    const byFile = new Map<string, [Script, string, Removal][]>();
    for (const remover of removers)
      for (const [table, removal] of remover.facts.removed ?? [])
        append(byFile, remover.file, [remover, table, removal]);
    for (const [ownFile, removals] of byFile) {
      const usersOf = (table: string): Script[] =>
        (users.get(table) ?? []).filter(({ file }) => file !== ownFile && !runsBefore(file, ownFile));
      const drops = removals.filter(([, , { renamedTo }]) => renamedTo === undefined);
      const inUse = drops.filter(([, table]) => usersOf(table).length > 0);
      if (inUse.length >= FEWEST_IN_TEARDOWN && inUse.length > drops.length / 2) continue;
      for (const [remover, table, { at, renamedTo }] of removals) {
        if (comesBack(table, remover, creators.get(table) ?? [])) continue;
        const message = `${table} is ${renamedTo ? `renamed to ${renamedTo}` : "dropped"} at ${placeOfSpot(at)}`;
        const hint = renamedTo ? "use the new name" : "use another table, or keep this one";
        for (const user of usersOf(table)) report(user, user.facts.used.get(table) ?? at, message, hint);
      }
    }
  },
};
