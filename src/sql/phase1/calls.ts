import { type AstNode, childOfType } from "../../base/ast.js";
import { findFunction } from "../../functions/registry.js";
import { nameOf } from "../lower/text.js";
import { contentOf, hasChild, leftOf } from "../tree/children.js";
import { calleeOf, functionCall, isCall, subqueryExpression, windowDefinition } from "../tree/expression.js";
import type { Branch } from "./branch-clauses.js";
import type { Phase1 } from "./phase1.js";
import { put, type QB } from "./query-block.js";

const ORDERED_SET_AGGREGATES = new Set([
  "percentile_cont",
  "percentile_disc",
  "listagg",
  "rank",
  "dense_rank",
  "percent_rank",
  "cume_dist",
]);
const NEED_OVER = new Set(["lead", "lag", "first_value", "last_value"]);
const TAKE_NULL_TREATMENT = new Set(["first_value", "last_value"]);

function isBareLeadOrLag(node: AstNode): boolean {
  const name = node.type === "TOK_FUNCTION" ? nameOf(calleeOf(node)) : undefined;
  return (name === "lead" || name === "lag") && !hasChild(node, "TOK_WINDOWSPEC");
}

function registerSubquery(subquery: AstNode, block: QB, phase1: Phase1): void {
  const alias = `__subexpr${block.aliasToSubqExpr.size}`;
  block.aliases.add(alias);
  block.aliasToSubqExpr = put(
    block.aliasToSubqExpr,
    alias,
    phase1.register(subqueryExpression(subquery).query, block.id, alias),
  );
}

function isColumn(node: AstNode): boolean {
  return (node.type === "DOT" ? leftOf(node) : node).type === "TOK_TABLE_OR_COL";
}

/** Queues the children that can hold a call or subquery, so that they come off the stack in order. */
function queueInnerChildren({ children }: AstNode, pending: AstNode[]): void {
  for (let index = children.length - 1; index >= 0; index--) {
    const child = children[index];
    if (child.children.length > 0 && !isColumn(child)) pending.push(child);
  }
}

export function registerSubqueries(where: AstNode, block: QB, phase1: Phase1): void {
  const pending = [where];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "TOK_SUBQUERY_EXPR") registerSubquery(node, block, phase1);
    else queueInnerChildren(node, pending);
  }
}

/** Finds the aggregates, window calls and subqueries of one destination. */
export class CallScan {
  private lastWindowCall: AstNode | undefined;

  constructor(
    private readonly found: Branch,
    private readonly block: QB,
    private readonly phase1: Phase1,
  ) {}

  scan(root: AstNode): void {
    // Hive does not register a subquery that is the whole condition.
    if (root.type === "TOK_SUBQUERY_EXPR") return;
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (node.type === "TOK_SUBQUERY_EXPR") registerSubquery(node, this.block, this.phase1);
      else if (!isCall(node) || !this.register(node)) queueInnerChildren(node, pending);
    }
  }

  /** Only the aggregates found so far count among the DISTINCT ones: those of SELECT and HAVING. */
  closeDistinctCalls(): void {
    this.found.beforeOrdering = this.found.aggregates.length;
  }

  defineWindows(clause: AstNode): void {
    if (this.found.windowCalls.length === 0 && this.phase1.engine.restrictedWindows) {
      this.phase1.report(clause, "invalid-window", "there is a WINDOW clause, but no function before it has OVER");
    }
    const windowSpecs = new Map<string, AstNode>();
    this.found.windowSpecs = windowSpecs;
    for (const { name: identifier, spec } of clause.children.map(windowDefinition)) {
      const name = nameOf(identifier);
      if (windowSpecs.has(name))
        this.phase1.report(identifier, "invalid-window", `window \`${name}\` is defined twice`);
      windowSpecs.set(name, spec);
    }
  }

  /** Returns whether the call is an aggregate, whose arguments are not scanned. */
  private register(call: AstNode): boolean {
    const callee = calleeOf(call);
    if (callee.type !== "Identifier") return false;
    const name = nameOf(callee);
    const kind = findFunction(name, this.phase1.engine)?.kind;
    const last = call.children[call.children.length - 1];
    if (last.type === "TOK_WINDOWSPEC") {
      this.registerWindowCall(call, kind === undefined ? undefined : name, last);
      return false;
    }
    const { restrictedWindows } = this.phase1.engine;
    if (last.type === "TOK_WITHIN_GROUP" && kind !== undefined && restrictedWindows)
      this.checkWithinGroup(call, name, last);
    const needsOver = kind === "window" && NEED_OVER.has(name);
    if (needsOver) this.requireOver(call);
    if (needsOver || (kind !== "aggregate" && kind !== "window")) return false;
    this.found.aggregates.push(call);
    this.checkInside(call);
    return true;
  }

  private checkInside(aggregate: AstNode): void {
    const pending: AstNode[] = [];
    queueInnerChildren(aggregate, pending);
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (isBareLeadOrLag(node)) this.requireOver(node);
      queueInnerChildren(node, pending);
    }
  }

  private requireOver(call: AstNode): void {
    if (this.insideWindowCall(call)) return;
    this.phase1.report(call, "missing-over", `\`${nameOf(calleeOf(call))}\` needs an OVER clause`, 10247);
  }

  private insideWindowCall(call: AstNode): boolean {
    return (
      this.lastWindowCall !== undefined &&
      call.start >= this.lastWindowCall.start &&
      call.end <= this.lastWindowCall.end
    );
  }

  private registerWindowCall(call: AstNode, builtIn: string | undefined, spec: AstNode): void {
    if (!this.insideWindowCall(call)) this.lastWindowCall = call;
    const treatsNulls = childOfType(spec, "TOK_IGNORE_NULLS") ?? childOfType(spec, "TOK_RESPECT_NULLS");
    if (treatsNulls && builtIn && !TAKE_NULL_TREATMENT.has(builtIn) && this.phase1.engine.restrictedWindows) {
      this.phase1.report(call, "invalid-window", `\`${builtIn}\` cannot IGNORE or RESPECT NULLS`, 10426);
    }
    this.found.windowCalls.push(call);
  }

  private checkWithinGroup(call: AstNode, name: string, withinGroup: AstNode): void {
    const parameters = functionCall(call).args.length;
    const keys = contentOf(withinGroup).children.length;
    if (!ORDERED_SET_AGGREGATES.has(name)) {
      this.phase1.report(call, "invalid-within-group", `\`${name}\` does not take WITHIN GROUP`, 10421);
    } else if (parameters !== keys && name !== "listagg") {
      const message = `\`${name}\` needs one sort key for each argument, and has ${keys} for ${parameters}`;
      this.phase1.report(call, "invalid-within-group", message, 10422);
    }
  }
}
