import { type AstNode, NO_CHILDREN } from "../base/ast.js";
import { arrays, reserve } from "./arrays.js";

/** The type of the token that ends every input. Types index tables, so it cannot be ANTLR's -1. */
export const END = 0;

function grow(): void {
  for (const name of ["types", "starts", "ends"] as const) reserve(name, arrays[name].length);
}

/** The tokens of the statement that was lexed last. Token 0 is an empty one before the first. */
export class Tokens<Name extends string = string> {
  /** The index of the END token. */
  last = 0;
  text = "";

  constructor(readonly names: readonly Name[]) {}

  get types(): Int32Array {
    return arrays.types;
  }

  set(index: number, type: number, start: number, end: number): void {
    if (index === arrays.types.length) grow();
    arrays.types[index] = type;
    arrays.starts[index] = start;
    arrays.ends[index] = end;
  }

  /** A token as a leaf, ready to be put in a tree. */
  leaf(index: number): AstNode<Name> {
    const start = arrays.starts[index];
    const end = arrays.ends[index];
    return {
      type: this.names[arrays.types[index]],
      text: this.text.slice(start, end),
      children: NO_CHILDREN,
      start,
      end,
    };
  }

  /** Every token but END, or the first so many. */
  leaves(most = Infinity): AstNode<Name>[] {
    const leaves: AstNode<Name>[] = [];
    for (let index = 1; index < this.last && index <= most; index++) leaves.push(this.leaf(index));
    return leaves;
  }
}
