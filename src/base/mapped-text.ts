import type { AstNode, Span } from "./ast.js";

export type Writable<Node> = { -readonly [Key in keyof Node]: Node[Key] };

/** A range of the new text, from `from` to `to`, and the range of the original behind it. */
interface Piece extends Span {
  readonly text: string;
  readonly from: number;
  readonly to: number;
  /** For copied text: what to add to a position in it. */
  readonly shift: number | undefined;
}

/** Text put together from ranges of an original and from inserted text, which can say where each position came from. */
export class MappedText {
  readonly pieces: Piece[] = [];
  /** Neighbouring nodes mostly lie in one piece, so the last one found is tried first. */
  private recent: Piece = { text: "", from: 0, to: 0, start: 0, end: 0, shift: undefined };

  /** That of `text`. */
  length = 0;
  private joined: string | undefined = undefined;

  constructor(readonly original: string) {}

  /** Made when it is first read, as a parse in place needs only the pieces. */
  get text(): string {
    if (this.joined === undefined) {
      this.joined = "";
      for (const { text } of this.pieces) this.joined += text;
    }
    return this.joined;
  }

  /** Appends a range of the original. */
  copy(start: number, end: number): void {
    this.append(this.original.slice(start, end), start, end, true);
  }

  /** Appends text that stands for a range of the original. Any position inside it maps to that whole range. */
  insert(text: string, origin: Span): void {
    this.append(text, origin.start, origin.end, false);
  }

  /** A range of `text`. One that is a whole piece spares V8 from joining them all. */
  slice({ start, end }: Span): string {
    const { text, from, to } = this.pieceAt(start);
    return from === start && to === end ? text : this.text.slice(start, end);
  }

  /** The range of the original that a range of `text` came from. */
  toOriginal(span: Span): Span {
    const start = this.startOf(span);
    return { start, end: this.endOf(span, start) };
  }

  /**
   * Gives a tree that was just parsed from `text` the original's positions, in place: a copy would cost a third of the
   * parse. `restore` gets each node that may hold some inserted text.
   */
  moveToOriginal<Type extends string>(root: AstNode<Type>, restore?: (node: Writable<AstNode<Type>>) => void): void {
    // One node may stand in two places of a tree, so until the end a moved node's start is kept complemented.
    const moved: Writable<AstNode<Type>>[] = [];
    const pending: (readonly Writable<AstNode<Type>>[])[] = [[root]];
    let { from, to, shift } = this.recent;
    for (let nodes = pending.pop(); nodes; nodes = pending.pop()) {
      for (let index = 0; index < nodes.length; index++) {
        const node = nodes[index];
        const { start, end, children } = node;
        if (start < 0) continue;
        if (shift !== undefined && from <= start && start < end && end <= to) {
          node.start = ~(start + shift);
          node.end = end + shift;
        } else {
          const originalStart = this.startOf(node);
          node.end = this.endOf(node, originalStart);
          node.start = ~originalStart;
          ({ from, to, shift } = this.recent);
          if (node.text !== node.type) restore?.(node);
        }
        moved.push(node);
        if (children.length > 0) pending.push(children);
      }
    }
    for (const node of moved) node.start = ~node.start;
  }

  private append(text: string, start: number, end: number, copied: boolean): void {
    if (text.length === 0) return;
    const from = this.length;
    this.recent = { text, from, to: from + text.length, start, end, shift: copied ? start - from : undefined };
    this.pieces.push(this.recent);
    this.length += text.length;
    this.joined = undefined;
  }

  private startOf({ start }: Span): number {
    const piece = this.pieceAt(start);
    if (start >= piece.to) return piece.end;
    return piece.shift === undefined ? piece.start : start + piece.shift;
  }

  private endOf({ start, end }: Span, originalStart: number): number {
    if (end <= start) return originalStart;
    const piece = this.pieceAt(end - 1);
    return Math.max(piece.shift !== undefined && end < piece.to ? end + piece.shift : piece.end, originalStart);
  }

  /** The piece that holds a character of `text`, or the last one for an offset past the end. */
  private pieceAt(offset: number): Piece {
    const { pieces, recent } = this;
    if ((recent.from <= offset && offset < recent.to) || pieces.length === 0) return recent;
    let low = 0;
    for (let high = pieces.length - 1; low < high;) {
      const middle = (low + high + 1) >>> 1;
      if (pieces[middle].from <= offset) low = middle;
      else high = middle - 1;
    }
    this.recent = pieces[low];
    return this.recent;
  }
}
