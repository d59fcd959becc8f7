import { components } from "../../base/components.js";
import { type Declarations, type UserFunction, withTables } from "../../catalog/catalog.js";
import { prevailing } from "../../catalog/reconcile.js";
import { sameDefinition } from "../../catalog/same-definition.js";
import type { Table } from "../../plan/table.js";
import { isNamelessTable } from "../../sql/script/nameless.js";
import { Group } from "./group.js";
import { LISTS, type LookupKey } from "./lookups.js";
import { Namespace } from "./namespace.js";
import { byRank, type DeclaringScript, type GraphNode, ScriptNode, successorsOf, TableNode } from "./nodes.js";
import type { Step } from "./steps.js";

/** What is no longer as it was before a call of `settle`. */
export interface Changes {
  readonly lookups: Set<LookupKey>;
  /** The scripts that now start from other tables. */
  readonly scripts: Set<DeclaringScript>;
}

/** A view is resolved again wherever it is used, so its user depends on the tables beneath it too. */
function definesView({ statement: { ast } }: Step): boolean {
  return ast?.type === "TOK_CREATEVIEW" || ast?.type === "TOK_ALTERVIEW";
}

function mayBeView(table: Table | undefined): boolean {
  return table?.kind === "view" || table?.rivals !== undefined;
}

/**
 * The permanent tables, functions and databases that a set of scripts leaves behind, whatever order they came in. After a
 * change, only the DDL that it can reach runs again.
 */
export class Declarer implements Declarations {
  private readonly scripts = new Map<DeclaringScript, ScriptNode>();
  private readonly tables = new Map<string, TableNode>();
  private readonly namespace = new Namespace();
  private readonly touched = new Set<GraphNode>();
  private changes: Changes = { lookups: new Set(), scripts: new Set() };
  private readonly group: Group;

  /** `fixed` gives those of the base's tables that no script may replace or alter. */
  constructor(
    private readonly base: Declarations,
    private readonly fixed: (name: string) => Table | undefined = () => undefined,
  ) {
    this.group = new Group({ base, fixed, node: (name) => this.tables.get(name) });
  }

  table(name: string): Table | undefined {
    return prevailing(this.fixed(name), this.tables.get(name)?.table) ?? this.base.table(name);
  }

  tablesIn(database: string): string[] {
    return [...new Set([...this.base.tablesIn(database), ...this.namespace.tablesIn(database)])].sort();
  }

  databaseNames(): string[] {
    return [...new Set([...this.base.databaseNames(), ...this.namespace.databaseNames()])].sort();
  }

  declaredFunction(name: string): UserFunction | undefined {
    return this.namespace.function(name) ?? this.base.declaredFunction(name);
  }

  hasDatabase(name: string): boolean {
    return this.namespace.hasDatabase(name) || this.base.hasDatabase(name);
  }

  functionNames(): string[] {
    return this.namespace.functionNames();
  }

  /** A table as the scripts alone leave it. */
  ownTable(name: string): Table | undefined {
    return this.tables.get(name)?.table;
  }

  /** A script that alters a table starts from the table as it was, not as it and later scripts leave it. */
  atStartOf(script: DeclaringScript): Declarations {
    const found = this.scripts.get(script)?.outcome?.found;
    if (!found?.size) return this;
    return withTables(this, (name) => (found.has(name) ? found.get(name) : this.table(name)));
  }

  /** The scripts that create or alter a table. */
  scriptsChanging(name: string): DeclaringScript[] {
    const node = this.tables.get(name);
    return node ? [...node.creators, ...node.alterers].map(({ script }) => script) : [];
  }

  has(script: DeclaringScript): boolean {
    return this.scripts.has(script);
  }

  add(script: DeclaringScript): void {
    const steps = script.steps();
    const node = new ScriptNode(script, steps);
    this.scripts.set(script, node);
    this.link(node, steps);
    this.touched.add(node);
    // Trees that live on make V8 allocate all later ones as long-lived, so a script that needs nothing runs at once.
    if (node.needs.size === 0) this.run([node]);
  }

  delete(script: DeclaringScript): void {
    const node = this.scripts.get(script);
    if (!node) return;
    this.scripts.delete(script);
    this.namespace.script("delete", node);
    for (const table of [...node.needs, ...node.changes]) {
      table.neededBy.delete(node);
      table.creators.delete(node);
      table.alterers.delete(node);
      this.forgetIfUnused(table);
    }
    for (const other of [...node.changes, ...node.group]) {
      const isGone = other instanceof ScriptNode && this.scripts.get(other.script) !== other;
      if (isGone) continue;
      other.stale = true;
      this.touched.add(other);
    }
    this.touched.delete(node);
  }

  /** Brings the declarations up to date with the scripts that were added and deleted. */
  settle(): Changes {
    for (const group of components(this.touched, successorsOf)) {
      if (group.some(({ stale }) => stale)) this.run(group);
    }
    this.touched.clear();
    const { changes } = this;
    this.changes = { lookups: new Set(), scripts: new Set() };
    this.namespace.collectChanges(changes.lookups);
    return changes;
  }

  private link(node: ScriptNode, steps: readonly Step[]): void {
    const owned = new Set<string>();
    for (const step of steps) {
      const { creates, alters, drops } = step;
      for (const name of step.needs) {
        const isOwn = name === creates || owned.has(name);
        if (isOwn && !definesView(step)) continue;
        const table = this.tableNode(name);
        table.neededBy.add(node);
        node.needs.add(table);
      }
      if (drops !== undefined) owned.delete(drops);
      if (creates !== undefined) owned.add(creates);
      const name = creates ?? alters;
      // A table whose whole name is a placeholder belongs to its script alone.
      const table = name === undefined || isNamelessTable(name) ? undefined : this.tableNode(name);
      if (!table || node.changes.has(table)) continue;
      (creates === undefined ? table.alterers : table.creators).add(node);
      node.changes.add(table);
    }
  }

  private tableNode(name: string): TableNode {
    const node = this.tables.get(name) ?? new TableNode(name);
    this.tables.set(name, node);
    return node;
  }

  private forgetIfUnused(node: TableNode): void {
    const isUsed = node.table || node.neededBy.size + node.creators.size + node.alterers.size > 0;
    if (!isUsed && this.tables.get(node.name) === node) this.tables.delete(node.name);
  }

  private run(group: readonly GraphNode[]): void {
    const { changes } = this;
    const scripts = group.filter((node) => node instanceof ScriptNode).sort(byRank);
    const tables = group.filter((node) => node instanceof TableNode);
    const foundBefore = scripts.map((node) => node.outcome?.found);
    const tablesBefore = tables.map(({ table }) => table);
    for (const node of scripts) this.namespace.script("delete", node);

    this.group.run(scripts, tables);

    for (const [index, node] of scripts.entries()) {
      node.group = group;
      this.namespace.script("add", node);
      for (const table of node.changes) table.stale = true;
      if (!sameDefinition(foundBefore[index], node.outcome?.found)) changes.scripts.add(node.script);
    }
    for (const [index, node] of tables.entries()) this.passOn(node, tablesBefore[index], changes);
    for (const node of group) node.stale = false;
  }

  private passOn(node: TableNode, before: Table | undefined, changes: Changes): void {
    const { name, table } = node;
    const isSame = sameDefinition(before, table);
    if (!isSame) changes.lookups.add(name);
    if (!isSame || mayBeView(table)) for (const script of node.neededBy) script.stale = true;
    if (Boolean(before) !== Boolean(table)) {
      this.namespace.table(table ? "add" : "delete", name);
      changes.lookups.add(LISTS);
    }
    this.forgetIfUnused(node);
  }
}
