import { resolveStatement } from "../analyzer/resolve-statement.js";
import type { Pending } from "../analyzer/session.js";
import { NONE } from "../base/collections.js";
import type { Statement } from "../base/statement.js";
import type { Catalog } from "../catalog/catalog.js";
import type { Effect } from "../catalog/effect.js";
import type { Table } from "../plan/table.js";
import type { ResolvedStatement } from "../resolve/resolved-statement.js";
import { readAgain, withoutTree } from "../sql/script/sql-statement.js";
import { hasChild } from "../sql/tree/children.js";

class KnownCreate implements Pending {
  readonly length = 0;

  constructor(
    /** Without its tree. */
    private readonly resolved: ResolvedStatement,
    private readonly table: Table,
    private readonly ifNotExists: boolean,
  ) {}

  resolve(catalog: Catalog): ResolvedStatement {
    const { resolved, table, ifNotExists } = this;
    const existing = catalog.permanentTable(table.name);
    // If others have a say in the table, the statement may come to something else now.
    if (catalog.owns(table.name) || catalog.rivalsOf(table.name) || (existing && existing !== table)) {
      const { statement, options } = resolved;
      return resolveStatement(readAgain(statement as Statement, options), catalog, options);
    }
    // The catalog tells a table that the session makes from one that it found by their identity.
    const effect: Effect = { kind: "create", table: ifNotExists && existing ? table : { ...table } };
    catalog.apply(effect);
    return { ...resolved, effects: [effect], diagnostics: NONE };
  }
}

/**
 * The plain CREATE TABLE statements of one job, as the pass over the DDL resolved them. A reader that needs no tree takes
 * them from here. Keeping the trees for the others would cost the garbage collector more than parsing again does.
 */
export class KnownCreates {
  /** By the text that the script reader offers. One that a job has twice is there without a value. */
  private readonly byText = new Map<string, KnownCreate | undefined>();
  /** Of the statements that have been read and not yet resolved. Most jobs are kept long after that. */
  private texts: Map<object, string> | undefined = undefined;

  get isEmpty(): boolean {
    return this.byText.size === 0;
  }

  /** The reader has made this statement of this text. */
  expect(statement: object, text: string): void {
    (this.texts ??= new Map()).set(statement, text);
  }

  add(resolved: ResolvedStatement): void {
    const { statement, ast, effects, plan, diagnostics } = resolved;
    const text = this.texts?.get(statement);
    if (this.texts?.delete(statement) && this.texts.size === 0) this.texts = undefined;
    if (text === undefined || ast?.type !== "TOK_CREATETABLE") return;
    const [effect] = effects;
    const isBound = statement.substitutions.every(({ value, unbound }) => value !== undefined && unbound.length === 0);
    const isPlain = !plan && isBound && diagnostics.length === 0 && !hasChild(ast, "TOK_LIKETABLE");
    const isKept = isPlain && effect?.kind === "create" && !effect.table.temporary && !this.byText.has(text);
    if (!isKept) return void this.byText.set(text, undefined);
    const kept = { ...resolved, ast: undefined, schema: undefined, statement: withoutTree(statement as Statement) };
    this.byText.set(text, new KnownCreate(kept, effect.table, hasChild(ast, "TOK_IFNOTEXISTS")));
  }

  recall(text: string): Pending | undefined {
    return this.byText.get(text);
  }
}
