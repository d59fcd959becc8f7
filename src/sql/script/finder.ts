/**
 * Finds the next of several strings, at positions that never go back. `indexOf` is several times faster than a pattern or
 * a loop, and most of the strings are rare, so each one's next position is kept until it has been passed.
 */
export class Finder {
  private readonly positions: number[];
  /** The least position but that of the first string, which should be the commonest. */
  private firstOfRest = -1;

  constructor(
    private readonly text: string,
    private readonly sought: readonly string[],
  ) {
    this.positions = sought.map(() => -1);
  }

  /** The first position at or after `from`, or the text's length. */
  next(from: number): number {
    if (this.firstOfRest < from) {
      let first = this.text.length;
      for (let index = 1; index < this.positions.length; index++) first = Math.min(first, this.positionOf(index, from));
      this.firstOfRest = first;
    }
    return Math.min(this.positionOf(0, from), this.firstOfRest);
  }

  /** The next position of the first string, if `next` is known to give that one; else -1. */
  nextOfFirst(from: number): number {
    const position = this.positionOf(0, from);
    return position < this.firstOfRest ? position : -1;
  }

  private positionOf(index: number, from: number): number {
    const { text, positions } = this;
    if (positions[index] < from) {
      const found = text.indexOf(this.sought[index], from);
      positions[index] = found < 0 ? text.length : found;
    }
    return positions[index];
  }
}
