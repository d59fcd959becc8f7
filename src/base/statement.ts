import type { AstNode, NodeType, Span } from "./ast.js";
import type { Diagnostic } from "./diagnostic.js";
import type { HiveVersion } from "./options.js";
import type { Source } from "./source.js";

/**
 * What the client handles itself and never sends to the SQL parser. None is executed. Parts have variables filled in.
 */
export type ClientCommand =
  /** `SET` lists, `SET key` shows and `SET key=value` assigns. The key keeps a prefix such as `hivevar:`. */
  | { readonly name: "set"; readonly key?: string; readonly value?: string }
  | { readonly name: "reset"; readonly keys: readonly string[] }
  | {
      readonly name: "add" | "list" | "delete";
      readonly resource: "jar" | "file" | "archive";
      readonly paths: readonly string[];
    }
  | { readonly name: "source"; readonly path: string }
  /**
   * `shell` is whatever follows `!`, Beeline's own commands included. `template` is a placeholder for whole
   * statements.
   */
  | { readonly name: "dfs" | "shell" | "compile" | "llap" | "reload" | "exit" | "template"; readonly text: string };

/** One `${...}` or `{{ ... }}` as written in the script. */
export interface Substitution extends Span {
  readonly kind: "variable" | "template";
  /** What stands between the braces, such as `hivevar:day`. */
  readonly name: string;
  /** The text that replaced it, if any. */
  readonly value: string | undefined;
  /** The variables without a value: this one, or those that its value mentions. Empty for a template. */
  readonly unbound: readonly string[];
}

/** A statement's span runs from its first word to its last, without the semicolon. */
export interface Statement<Type extends string = NodeType> extends Span {
  /** The script that holds the statement, and that all its positions index: a sourced file has its own. */
  readonly source: Source;
  /** The statement as written. */
  readonly text: string;
  /** Absent for a client command, and for a statement with an error. */
  readonly ast: AstNode<Type> | undefined;
  /** If no version was named and Hive 4 does not parse it: the older version whose tree `ast` is. */
  readonly hiveVersion?: HiveVersion;
  readonly command: ClientCommand | undefined;
  /** In order of position. */
  readonly substitutions: readonly Substitution[];
  /** The names that hold a placeholder, as plans and the catalog spell them. The parts of a dotted one may be there too. */
  readonly templatedNames?: ReadonlySet<string>;
  /** A template's `if` or `for` has opened before it, so this statement or an earlier one may not run. */
  readonly conditional?: boolean;
  readonly diagnostics: readonly Diagnostic[];
}
