import { flattened } from "../base/collections.js";
import { type Certainty, distinct, doubted, type Origins, WILDCARD } from "./origin.js";

/** A column of a query's output or of a target, with what its value comes from. */
export interface TracedColumn {
  readonly name: string;
  readonly origins: Origins;
}

export function isWildcard({ name }: TracedColumn): boolean {
  return name === WILDCARD;
}

export function withDoubt(origins: Origins, certainty: Certainty): Origins {
  return origins.map((origin) => doubted(origin, certainty));
}

/** What may be any of these columns. */
function anyOf(columns: readonly TracedColumn[], certainty: Certainty): Origins {
  return withDoubt(distinct(flattened(columns.map((column) => column.origins))), certainty);
}

/**
 * Matches columns to names by position, as INSERT and UNION do. A wildcard has an unknown width, so only the positions
 * before the first and after the last are certain; any column in between may fill any name in between.
 */
export function alignByPosition(columns: readonly TracedColumn[], names: readonly string[]): TracedColumn[] {
  const isOpen = (column: number, name: number): boolean => isWildcard(columns[column]) || names[name] === WILDCARD;
  const shorter = Math.min(columns.length, names.length);
  let leading = 0;
  while (leading < shorter && !isOpen(leading, leading)) leading++;
  if (leading === names.length) return names.map((name, index) => ({ name, origins: columns[index].origins }));
  let trailing = 0;
  while (leading + trailing < shorter && !isOpen(columns.length - 1 - trailing, names.length - 1 - trailing))
    trailing++;

  const middle = columns.slice(leading, columns.length - trailing);
  const unplaced = anyOf(middle, middle.length === 1 && columns.length === names.length ? "inferred" : "ambiguous");
  return names.map((name, index) => {
    if (index < leading) return { name, origins: columns[index].origins };
    const fromEnd = names.length - index;
    return { name, origins: fromEnd <= trailing ? columns[columns.length - fromEnd].origins : unplaced };
  });
}

/**
 * For columns that are known by their own names. Repeats, as in `SELECT a.id, b.id`, are numbered. Several wildcards
 * become one, since a name may then belong to any of them.
 */
export function uniquelyNamed(columns: readonly TracedColumn[]): TracedColumn[] {
  const wildcards = columns.filter(isWildcard);
  const counts = new Map<string, number>();
  const named: TracedColumn[] = [];
  for (const column of columns) {
    const { name, origins } = column;
    const earlier = counts.get(name) ?? 0;
    counts.set(name, earlier + 1);
    if (name !== WILDCARD) named.push(earlier === 0 ? column : { name: `${name}_${earlier}`, origins });
    else if (earlier === 0)
      named.push(wildcards.length === 1 ? column : { name, origins: anyOf(wildcards, "ambiguous") });
  }
  return named;
}
