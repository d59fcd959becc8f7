import { type AstNode, childOfType, type NodeType } from "../../base/ast.js";
import type { Options } from "../../base/options.js";
import type { Statement } from "../../base/statement.js";
import { findAll } from "../../base/walk.js";
import { databaseOf, DEFAULT_DATABASE } from "../../catalog/catalog.js";
import type { TrialOptions } from "../../engine/any-hive.js";
import { engineOf } from "../../engine/profiles.js";
import { nameOf, qualifiedName, tableNameParts } from "../../sql/lower/text.js";
import type { ScriptReader } from "../../sql/script/reader.js";
import { subjectOf } from "../../sql/tree/definition.js";
import { databaseAfterSetCatalog, inCurrentCatalog } from "../../statements/spark/current-catalog.js";
import { innerStatement } from "../../statements/spark/inner.js";
import { brokenCreate } from "../broken-create.js";

/** A statement that bears on what a script declares, with the tables that it involves. */
export interface Step {
  readonly statement: Statement;
  /** With the settings as they were at the statement. */
  readonly options: Options;
  readonly database: string;
  /** The tables whose definitions it reads. */
  readonly needs: readonly string[];
  readonly creates?: string;
  readonly alters?: string;
  readonly drops?: string;
}

type Involvement = Pick<Step, "needs" | "creates" | "alters" | "drops">;

const CREATES = new Set<NodeType>(["TOK_CREATETABLE", "TOK_CREATEVIEW", "TOK_CREATE_MATERIALIZED_VIEW"]);
const DROPS = new Set<NodeType>(["TOK_DROPTABLE", "TOK_DROPVIEW", "TOK_DROP_MATERIALIZED_VIEW"]);
const OTHERS = new Set<NodeType>([
  "TOK_CREATEDATABASE",
  "TOK_CREATEFUNCTION",
  "TOK_CREATEMACRO",
  "TOK_CACHE_TABLE",
  "TOK_DECLARE_VARIABLE",
]);

/** Partitions come and go daily, and leave a table's definition as it is. */
const PARTITION_ACTION = /_(ADDPARTS|DROPPARTS|RENAMEPART|EXCHANGEPARTITION|MERGEFILES|COMPACT|TOUCH|(UN)?ARCHIVE)$/;

/** In place of a BEGIN ... END block, the statements in it that may declare. Any of them may be in a branch. */
function* withBlocksOpened(statements: Iterable<Statement>): Generator<Statement> {
  for (const statement of statements) {
    const declares = ({ type }: AstNode): boolean =>
      CREATES.has(type) || DROPS.has(type) || OTHERS.has(type) || type === "TOK_ALTERTABLE";
    if (statement.ast?.type !== "TOK_BLOCK") yield statement;
    else for (const ast of findAll(statement.ast, declares)) yield innerStatement(statement, ast, true);
  }
}

/** Picks the steps out of a script's statements. One that failed to parse is a step, so that it can be reported. */
export function stepsOf(statements: Iterable<Statement>, reader: ScriptReader): Step[] {
  const steps: Step[] = [];
  let database = reader.options.database?.toLowerCase() ?? DEFAULT_DATABASE;
  for (const written of withBlocksOpened(statements)) {
    const statement = engineOf(reader.options).sessionVariables ? inCurrentCatalog(written, database) : written;
    const { ast } = statement;
    const options = reader.optionsOf(statement);
    if (ast?.type === "TOK_SET_CATALOG") database = databaseAfterSetCatalog(ast);
    if (ast?.type === "TOK_SWITCHDATABASE") database = nameOf(subjectOf(ast));
    const involvement =
      (ast && involvementOf(ast, database, options)) ??
      (statement.diagnostics.length > 0 && { needs: [], creates: brokenCreate(statement, database, options) });
    if (!involvement) continue;
    const { needs, creates, alters, drops } = involvement as Involvement;
    const own: TrialOptions = { ...options, complete: false, isTrial: false };
    steps.push({ statement, options: own, database, needs, creates, alters, drops });
  }
  return steps;
}

function involvementOf(ast: AstNode, database: string, options: Options): Involvement | undefined {
  const name = (node: AstNode): string => qualifiedName(tableNameParts(node), database);
  const named = (node: AstNode): string[] => findAll(node, "TOK_TABNAME").map(name);
  const [first, action, partition] = ast.children;
  if (CREATES.has(ast.type)) {
    const from = childOfType(ast, "TOK_QUERY") ?? childOfType(ast, "TOK_LIKETABLE");
    return { needs: from ? named(from) : [], creates: childOfType(ast, "KW_TEMPORARY") ? undefined : name(first) };
  }
  if (DROPS.has(ast.type)) return { needs: [], drops: name(first) };
  if (ast.type === "TOK_IMPORT") return { needs: named(ast), alters: named(ast)[0] };
  if (ast.type !== "TOK_ALTERTABLE" && ast.type !== "TOK_ALTERVIEW") {
    return OTHERS.has(ast.type) ? { needs: named(ast) } : undefined;
  }
  if (partition || PARTITION_ACTION.test(action.type)) return undefined;
  if (action.type.endsWith("_RENAME")) {
    const from = name(first);
    const to = qualifiedName(
      tableNameParts(subjectOf(action)),
      engineOf(options).renameKeepsDatabase ? databaseOf(from) : database,
    );
    return { needs: [from], drops: from, creates: to };
  }
  return { needs: named(ast), alters: name(first) };
}
