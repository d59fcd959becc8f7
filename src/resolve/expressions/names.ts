import type { Span } from "../../base/ast.js";
import { concatenated, NONE } from "../../base/collections.js";
import { didYouMean } from "../../base/suggest.js";
import { column, placeholderValue, unknownValue } from "../../plan/build.js";
import type { Attribute, Expression } from "../../plan/expression.js";
import { someExpression } from "../../plan/expression-tree.js";
import type { Name } from "../../plan/unresolved.js";
import { qualifiedNamesIn } from "../../plan/unresolved-tree.js";
import { type DataType, formatType, UNKNOWN } from "../../types/data-type.js";
import { needsNewPlanner } from "../older/first-planner.js";
import type { Resolver } from "../resolver.js";
import { AMBIGUOUS, type ColumnSource } from "../scope.js";
import type { Site } from "../site.js";
import { observerOf, watcherOf } from "../watcher.js";
import { qualifiedVariable, sessionValue } from "./session-names.js";

/**
 * A qualified name binds to its table. A bare one binds to a known column, else to the open sources; only then does
 * the search move out to the enclosing query.
 */
export function bindName(name: Name, site: Site): Expression {
  watcherOf(site.resolver)?.name(name, site);
  const value = lookUp(name, site);
  observerOf(site.resolver)?.name(name, value, site);
  return value;
}

function lookUp(name: Name, site: Site): Expression {
  const { parts, at } = name;
  const parameter = site.parameters?.(parts[0]);
  if (parameter) return withFields(parameter, name, 1, site.resolver);
  if (parts.length > 1) {
    for (let level: Site | undefined = site; level; level = level.outer) {
      const found = bindQualified(name, level);
      if (found) return level === site ? found : correlated(found, name, level, site);
    }
    const variable = qualifiedVariable(name, site.resolver);
    if (variable) return withFields(variable[0], name, variable[1], site.resolver);
  }
  for (let level: Site | undefined = site; level; level = level.outer) {
    const found = bindBare(parts[0], at, level);
    if (level !== site && found?.kind === "column" && site.resolver.engine.hiveVersion && level.clause === "WHERE")
      needsNewPlanner(site.resolver, "bareOuterName", at);
    if (found) return withFields(level === site ? found : correlated(found, name, level, site), name, 1, site.resolver);
  }
  const value = sessionValue(parts[0], at, site.resolver, false);
  return value ? withFields(value, name, 1, site.resolver) : unknownName(name, site);
}

function columnOf(source: ColumnSource, name: string, { engine }: Resolver): ReturnType<ColumnSource["find"]> {
  return engine.caseSensitive ? source.findAsSpelled(name) : source.find(name);
}

/** The sources that a name's first parts mean, and how many parts those are: `t`, `db.t` or `catalog.db.t`. */
function qualifyingSources(parts: readonly string[], { sources, resolver }: Site): [readonly ColumnSource[], number] {
  const named = sources.filter(({ alias }) => alias === parts[0]);
  if (named.length > 0 || !resolver.engine.longQualifiers || sources.some((source) => source.find(parts[0])))
    return [named, 1];
  for (let used = 2; used < Math.min(parts.length, 4); used++) {
    const namesakes = sources.filter(({ alias }) => alias === parts[used - 1]);
    const tables = namesakes.filter(({ table }) =>
      `.${table?.name}`.endsWith(`.${parts[used - 2]}.${parts[used - 1]}`),
    );
    if (namesakes.length > 0) return [tables.length > 0 ? tables : namesakes, used];
  }
  return [NONE, 1];
}

/** Nearly always one source has the alias, and that source has the column. */
function plainlyQualified({ parts }: Name, { sources, resolver }: Site): Attribute | undefined {
  let owner: ColumnSource | undefined;
  for (const source of sources) {
    if (source.alias !== parts[0]) continue;
    if (owner) return undefined;
    owner = source;
  }
  const found = owner && columnOf(owner, parts[1], resolver);
  return found === AMBIGUOUS ? undefined : found;
}

function bindQualified(name: Name, site: Site): Expression | undefined {
  const { parts, at } = name;
  const { sources, resolver } = site;
  const plain = plainlyQualified(name, site);
  if (plain) return withFields(column(plain, at), name, 2, resolver);
  const [owners, used] = qualifyingSources(parts, site);
  if (owners.length === 0) return undefined;

  const { alias } = owners[0];
  const columnName = parts[used];
  let known: Attribute | undefined;
  for (const owner of owners) {
    const found = columnOf(owner, columnName, resolver);
    // Two tables of one alias are an error of their own where the engine refuses them.
    if (found === AMBIGUOUS || (found && known && resolver.engine.repeatedAliases)) {
      return resolver.fail(at, "ambiguous-column", `\`${alias}\` has two columns named \`${columnName}\``, 10007);
    }
    known ??= found;
  }
  if (known) return withFields(column(known, at), name, used + 1, resolver);
  if (resolver.isTemplated(columnName)) return placeholderValue(at, parts.join("."));
  const candidates = owners.length === 1 ? owners[0].wildcards : owners.flatMap(({ wildcards }) => wildcards);
  if (candidates.length > 0)
    return withFields(openColumn(columnName, candidates, at, resolver), name, used + 1, resolver);
  if (owners.some((owner) => owner.hasPlaceholder)) return unknownValue(at, parts.join("."));
  if (sources.some((other) => other.find(parts[0]))) return undefined;
  // A table of the same alias in the query around this one may have it.
  if (resolver.engine.repeatedAliases && site.outer?.sources.some((other) => other.alias === alias)) return undefined;
  const hint = resolver.suggest(columnName, () => namesOf(owners));
  return resolver.fail(at, "unknown-column", `\`${alias}\` has no column \`${columnName}\``, 10002, hint);
}

export function bindBare(name: string, at: Span, site: Site): Expression | undefined {
  const { sources, aliases, resolver } = site;
  const hiding = aliases?.first ? aliases.get(name) : undefined;
  if (hiding) return hiding;
  const merges = resolver.engine.usingMergesColumns || site.clause === "USING";
  let known: Attribute | undefined;
  for (const source of sources) {
    const found = merges && source.merged?.has(name) ? undefined : columnOf(source, name, resolver);
    if (found === undefined) continue;
    if (found === AMBIGUOUS || known) return aliases?.get(name) ?? ambiguous(name, at, site);
    known = found;
  }
  return known ? column(known, at) : bindUndeclared(name, at, site);
}

/** A name that is no known column of a source. */
function bindUndeclared(name: string, at: Span, site: Site): Expression | undefined {
  const { sources, aliases } = site;
  const other = aliases?.get(name) ?? (name === "grouping__id" ? site.calls?.groupingId(at) : undefined);
  // In `trim(a) AS a`, the item itself shows that an open table has such a column.
  const namesItself = other && someExpression(other, (node) => node.kind === "openColumn" && node.name === name);
  if (other && !namesItself && !isOpenColumn(name, site)) return aliases?.use?.(name, other, at, site) ?? other;
  if (site.resolver.isTemplated(name)) return placeholderValue(at, name);
  let candidates: readonly Attribute[] = NONE;
  for (const { wildcards, merged } of sources) {
    if (wildcards.length > 0 && !merged?.has(name) && !merged?.has("*"))
      candidates = candidates.length > 0 ? concatenated(candidates, wildcards) : wildcards;
  }
  if (candidates.length > 0)
    return sessionValue(name, at, site.resolver, true) ?? openColumn(name, candidates, at, site.resolver);
  return aliases?.hasPlaceholder?.() || sources.some((source) => source.hasPlaceholder)
    ? unknownValue(at, name)
    : undefined;
}

/** In Spark a column hides an alias of its name. Another use in the block may show that an open table has that column. */
function isOpenColumn(name: string, { sources, resolver, items = NONE, clause, calls, aliases }: Site): boolean {
  const open = resolver.engine.lateralColumnAliases ? sources.filter(({ wildcards }) => wildcards.length > 0) : NONE;
  if (open.length === 0 || (clause !== "SELECT" && clause !== "GROUP BY")) return false;
  // A window cannot use an alias, and a key cannot be an aggregate.
  if (calls?.insideWindow || aliases?.holdsCalls?.(name)) return true;
  return open.some(
    ({ alias, wildcards }) =>
      wildcards.some(({ id }) => resolver.namedOpenColumns.has(`${id} ${name}`)) ||
      qualifiedNamesIn(items).has(`${alias}.${name}`),
  );
}

function openColumn(written: string, candidates: readonly Attribute[], at: Span, resolver: Resolver): Expression {
  const name = resolver.engine.caseSensitive ? written.toLowerCase() : written;
  if (resolver.engine.lateralColumnAliases)
    for (const { id } of candidates) resolver.namedOpenColumns.add(`${id} ${name}`);
  return { kind: "openColumn", type: UNKNOWN, at, name, candidates };
}

function namesOf(sources: readonly ColumnSource[]): string[] {
  return sources.flatMap(({ columns }) => columns.map(({ name }) => name));
}

function ambiguous(name: string, at: Span, site: Site): Expression {
  const { sources, resolver } = site;
  const key = site.calls?.keyNamed(name);
  if (key) return bindName({ ...key, at }, site);
  const owners = sources.filter((source) => source.find(name));
  if (owners.length === 1) return resolver.fail(at, "ambiguous-column", `two columns are named \`${name}\``, 10007);
  const choices = owners.flatMap(({ alias }) => (alias === undefined ? [] : [`\`${alias}.${name}\``])).slice(0, 4);
  const hint = choices.length > 0 ? `write ${choices.join(" or ")}` : undefined;
  return resolver.fail(at, "ambiguous-column", `column \`${name}\` is in more than one table`, undefined, hint);
}

function correlated(found: Expression, name: Name, owner: Site, site: Site): Expression {
  const { engine } = site.resolver;
  if (engine.correlatedClauses.includes(site.clause) && owner === site.outer) return found;
  if (found.kind === "opaque" || site.sources.some(({ wildcards }) => wildcards.length > 0)) return found;
  const hint = `${engine.name} sees only the query directly around a subquery${engine.restrictedSubqueries ? ", and only in the subquery's WHERE and HAVING" : ""}`;
  const message = `\`${name.parts.join(".")}\` belongs to an outer query that cannot be seen from here`;
  return site.resolver.fail(name.at, "unknown-column", message, 10004, hint);
}

function unknownName({ parts, at }: Name, site: Site): Expression {
  const { sources, resolver } = site;
  const [name] = parts;
  const aliases = sources.flatMap(({ alias }) => alias ?? []);
  if (parts.length > 1) {
    if (aliases.some((alias) => resolver.isTemplated(alias))) return unknownValue(at, parts.join("."));
    const hint = didYouMean(name, aliases);
    return resolver.fail(at, "unknown-table-alias", `no table or column here is named \`${name}\``, 10004, hint);
  }
  if (aliases.includes(name)) return resolver.fail(at, "unknown-column", `\`${name}\` is a table, not a column`, 10002);
  return resolver.fail(at, "unknown-column", `there is no column \`${name}\``, 10004, columnHint(name, at, site));
}

function columnHint(name: string, at: Span, { sources, resolver, clause, items }: Site): string | undefined {
  if (!resolver.givesHints) return undefined;
  if (items?.some(({ aliases, value }) => aliases.includes(name) && value.at.end <= at.start)) {
    return `a select alias cannot be used in ${clause}; repeat its expression, or use a subquery`;
  }
  if (!resolver.engine.hiveVirtualColumns && name.includes("__"))
    return "Hive's virtual columns are not in Spark; see `_metadata` and input_file_name()";
  if (/\.[*+]/.test(name) && !resolver.engine.regexColumns)
    return "a name is a regular expression only after SET spark.sql.parser.quotedRegexColumnNames=true";
  if (/\.[*+]/.test(name)) {
    return "a name is a regular expression only after SET hive.support.quoted.identifiers=none";
  }
  return resolver.suggest(name, () => namesOf(sources));
}

function withFields(operand: Expression, { parts, at }: Name, from: number, resolver: Resolver): Expression {
  for (let index = from; index < parts.length; index++) operand = bindField(operand, parts[index], at, resolver);
  return operand;
}

export function bindField(operand: Expression, name: string, at: Span, resolver: Resolver): Expression {
  watcherOf(resolver)?.field(operand, name);
  const inArray = operand.type.kind === "array";
  const struct = operand.type.kind === "array" ? operand.type.element : operand.type;
  let type: DataType = UNKNOWN;
  if (struct.kind === "struct") {
    const field = struct.fields.find((field) => field.name.toLowerCase() === name.toLowerCase());
    const names = struct.fields.map((field) => field.name);
    if (field) type = inArray ? { kind: "array", element: field.type } : field.type;
    else if (!resolver.isTemplated(name) && !struct.fields.some(({ templated }) => templated)) {
      resolver.fail(at, "unknown-field", `the struct has no field \`${name}\``, undefined, didYouMean(name, names));
    }
  } else if (struct.kind === "map" && resolver.engine.mapKeysAsFields) {
    type = struct.value;
  } else if (struct.kind !== "unknown") {
    resolver.fail(at, "unknown-field", `\`.${name}\` needs a struct, not ${formatType(operand.type)}`, 10042);
  }
  return { kind: "field", type, at, operand, name };
}
