import type { AstNode } from "../../base/ast.js";
import type { AstBuilder, Matched } from "./ast-builder.js";

type Context = Matched & { readonly rule?: string };

/** Builds a chain of left-recursive contexts of one kind in a loop, as `a OR b OR ...` may be 10,000 long. */
export function foldChain<Link extends Context & { readonly _left: Context | undefined }>(
  builder: AstBuilder,
  last: Link,
  extend: (builder: AstBuilder, left: AstNode, link: Link) => AstNode,
): AstNode {
  let first = last._left!;
  if (first.rule !== last.rule) return extend(builder, builder.visit(first), last);
  const links = [last];
  while (first.rule === last.rule) {
    links.push(first as unknown as Link);
    first = links[links.length - 1]._left!;
  }
  let result = builder.visit(first);
  for (let link = links.pop(); link; link = links.pop()) result = extend(builder, result, link);
  return result;
}
