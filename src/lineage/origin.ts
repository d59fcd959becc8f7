import type { Span } from "../base/ast.js";
import { NONE } from "../base/collections.js";
import { mapSame } from "../base/fold.js";
import type { Table } from "../plan/table.js";

/** Files that a statement names by their location. */
export interface Path {
  readonly kind: "path";
  readonly name: string;
  /** The statement says LOCAL: it is on the client's disk. */
  readonly local?: boolean;
  /** The fields that the statement finds or puts there, in order. */
  readonly columns: readonly { readonly name: string }[];
}

export type TableOrPath = Table | Path;

/** The source's value flows into the target. */
export type DirectKind = "identity" | "transformation" | "aggregation";
/** The source decides which rows the target gets, or their order. */
export type IndirectKind = "filter" | "join" | "grouping" | "sort";
export type EdgeKind = DirectKind | IndirectKind;

/**
 * `exact`: both ends are declared. `inferred`: a schema is missing, and the statement suggests one reading.
 * `ambiguous`: a schema is missing, and this is one of several readings.
 */
export type Certainty = "exact" | "inferred" | "ambiguous";

/** The column's value does not arrive: it only picks a branch, or groups or orders the rows of a window. */
export type Role = "conditional" | "window";

/** Stands for the columns of a relation whose schema is unknown. */
export const WILDCARD = "*";

/** A column that something depends on. The span is the SQL that makes the dependency what it is. */
export interface Origin extends Span {
  /** `relation.column` */
  readonly id: string;
  readonly relation: TableOrPath;
  readonly column: string;
  /** The fields of the column that are read, as paths such as `geo.city`. Undefined if all of it is. */
  readonly fields: readonly string[] | undefined;
  readonly kind: EdgeKind;
  readonly certainty: Certainty;
  readonly role: Role | undefined;
  /** @internal Where it lies in a struct or map that the statement built. Empty if it bears on the whole value. */
  readonly place: readonly string[];
  /** @internal What lies there is still the stored value, so a field of that is a field of the column. */
  readonly intact: boolean;
}

/** Holds a column at most once for each place. */
export type Origins = readonly Origin[];

export const NO_ORIGINS: Origins = [];

const UNUSED = -1;
const STRENGTH: Readonly<Record<EdgeKind, number>> = {
  identity: 0,
  transformation: 1,
  aggregation: 2,
  filter: 3,
  join: 3,
  grouping: 3,
  sort: 3,
};
const DOUBT: Readonly<Record<Certainty, number>> = { exact: 0, inferred: 1, ambiguous: 2 };

/** A column as it is stored. It gets its position where it is first used. */
export function storedColumn(relation: TableOrPath, column: string, certainty: Certainty): Origin {
  const id = `${relation.name}.${column}`;
  return {
    id,
    relation,
    column,
    fields: undefined,
    kind: "identity",
    certainty,
    role: undefined,
    place: NONE,
    intact: true,
    start: UNUSED,
    end: UNUSED,
  };
}

function revised(origin: Origin, kind: EdgeKind, certainty: Certainty, at: Span, keepsShape = true): Origin {
  const { id, relation, column, fields, role } = origin;
  const place = keepsShape ? origin.place : NONE;
  const intact = keepsShape && origin.intact;
  return { id, relation, column, fields, kind, certainty, role, place, intact, start: at.start, end: at.end };
}

export function isIndirect(kind: EdgeKind): boolean {
  return kind !== "identity" && kind !== "transformation" && kind !== "aggregation";
}

function isStronger(kind: EdgeKind, origin: Origin): boolean {
  return origin.start === UNUSED || isIndirect(kind) || (kind !== "identity" && STRENGTH[kind] > STRENGTH[origin.kind]);
}

/** The origin after a use that hands the value on whole. A weaker use changes nothing: a copy of a sum is still a sum. */
export function carriedAs(origin: Origin, kind: EdgeKind, at: Span): Origin {
  return isStronger(kind, origin) ? revised(origin, kind, origin.certainty, at) : origin;
}

/** The origin after a use of the given kind. Any use but a copy mixes up the parts of the value. */
export function usedAs(origin: Origin, kind: EdgeKind, at: Span): Origin {
  if (kind === "identity") return carriedAs(origin, kind, at);
  return isStronger(kind, origin) ? revised(origin, kind, origin.certainty, at, false) : blurred(origin);
}

/** The origins of a value that is copied. They are the same list if each already has its position. */
export function copied(origins: Origins, at: Span): Origins {
  if (origins.length === 1) return origins[0].start === UNUSED ? [carriedAs(origins[0], "identity", at)] : origins;
  return mapSame(origins, (origin) => carriedAs(origin, "identity", at));
}

/** The origin as one of the whole value. */
export function blurred(origin: Origin): Origin {
  return origin.intact || origin.place.length > 0
    ? revised(origin, origin.kind, origin.certainty, origin, false)
    : origin;
}

export function inRole(origin: Origin, role: Role): Origin {
  if (origin.role) return origin;
  // A spread would give it another hidden class than all other origins have.
  const { id, relation, column, fields, kind, certainty, place, intact, start, end } = origin;
  return { id, relation, column, fields, kind, certainty, role, place, intact, start, end };
}

export function doubted(origin: Origin, certainty: Certainty): Origin {
  return DOUBT[certainty] > DOUBT[origin.certainty] ? revised(origin, origin.kind, certainty, origin) : origin;
}

/** Narrows the origin of a wildcard to the column of this name. A program or a table function keeps no names. */
export function narrowed(origin: Origin, column: string): Origin {
  if (origin.column !== WILDCARD || origin.kind !== "identity") return origin;
  return storedColumn(origin.relation, column, origin.certainty);
}

/** A column whose value arrives says more than one that only picks the rows. */
function rankOf({ kind }: Origin): number {
  return isIndirect(kind) ? -1 : STRENGTH[kind];
}

function outranks(origin: Origin, other: Origin): boolean {
  return (DOUBT[other.certainty] - DOUBT[origin.certainty] || rankOf(origin) - rankOf(other)) > 0;
}

/** Past this many fields, a column counts as read whole. */
const MOST_FIELDS = 256;

/** The fields that two uses of one column read between them. */
export function fieldsOfBoth({ fields }: Origin, { fields: others }: Origin): Origin["fields"] {
  if (!fields || !others || fields === others) return others && fields;
  const both = [...new Set(fields.concat(others))];
  return both.length > MOST_FIELDS ? undefined : both;
}

function merged(held: Origin, origin: Origin): Origin {
  const kept = outranks(origin, held) ? origin : held;
  const fields = fieldsOfBoth(held, origin);
  const intact = held.intact && origin.intact;
  const role = held.role && origin.role && kept.role;
  const isSame = fields === kept.fields && intact === kept.intact && role === kept.role;
  if (isSame) return kept;
  const { id, relation, column, kind, certainty, place, start, end } = kept;
  return { id, relation, column, fields, kind, certainty, role, place, intact, start, end };
}

/** Up to this many, comparing them is quicker than a map. */
const FEW_ORIGINS = 12;

function isOfWhole({ place }: Origin): boolean {
  return place.length === 0;
}

function distinctAmongFew(origins: Origins): Origins {
  const kept: Origin[] = [];
  for (const origin of origins) {
    let index = 0;
    while (index < kept.length && (kept[index].column !== origin.column || kept[index].id !== origin.id)) index++;
    kept[index] = index < kept.length ? merged(kept[index], origin) : origin;
  }
  return kept.length === origins.length ? origins : kept;
}

/** Of several origins for one column and place, keeps the most certain, and then the strongest. */
export function distinct(origins: readonly Origin[]): Origins {
  if (origins.length < 2) return origins;
  if (origins.length <= FEW_ORIGINS && origins.every(isOfWhole)) return distinctAmongFew(origins);
  const byKey = new Map<string, Origin>();
  for (const origin of origins) {
    const key = origin.place.length === 0 ? origin.id : [origin.id, ...origin.place].join("\n");
    const held = byKey.get(key);
    byKey.set(key, held ? merged(held, origin) : origin);
  }
  return byKey.size === origins.length ? origins : [...byKey.values()];
}

/** The origins of a value whose parts are no longer told apart. Each column is in them once. */
export function asWhole(origins: Origins): Origins {
  if (origins.every(isOfWhole)) return origins;
  return distinct(origins.map((origin) => (origin.place.length > 0 ? blurred(origin) : origin)));
}
