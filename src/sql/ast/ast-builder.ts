import type { IdentifierContext, PipeClauseContext } from "../../../generated/HiveParser.js";
import { HiveParserVisitor, type Visitable } from "../../../generated/HiveParserVisitor.js";
import type { AstNode, NodeType, Span } from "../../base/ast.js";
import type { SyntaxSettings } from "../syntax-settings.js";
import { node } from "./nodes.js";

/** A context to visit, or a node that is finished, such as a token that a rule gave as its `self`. */
export type Matched = Visitable | AstNode;

/** A child of a node, a list of them, or nothing if it was not written. */
export type Part = Matched | undefined | readonly Part[];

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

  override visit(ctx: Matched | undefined): AstNode {
    return (ctx as Partial<Visitable>).accept?.(this) ?? (ctx as AstNode);
  }

  /** As `visit`. This one meets few kinds of object, which makes it quicker. */
  name(ctx: IdentifierContext | undefined): AstNode {
    return ctx!.accept ? ctx!.accept(this) : ctx!;
  }

  maybe(ctx: Matched | undefined): AstNode | undefined {
    return ctx && this.visit(ctx);
  }

  all(contexts: readonly Matched[]): AstNode[] {
    const nodes = new Array<AstNode>(contexts.length);
    for (let index = 0; index < contexts.length; index++) nodes[index] = this.visit(contexts[index]);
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
      else nodes[index++] = this.visit(part as Matched);
    }
    return index;
  }
}
