// A tree is built with masks for its placeholders, and they are put back afterwards. Noting each node that gets one
// costs far less than searching the tree.
import type { AstNode } from "../base/ast.js";
import { PLACEHOLDER_MASK } from "../base/placeholder.js";

let found: AstNode<string>[] | undefined;

/** Whatever makes a node with a token's text passes it through here. */
export function noted<Node extends AstNode<string>>(node: Node): Node {
  if (found !== undefined && node.text.includes(PLACEHOLDER_MASK)) found.push(node);
  return node;
}

/** Runs a parse, and adds to `nodes` each that it makes with a mask. Some may not be in the finished tree. */
export function notingMasks<Result>(nodes: AstNode<string>[], parse: () => Result): Result {
  found = nodes;
  try {
    return parse();
  } finally {
    found = undefined;
  }
}
