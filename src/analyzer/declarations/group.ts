import { Catalog, type Declarations, withTables } from "../../catalog/catalog.js";
import { afterAlteration, prevailing, reconcileAll } from "../../catalog/reconcile.js";
import type { Declaration, Table } from "../../plan/table.js";
import { nameOf } from "../../sql/lower/text.js";
import { subjectOf } from "../../sql/tree/definition.js";
import { resolveStatement } from "../resolve-statement.js";
import { byRank, type Outcome, type ScriptNode, type TableNode } from "./nodes.js";
import type { Step } from "./steps.js";

/** One script's steps, run in order in a catalog of their own. */
interface Replay {
  readonly node: ScriptNode;
  /** Those yet to run, last first. */
  readonly pending: Step[];
  readonly catalog: Catalog;
  readonly changes: Map<string, Change>;
  readonly outcome: Outcome;
  /** It is waiting for another script, which therefore cannot wait for it. */
  waiting: boolean;
}

/** All that one script does to one table. */
interface Change {
  readonly replay: Replay;
  /** Its first step creates the table; otherwise it alters what another script made. */
  readonly creates: boolean;
  altersColumns: boolean;
  /** The last step that gives the table a definition of its own. */
  defining: Step;
  /** The script's last step on the table, until that has run. */
  last: Step | undefined;
}

/** One table of the group, with the changes to it that are yet to be made, in the order of their scripts. */
interface History {
  readonly node: TableNode;
  readonly declarations: Declaration[];
  readonly creations: Set<Change>;
  readonly alterations: Set<Change>;
  /** Some declarations are not yet part of the node's table. */
  unmerged: boolean;
}

const COLUMN_ACTION = /^TOK_ALTERTABLE_\w*COL/;

/** Work that may first need other work done. This stands in for recursion: a chain of scripts can be thousands long. */
type Task = Generator<Task, void, void>;

/** What a group is run in. */
export interface Surroundings {
  /** What is declared before any script. */
  readonly base: Declarations;
  /** The base's table, if no script may replace it. */
  fixed(name: string): Table | undefined;
  node(name: string): TableNode | undefined;
}

/**
 * Runs scripts and tables that all need one another; most groups are one script or one table. Each script's DDL runs in
 * its own order. A statement that needs a table first runs each other script as far as its last statement on that table.
 */
export class Group {
  private readonly histories = new Map<string, History>();
  private running: Step | undefined;

  constructor(private readonly surroundings: Surroundings) {}

  /** The scripts are in the order of their ranks. */
  run(scripts: readonly ScriptNode[], tables: readonly TableNode[]): void {
    for (const node of scripts) node.outcome = undefined;
    for (const node of tables) this.histories.set(node.name, this.historyOf(node));
    const replays = scripts.map((node) => this.replayOf(node));
    const tasks = replays.map((replay) => this.advance(replay)).reverse();
    for (let task = tasks.at(-1); task; task = tasks.at(-1)) {
      const { done, value } = task.next();
      if (done) tasks.pop();
      else tasks.push(value);
    }
    for (const { node, outcome } of replays) node.outcome = outcome;
    for (const history of this.histories.values()) merged(history);
    this.histories.clear();
  }

  /** It starts from what the scripts outside the group have made. */
  private historyOf(node: TableNode): History {
    node.table = undefined;
    const creators = [...node.creators].sort(byRank);
    const declarations = creators.flatMap(({ outcome }) => outcome?.created.get(node.name) ?? []);
    return { node, declarations, creations: new Set(), alterations: new Set(), unmerged: true };
  }

  private replayOf(node: ScriptNode): Replay {
    const steps = node.unrun ?? node.script.steps();
    node.unrun = undefined;
    const replay: Replay = {
      node,
      pending: steps.toReversed(),
      catalog: new Catalog(withTables(this.surroundings.base, (name) => this.visibleTable(name, node))),
      changes: new Map(),
      outcome: { created: new Map(), found: new Map(), databases: [], functions: [] },
      waiting: false,
    };
    for (const step of steps) this.register(step, replay);
    return replay;
  }

  /** A step sees only the tables that it is sure to come after, so that its result does not depend on who ran when. */
  private visibleTable(name: string, asker: ScriptNode): Table | undefined {
    const node = this.surroundings.node(name);
    const isOwn = node && (name === this.running?.creates || (asker.changes.has(node) && !asker.needs.has(node)));
    return !node || isOwn || !this.running?.needs.length ? this.surroundings.base.table(name) : this.current(node);
  }

  private current(node: TableNode): Table | undefined {
    const { base, fixed } = this.surroundings;
    const history = this.histories.get(node.name);
    return prevailing(fixed(node.name), history ? merged(history) : node.table) ?? base.table(node.name);
  }

  private register(step: Step, replay: Replay): void {
    const dropped = step.drops === undefined ? undefined : replay.changes.get(step.drops);
    if (dropped) dropped.last = step;
    const name = step.creates ?? step.alters;
    if (name === undefined) return;
    const change = replay.changes.get(name) ?? {
      replay,
      creates: name === step.creates,
      altersColumns: false,
      defining: step,
      last: step,
    };
    change.last = step;
    change.altersColumns ||= step.statement.ast?.children.some(({ type }) => COLUMN_ACTION.test(type)) ?? false;
    if (name === step.creates) change.defining = step;
    replay.changes.set(name, change);
    const history = this.histories.get(name);
    (change.creates ? history?.creations : history?.alterations)?.add(change);
  }

  /** Runs a script until a change of its is made, or to its end. */
  private *advance(replay: Replay, until?: Change): Task {
    replay.waiting = true;
    for (let step = replay.pending.at(-1); step && (!until || until.last); step = replay.pending.at(-1)) {
      for (const name of step.needs) {
        const history = this.histories.get(name);
        if (history && !replay.catalog.owns(name)) yield this.settle(history, replay);
      }
      replay.pending.pop();
      this.runStep(step, replay);
    }
    replay.waiting = false;
  }

  /** Makes the changes to a table that come before any of the asker's own. */
  private *settle({ creations, alterations }: History, asker: Replay): Task {
    for (const changes of [creations, alterations]) {
      for (const change of changes) {
        if (change.replay === asker && !change.creates) return;
        if (!change.replay.waiting) yield this.advance(change.replay, change);
      }
    }
  }

  private runStep(step: Step, { node, catalog, changes, outcome }: Replay): void {
    const { statement, creates, alters } = step;
    this.running = step;
    if (alters !== undefined && !outcome.found.has(alters)) {
      const isOwn = changes.get(alters)?.creates;
      outcome.found.set(alters, isOwn ? this.surroundings.base.table(alters) : this.visibleTable(alters, node));
    }
    catalog.currentDatabase = step.database;
    const resolved = resolveStatement(statement, catalog, step.options);
    node.script.onStatement?.(resolved);

    if (statement.ast?.type === "TOK_CREATEDATABASE") outcome.databases.push(nameOf(subjectOf(statement.ast)));
    if (statement.ast?.type === "TOK_CREATEFUNCTION" || statement.ast?.type === "TOK_CREATEMACRO") {
      const definition = catalog.function(nameOf(subjectOf(statement.ast)));
      if (definition?.name.includes(".")) outcome.functions.push(definition);
    }
    for (const name of [step.drops, creates, alters]) {
      if (name === undefined) continue;
      const change = changes.get(name);
      if (change?.last === step) this.publish(name, change);
    }
  }

  private publish(name: string, change: Change): void {
    const { catalog, outcome } = change.replay;
    const history = this.histories.get(name);
    change.last = undefined;
    (change.creates ? history?.creations : history?.alterations)?.delete(change);
    const table = catalog.owns(name) ? catalog.permanentTable(name) : undefined;
    if (!table) return;
    if (!change.creates) {
      if (history) history.node.table = afterAlteration(merged(history), table, change.altersColumns);
      return;
    }
    const { source, start, end } = change.defining.statement;
    const written = source.asWritten({ start, end });
    const { line } = written.source.position(written.start);
    const declaration = {
      table: table.rivals ? { ...table, rivals: undefined } : table,
      file: written.source.file,
      line,
    };
    outcome.created.set(name, declaration);
    if (!history) return;
    history.declarations.push(declaration);
    history.unmerged = true;
  }
}

/** The table as the changes so far leave it. */
function merged(history: History): Table | undefined {
  if (history.unmerged) history.node.table = reconcileAll(history.declarations);
  history.unmerged = false;
  return history.node.table;
}
