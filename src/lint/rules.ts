import type { Options } from "../base/options.js";
import type { BuiltInRule } from "./rule.js";
import { addColumnsCascade } from "./rules/add-columns-cascade.js";
import { cartesianJoin } from "./rules/cartesian-join.js";
import { datePattern } from "./rules/date-pattern.js";
import { doubledQuote } from "./rules/doubled-quote.js";
import { droppedTable } from "./rules/dropped-table.js";
import { dynamicPartitionOrder } from "./rules/dynamic-partition-order.js";
import { insertColumnOrder } from "./rules/insert-column-order.js";
import { intOverflow } from "./rules/int-overflow.js";
import { lossyComparison } from "./rules/lossy-comparison.js";
import { lossyInsert } from "./rules/lossy-insert.js";
import { missingComma } from "./rules/missing-comma.js";
import { missingPartitionFilter } from "./rules/missing-partition-filter.js";
import { nonIdempotentInsert } from "./rules/non-idempotent-insert.js";
import { nondeterministicOrder } from "./rules/nondeterministic-order.js";
import { nondeterministicPartitionFilter } from "./rules/nondeterministic-partition-filter.js";
import { notInNullable } from "./rules/not-in-nullable.js";
import { nullComparison } from "./rules/null-comparison.js";
import { orderWithoutLimit } from "./rules/order-without-limit.js";
import { outerJoinFilter } from "./rules/outer-join-filter.js";
import { overwrittenTwice } from "./rules/overwritten-twice.js";
import { regexEscape } from "./rules/regex-escape.js";
import { reservedWord } from "./rules/reserved-word.js";
import { selectStarInsert } from "./rules/select-star-insert.js";
import { undefinedVariable } from "./rules/undefined-variable.js";
import { unquotedDate } from "./rules/unquoted-date.js";
import { unreadColumn } from "./rules/unread-column.js";
import { unusedCte } from "./rules/unused-cte.js";

/** In the order of docs/rules.md. */
export const BUILT_IN_RULES: readonly BuiltInRule[] = [
  insertColumnOrder,
  dynamicPartitionOrder,
  missingPartitionFilter,
  nondeterministicPartitionFilter,
  lossyComparison,
  lossyInsert,
  outerJoinFilter,
  notInNullable,
  nullComparison,
  cartesianJoin,
  missingComma,
  datePattern,
  unquotedDate,
  intOverflow,
  doubledQuote,
  regexEscape,
  nondeterministicOrder,
  addColumnsCascade,
  droppedTable,
  overwrittenTwice,
  undefinedVariable,
  reservedWord,
  unusedCte,
  nonIdempotentInsert,
  orderWithoutLimit,
  selectStarInsert,
  unreadColumn,
];

/** A variable, a doubled quote, a SerDe's pattern or a constraint's expression. */
const MORE_THAN_COLUMNS = /[${]|''|""|\b(?:regex|check|default)\b/i;

/** Whether one of these rules may find something in the tree of a CREATE TABLE that has no query. */
export function readsTreeOfCreate(text: string, { hiveVersion = 4 }: Options): boolean {
  // `reserved-word` reads every name of an older Hive's script.
  return hiveVersion < 4 || MORE_THAN_COLUMNS.test(text);
}
