import { startsLine } from "../../base/match.js";
import { find } from "../../base/walk.js";
import type { Plan } from "../../plan/plan.js";
import { walkPlan } from "../../plan/plan-tree.js";
import { nameOf } from "../../sql/lower/text.js";
import { columnReference } from "../../sql/tree/expression.js";
import { rootsOf } from "../facts/origins.js";
import type { BuiltInRule, LintContext } from "../rule.js";

const COMMENT = /--.*|\/\*[^]*?\*\//g;

/** The FROM clause of each query block, by where its SELECT starts. */
function sourcesOf({ analysis }: LintContext): Map<number, Plan> {
  const sources = new Map<number, Plan>();
  walkPlan(rootsOf(analysis), (plan) => {
    if (plan.kind === "project") {
      let from = plan.input;
      while (from.kind === "filter" || from.kind === "aggregate" || from.kind === "window") from = from.input;
      sources.set(plan.at.start, from);
    }
    return plan.kind !== "reference" || !plan.view;
  });
  return sources;
}

export const missingComma: BuiltInRule = {
  id: "missing-comma",
  summary: "A column that became the alias of the item on the line above",
  reason: `Without the comma, the next name is read as an alias: one column is lost, and another takes its name. The rule
    reports an alias without AS on a line of its own when it names a column of the tables read. Where their columns
    are unknown, it reports one that follows a bare column and is indented no further.`,
  dialects: ["hive", "spark"],
  example: {
    wrong: "SELECT id,\n       city\n       country\nFROM users;",
    right: "SELECT id,\n       city,\n       country\nFROM users;",
  },

  node: {
    TOK_SELEXPR({ children }, context, select) {
      if (children.length !== 2) return;
      const [value, alias] = children;
      const { source } = context.analysis.statement;
      if (alias.start <= value.end || !startsLine(source.text, alias.start)) return;
      if (/[^\s)]/.test(context.textOf({ start: value.end, end: alias.start }).replace(COMMENT, ""))) return;
      const name = nameOf(alias);
      if (find(value, (node) => node.type === "Identifier" && nameOf(node) === name)) return;
      const offered = context.perStatement(sourcesOf).get(select!.start)?.output ?? [];
      const isAligned = source.position(alias.start).column <= source.position(value.start).column;
      const mayBeColumn = isAligned && columnReference(value) !== undefined;
      if (!offered.some((column) => column.name === name || (column.wildcard && mayBeColumn))) return;
      context.report(alias, `\`${name}\` is read as an alias of the item before it`, {
        hint: "add a comma before it, or write AS",
      });
    },
  },
};
