import type { PipeClauseContext } from "../../../generated/HiveParser.js";
import { HiveParserVisitor, type Visitable } from "../../../generated/HiveParserVisitor.js";
import type { AstNode, NodeType, Span } from "../../base/ast.js";
import type { SyntaxSettings } from "../syntax-settings.js";
import { node } from "./nodes.js";

/** A child of a node: a finished node, a context to visit, a list of them, or nothing if it was not written. */
export type Part = AstNode | Visitable | undefined | readonly Part[];

/** The methods for one grammar file. */
export type VisitorMethods = Omit<HiveParserVisitor<AstNode>, "visit"> & ThisType<AstBuilder>;

function countOf(parts: readonly Part[]): number {
  let count = 0;
  for (const part of parts) if (part !== undefined) count += Array.isArray(part) ? countOf(part) : 1;
  return count;
}

/** Builds one statement's tree. Its `visit...` methods are in one file for each grammar file. */
export class AstBuilder extends HiveParserVisitor<AstNode> {
  /** Hive numbers the `?` parameters, and the subqueries that it wraps set operations in. */
  parameterCount = 0;
  setOperationCount = 0;
  generatedAliasCount = 0;

  /** Applies pipe operators. They hold queries as queries hold them, so their module is reached through this. */
  declare continueWithPipes: (input: AstNode, pipes: readonly PipeClauseContext[]) => AstNode;

  constructor(readonly settings: SyntaxSettings) {
    super();
  }

  maybe(ctx: Visitable | undefined): AstNode | undefined {
    return ctx?.accept(this);
  }

  all(contexts: readonly Visitable[]): AstNode[] {
    const nodes = new Array<AstNode>(contexts.length);
    for (let index = 0; index < contexts.length; index++) nodes[index] = contexts[index].accept(this);
    return nodes;
  }

  /** The nodes of the parts that were written, in order. */
  nodes(parts: readonly Part[]): AstNode[] {
    const nodes = new Array<AstNode>(countOf(parts));
    this.fill(nodes, 0, parts);
    return nodes;
  }

  tree(type: NodeType, at: Span, parts: readonly Part[]): AstNode {
    return node(type, at, this.nodes(parts));
  }

  /** A node around one part, if the part was written. */
  around(type: NodeType, part: AstNode | (Visitable & Span) | undefined): AstNode | undefined {
    return part && this.tree(type, part, [part]);
  }

  /** Returns the index after the last node. */
  private fill(nodes: AstNode[], index: number, parts: readonly Part[]): number {
    for (const part of parts) {
      if (part === undefined) continue;
      if (Array.isArray(part)) index = this.fill(nodes, index, part);
      else nodes[index++] = (part as Partial<Visitable>).accept?.(this) ?? (part as AstNode);
    }
    return index;
  }
}
