import { NONE } from "../base/collections.js";
import type { Catalog } from "../catalog/catalog.js";
import type { Table } from "../plan/table.js";
import type { ResolvedStatement } from "../resolve/resolved-statement.js";
import { hasChild } from "../sql/tree/children.js";

interface Known {
  /** Without its tree. */
  readonly resolved: ResolvedStatement;
  readonly table: Table;
  readonly ifNotExists: boolean;
}

/**
 * The plain CREATE TABLE statements of one job, as the pass over the DDL resolved them. A reader that needs no tree takes
 * them from here. Keeping the trees for the others would cost the garbage collector more than parsing again does.
 */
export class KnownCreates {
  /** By the text that the script reader offers. One that a job has twice is there without a value. */
  private readonly byText = new Map<string, Known | undefined>();
  private readonly texts = new Map<object, string>();

  get isEmpty(): boolean {
    return this.byText.size === 0;
  }

  /** The reader has made this statement of this text. */
  expect(statement: object, text: string): void {
    this.texts.set(statement, text);
  }

  add(resolved: ResolvedStatement): void {
    const { statement, ast, effects, plan, diagnostics } = resolved;
    const text = this.texts.get(statement);
    this.texts.delete(statement);
    if (text === undefined || ast?.type !== "TOK_CREATETABLE") return;
    const [effect] = effects;
    const isBound = statement.substitutions.every(({ value, unbound }) => value !== undefined && unbound.length === 0);
    const isPlain = !plan && isBound && diagnostics.length === 0 && !hasChild(ast, "TOK_LIKETABLE");
    const isKept = isPlain && effect?.kind === "create" && !effect.table.temporary && !this.byText.has(text);
    if (!isKept) return void this.byText.set(text, undefined);
    const withoutTree = { ...resolved, ast: undefined, schema: undefined, statement: { ...statement, ast: undefined } };
    this.byText.set(text, {
      resolved: withoutTree,
      table: effect.table,
      ifNotExists: hasChild(ast, "TOK_IFNOTEXISTS"),
    });
  }

  /** Nothing if other scripts have a say in the table, so that the statement may come to something else now. */
  recall(text: string, catalog: Catalog): ResolvedStatement | undefined {
    const known = this.byText.get(text);
    if (!known) return undefined;
    const { resolved, table, ifNotExists } = known;
    const existing = catalog.permanentTable(table.name);
    if (catalog.owns(table.name) || catalog.rivalsOf(table.name) || (existing && existing !== table)) return undefined;
    // The catalog tells a table that the session makes from one that it found by their identity.
    const created = ifNotExists && existing ? table : { ...table };
    return { ...resolved, effects: [{ kind: "create", table: created }], diagnostics: NONE };
  }
}
