import type { Visitable } from "../../../generated/HiveParserVisitor.js";
import type { AstNode } from "../../base/ast.js";
import type { AstBuilder } from "./ast-builder.js";

type Context = Visitable & { readonly rule: string };

/** Builds a chain of left-recursive contexts of one kind in a loop, as `a OR b OR ...` may be 10,000 long. */
export function foldChain<Link extends Context & { readonly _left: Context | undefined }>(
  builder: AstBuilder,
  last: Link,
  extend: (builder: AstBuilder, left: AstNode, link: Link) => AstNode,
): AstNode {
  let first = last._left!;
  if (first.rule !== last.rule) return extend(builder, first.accept(builder), last);
  const links = [last];
  while (first.rule === last.rule) {
    links.push(first as unknown as Link);
    first = links[links.length - 1]._left!;
  }
  let result = first.accept(builder);
  for (let link = links.pop(); link; link = links.pop()) result = extend(builder, result, link);
  return result;
}
