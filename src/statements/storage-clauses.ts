import { type AstNode, childOfType } from "../base/ast.js";
import { isTemplated } from "../base/placeholder.js";
import { didYouMean } from "../base/suggest.js";
import { findAll } from "../base/walk.js";
import { FORMAT_NAMES, formatNamed, hasFlag, ICEBERG, mayHaveFormat, TABLE_FORMATS } from "../catalog/storage.js";
import { needs } from "../engine/features.js";
import { givenSetting } from "../engine/settings.js";
import { NO_PROPERTIES, type Storage, type Table } from "../plan/table.js";
import { nameOf, stringOf } from "../sql/lower/text.js";
import { contentOf, contentOfType } from "../sql/tree/children.js";
import {
  bucketParts,
  delimiters,
  fileFormatClasses,
  propertiesIn,
  serdeClauseIn,
  subjectOf,
} from "../sql/tree/definition.js";
import { requireColumn, requireColumnList } from "./columns.js";
import type { Context } from "./context.js";

/** The pairs of the TOK_TABLEPROPERTIES among a node's children. */
export function readProperties(parent: AstNode | undefined): ReadonlyMap<string, string> {
  const pairs = parent ? propertiesIn(parent) : [];
  if (pairs.length === 0) return NO_PROPERTIES;
  // Of all the keys, Hive takes only these in any letter case.
  const keyOf = (key: AstNode): string =>
    stringOf(key).replace(/^transactional(_properties)?$/i, (name) => name.toLowerCase());
  return new Map(pairs.map(({ key, value }) => [keyOf(key), stringOf(value)]));
}

export function readLocation(parent: AstNode): string | undefined {
  const location = childOfType(parent, "TOK_TABLELOCATION");
  if (location) return stringOf(contentOf(location));
  const options = childOfType(parent, "TOK_OPTIONS");
  return options && [...readProperties(options)].find(([key]) => key.toLowerCase() === "path")?.[1];
}

/** The format that a STORED AS among a node's children names. */
export function readFormat(parent: AstNode, context: Context): string | undefined {
  const classes = childOfType(parent, "TOK_TABLEFILEFORMAT");
  const inputClass = classes && stringOf(fileFormatClasses(classes).input);
  if (inputClass !== undefined) return formatNamed(inputClass) ?? inputClass;
  const identifier = contentOfType(parent, "TOK_FILEFORMAT_GENERIC");
  if (!identifier) return undefined;
  const name = nameOf(identifier);
  const format = formatNamed(name);
  needs(context, "jsonFile", name === "jsonfile" && identifier);
  if (!format && !isTemplated(identifier)) {
    context.refuse("unknownFormat", identifier, `Hive has no file format \`${name}\``, didYouMean(name, FORMAT_NAMES));
  }
  return format ?? name;
}

function readHandler(node: AstNode, context: Context): string {
  const handler = node.type === "Identifier" ? nameOf(node) : stringOf(node);
  if (handler.endsWith(".HiveIcebergStorageHandler")) return ICEBERG;
  if (node.type === "Identifier" && handler !== ICEBERG && !isTemplated(node)) {
    context.refuse("unknownFormat", node, `Hive has no storage handler \`${handler}\``, "name its class in a string");
  }
  return handler;
}

/** The ROW FORMAT, STORED and USING clauses of a CREATE statement, over the storage that LIKE copies. */
export function readStorage(ast: AstNode, context: Context, like?: Storage): Storage {
  const rowFormat = childOfType(ast, "TOK_TABLEROWFORMAT");
  const terminator = rowFormat && delimiters(rowFormat).lines;
  if (terminator && !["\n", "10"].includes(stringOf(terminator)) && !isTemplated(terminator)) {
    context.refuse("lineTerminator", terminator, "lines can only be terminated by '\\n'");
  }
  const serdeClause = serdeClauseIn(ast);
  const serde = serdeClause && subjectOf(serdeClause);
  const storedBy = childOfType(ast, "TOK_STORAGEHANDLER");
  const provider = childOfType(ast, "TOK_PROVIDER")?.children.map(nameOf)[0];
  const format = provider ?? readFormat(storedBy ?? ast, context);
  const handler = storedBy
    ? readHandler(subjectOf(storedBy), context)
    : TABLE_FORMATS.has(provider)
      ? provider
      : undefined;
  return {
    ...like,
    format: format ?? like?.format ?? defaultFormat(ast, context),
    serde: serde ? stringOf(serde) : format || rowFormat ? undefined : like?.serde,
    serdeProperties: serde || rowFormat ? readSerdeProperties(ast, rowFormat) : like?.serdeProperties,
    handler: handler ?? (provider ? undefined : like?.handler),
    ...(provider !== undefined && provider !== "hive" && { isDataSource: true }),
  };
}

function readSerdeProperties(ast: AstNode, rowFormat: AstNode | undefined): ReadonlyMap<string, string> {
  if (!rowFormat) return readProperties(serdeClauseIn(ast));
  const { field, escape, nullText } = delimiters(rowFormat);
  const written = Object.entries({
    "field.delim": field,
    "escape.delim": escape,
    "serialization.null.format": nullText,
  });
  return new Map(written.flatMap(([key, node]) => (node ? [[key, stringOf(node)]] : [])));
}

function defaultFormat(ast: AstNode, { options }: Context): string | undefined {
  const managed = childOfType(ast, "KW_EXTERNAL")
    ? undefined
    : givenSetting(options, "hive.default.fileformat.managed");
  return formatNamed(managed ?? "") ?? formatNamed(givenSetting(options, "hive.default.fileformat") ?? "");
}

/** CLUSTERED BY, from a TOK_ALTERTABLE_BUCKETS. */
export function readBuckets(clause: AstNode, table: Table, context: Context): Storage["buckets"] {
  const { keys, order, count } = bucketParts(clause);
  const names = (list: AstNode): string[] =>
    findAll(list, "Identifier").map((column) => requireColumn(table, column, context)?.name ?? nameOf(column));
  return { count: Number(count.text), columns: names(keys), sortColumns: order ? names(order) : [] };
}

/** The columns of a TOK_TABLESKEWED. */
export function readSkew({ children: [names, values] }: AstNode, table: Table, context: Context): string[] {
  const checks = { unknown: "unknownSkewedColumn", repeated: "duplicateSkewedColumn" } as const;
  const columns = requireColumnList(table, names.children, context, checks);
  const tuples = values.type === "TOK_TABCOLVALUE_PAIR" ? findAll(values, "TOK_TABCOLVALUE") : values.children;
  const misfit = tuples.find(
    (tuple) => (tuple.type === "TOK_TABCOLVALUE" ? tuple.children.length : 1) !== columns.length,
  );
  if (misfit && columns.length === names.children.length) {
    context.refuse("skewedValueCount", misfit, `each skewed value needs ${columns.length} parts, one for each column`);
  }
  return columns;
}

/** Full ACID needs ORC; an insert-only table may have any format. */
export function canBeFullAcid(table: Table): boolean {
  return mayHaveFormat(table, "orc") && !table.storage?.buckets?.sortColumns.length;
}

export function checkTransactional(table: Table, at: AstNode, context: Context): void {
  if (!table.storage || table.storage.handler || !hasFlag(table, "transactional")) return;
  if (table.external) {
    context.refuse("invalidTransactional", at, "an external table cannot be transactional");
  } else if (context.engine.types.transactionsNeedBuckets && !table.storage.buckets) {
    const message = `in ${context.engine.name}, a transactional table needs buckets`;
    context.refuse("invalidTransactional", at, message, "add CLUSTERED BY (...) INTO n BUCKETS");
  } else if (table.properties.get("transactional_properties")?.toLowerCase() !== "insert_only") {
    if (mayHaveFormat(table, "orc")) return;
    const hint = "write STORED AS ORC, or add 'transactional_properties'='insert_only'";
    context.refuse("invalidTransactional", at, `a transactional table cannot be ${table.storage.format}`, hint);
  }
}
