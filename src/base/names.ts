// A name is looked up many times, and each lookup is quicker with one string for all its mentions.

export const MOST_KNOWN_NAMES = 50_000;
export const LONGEST_KNOWN_NAME = 200;

/** A property's key is V8's one copy of a string: it is compared by address, and keeps no script alive. */
export function interned(text: string): string {
  const holder: Record<string, true> = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0];
}

/** By a table's bare name: the database that it was last named with, and both together. */
const lastDotted = new Map<string, { readonly database: string; readonly name: string }>();

/** `database.table` */
export function dotted(database: string, table: string): string {
  const last = lastDotted.get(table);
  if (last?.database === database) return last.name;
  const name = `${database}.${table}`;
  if (name.length > LONGEST_KNOWN_NAME) return name;
  if (lastDotted.size >= MOST_KNOWN_NAMES) lastDotted.clear();
  lastDotted.set(table, { database, name });
  return name;
}
