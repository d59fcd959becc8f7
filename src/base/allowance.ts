function* chained<Item>(first: readonly Item[], rest: Iterable<Item>): Generator<Item> {
  yield* first;
  yield* rest;
}

/** How much several lazy sequences, between them, may work out before it is asked for. */
export class Allowance {
  constructor(private left: number) {}

  /** Takes items now, for as long as it lasts. Gives those and then the rest: as an array, if there is no rest. */
  takeAhead<Item>(items: IterableIterator<Item>, weigh: (item: Item) => number): Iterable<Item> {
    const taken: Item[] = [];
    while (this.left > 0) {
      const next = items.next();
      if (next.done) return taken;
      taken.push(next.value);
      this.left -= weigh(next.value);
    }
    return chained(taken, items);
  }
}
