import { type AstNode, NO_CHILDREN, type Span } from "../base/ast.js";
import { arrays, reserve } from "./arrays.js";
import { noted } from "./masked-nodes.js";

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
  /** By index: the text of the tokens that `text` does not spell. */
  private readonly spellings: (string | undefined)[] = [];
  private readonly spelled: number[] = [];
  /** Has bit `index % 32` for each of them, which spares most tokens the lookup. */
  private spelledBits = 0;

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

  /** Starts on another text. */
  reset(text: string): void {
    this.text = text;
    while (this.spelled.length > 0) this.spellings[this.spelled.pop()!] = undefined;
    this.spelledBits = 0;
  }

  spell(index: number, text: string): void {
    this.spellings[index] = text;
    this.spelled.push(index);
    this.spelledBits |= 1 << index;
  }

  spanOf(index: number): Span {
    return { start: arrays.starts[index], end: arrays.ends[index] };
  }

  /** Moves the tokens from `index` on that lie between `from` and `to`. Returns the index of the next. */
  shift(index: number, from: number, to: number, by: number): number {
    const { starts, ends } = arrays;
    if (starts[index] < from) return index;
    for (const { last } = this; index < last && ends[index] <= to; index++) {
      starts[index] += by;
      ends[index] += by;
    }
    return index;
  }

  /** For tokens that have all been given positions in another text. */
  movedTo(text: string): void {
    const end = arrays.ends[this.last - 1];
    arrays.ends[0] = arrays.starts[1];
    this.set(this.last, END, end, end);
    this.text = text;
  }

  /** A token as a leaf, ready to be put in a tree. */
  leaf(index: number): AstNode<Name> {
    const start = arrays.starts[index];
    const end = arrays.ends[index];
    const spelling = this.spelledBits & (1 << index) ? this.spellings[index] : undefined;
    const leaf = {
      type: this.names[arrays.types[index]],
      text: spelling ?? this.text.slice(start, end),
      children: NO_CHILDREN,
      start,
      end,
    };
    return spelling === undefined ? leaf : noted(leaf);
  }

  /** Every token but END, or the first so many. */
  leaves(most = Infinity): AstNode<Name>[] {
    const leaves: AstNode<Name>[] = [];
    for (let index = 1; index < this.last && index <= most; index++) leaves.push(this.leaf(index));
    return leaves;
  }
}
