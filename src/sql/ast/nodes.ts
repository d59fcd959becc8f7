import { type AstNode, NO_CHILDREN, type NodeType, type Span } from "../../base/ast.js";
import type { Writable } from "../../base/mapped-text.js";
import { noted } from "../../syntax/masked-nodes.js";

export function leaf(type: NodeType, text: string, at: Span): AstNode {
  return noted({ type, text, children: NO_CHILDREN, start: at.start, end: at.end });
}

/** An unbound variable, whatever it stands for, is a name in the tree. */
export function placeholder(token: AstNode): AstNode {
  return leaf("Identifier", token.text, token);
}

export function node(type: NodeType, at: Span, children: readonly AstNode[]): AstNode {
  return { type, text: type, children, start: at.start, end: at.end };
}

export function marker(type: NodeType, at: Span): AstNode {
  return node(type, at, NO_CHILDREN);
}

/** A marker that stands for a keyword, if the keyword was written. */
export function flag(type: NodeType, keyword: Span | undefined): AstNode | undefined {
  return keyword && marker(type, keyword);
}

export function wrap(type: NodeType, child: AstNode): AstNode;
export function wrap(type: NodeType, child: AstNode | undefined): AstNode | undefined;
export function wrap(type: NodeType, child: AstNode | undefined): AstNode | undefined {
  return child && node(type, child, [child]);
}

/** A token, usually an operator, as the parent of other nodes. */
export function rooted(token: AstNode, at: Span, children: readonly AstNode[]): AstNode {
  return noted({ type: token.type, text: token.text, children, start: at.start, end: at.end });
}

/** As `rooted`, but the token itself becomes the node, so its own place is lost. Long chains take far less memory so. */
export function operation(operator: Writable<AstNode>, at: Span, operands: readonly AstNode[]): AstNode {
  operator.children = operands;
  operator.start = at.start;
  operator.end = at.end;
  return operator;
}

/** A call that Hive's parser puts in place of other syntax. */
export function call(name: string, at: Span, args: readonly AstNode[]): AstNode {
  const children = new Array<AstNode>(args.length + 1);
  children[0] = leaf("Identifier", name, at);
  for (let index = 0; index < args.length; index++) children[index + 1] = args[index];
  return node("TOK_FUNCTION", at, children);
}

export function spanning(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}

/** The `TOK_` type that Hive names after a keyword: `KW_ENABLE` gives `TOK_ENABLE`, or with a prefix `TOK_PREFIX_ENABLE`. */
export function typeFor(keyword: AstNode, prefix = "TOK_"): NodeType {
  return (prefix + keyword.type.slice("KW_".length)) as NodeType;
}

export function keywordMarker(keyword: AstNode | undefined): AstNode | undefined {
  return keyword && marker(typeFor(keyword), keyword);
}
