/** The one empty list, so that hot paths need not make their own. */
export const NONE: readonly never[] = [];

/** Adds a value to the list that a map holds under the key. */
export function append<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** The items that pass the test, and those that do not. */
export function partition<Item>(items: readonly Item[], test: (item: Item) => boolean): [Item[], Item[]] {
  const parts: [Item[], Item[]] = [[], []];
  for (const item of items) parts[test(item) ? 0 : 1].push(item);
  return parts;
}

/** Whether the set had the item already. It has it afterwards. */
export function seenBefore<Item>(seen: Set<Item>, item: Item): boolean {
  return seen.size === seen.add(item).size;
}

const LONGEST_COPIED = 40;

/** `first.concat(second)` leaves compiled code, which costs more than copying a short list does. */
export function concatenated<Item>(first: readonly Item[], second: readonly Item[]): Item[] {
  if (first.length > LONGEST_COPIED) return first.concat(second);
  const both = new Array<Item>(first.length + second.length);
  for (let index = 0; index < first.length; index++) both[index] = first[index];
  for (let index = 0; index < second.length; index++) both[first.length + index] = second[index];
  return both;
}

/** As `lists.flat()`, which is ten times slower. */
export function flattened<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const all: Item[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

/** For a map that is mostly empty, which spares hashing a key that was just put together. */
export function valueIn<Key, Value>(map: ReadonlyMap<Key, Value>, key: Key): Value | undefined {
  return map.size > 0 ? map.get(key) : undefined;
}
