import { LIMITS } from "../../base/limits.js";
import type * as Unresolved from "../../plan/unresolved.js";
import type { Resolver } from "../resolver.js";

const MOST_KEYS = 64;

/**
 * Spells out a GROUP BY's sets as positions of keys. `keys` has the position of each key that it lists, and
 * `positionOf` finds that of a set's member.
 */
export function listGroupingSets(
  { at, sets }: Unresolved.GroupBy,
  keys: readonly number[],
  positionOf: (member: Unresolved.Expression) => number,
  resolver: Resolver,
): number[][] | undefined {
  if (!sets) return undefined;
  const refuse = (code: string, message: string, hiveCode?: number): (readonly number[])[] => {
    resolver.fail(at, code, message, hiveCode);
    return [keys];
  };
  let listed: (readonly number[])[];
  if (keys.length > MOST_KEYS) {
    listed = refuse("invalid-grouping", `grouping sets take at most ${MOST_KEYS} keys`, 10411);
  } else if (sets === "rollup") {
    listed = [...keys.map((_, dropped) => keys.slice(0, keys.length - dropped)), []];
  } else if (sets === "cube") {
    const tooMany = `a CUBE may have at most ${LIMITS.groupingSets} grouping sets`;
    listed = 2 ** keys.length > LIMITS.groupingSets ? refuse("limit", tooMany) : subsetsOf(keys);
  } else if (keys.length > 0 && !resolver.engine.looseGroupingSets && sets.every((set) => set.length === 0)) {
    listed = refuse("invalid-grouping", "every grouping set is empty", 10211);
  } else {
    listed = sets.map((set) => set.map(positionOf));
  }
  return listed.map((set) => [...new Set(set)]);
}

/** From all the items down to none. */
function subsetsOf<Item>(items: readonly Item[]): Item[][] {
  return items.reduceRight<Item[][]>((tails, item) => [...tails.map((tail) => [item, ...tail]), ...tails], [[]]);
}
