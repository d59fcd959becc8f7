import { valueIn } from "./collections.js";

const NOTHING: ReadonlySet<never> = new Set();

/** A set for each key. A key goes with its last value, so that an index does not grow as values come and go. */
export class SetMap<Key, Value> {
  private readonly sets = new Map<Key, Set<Value>>();

  get(key: Key): ReadonlySet<Value> {
    return valueIn(this.sets, key) ?? NOTHING;
  }

  has(key: Key): boolean {
    return valueIn(this.sets, key) !== undefined;
  }

  keys(): Iterable<Key> {
    return this.sets.keys();
  }

  add(key: Key, value: Value): void {
    const set = this.sets.get(key);
    if (set) set.add(value);
    else this.sets.set(key, new Set<Value>().add(value));
  }

  delete(key: Key, value: Value): void {
    const set = this.sets.get(key);
    if (set?.delete(value) && set.size === 0) this.sets.delete(key);
  }
}
