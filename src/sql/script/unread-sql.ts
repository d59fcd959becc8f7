// Client commands behind which SQL is lost, or runs unseen.
import type { Span } from "../../base/ast.js";
import { type Problem, warningAt } from "../../base/diagnostic.js";
import type { ClientCommand } from "../../base/statement.js";

const FIRST_WORD = String.raw`(?:select|with|from|insert|create|drop|alter|use|set|reset|add|list|load|msck|analyze|truncate|merge|update|delete|source|dfs|show|describe|desc|explain|export|import|grant|revoke|cache|refresh|call)(?![\w.=/-])`;
const STATEMENT_AFTER_BREAK = new RegExp(String.raw`(?:[\r\n；]|\*/)[ \t\u3000(]{0,200}(?:${FIRST_WORD}|!\w)`, "i");
const STATEMENT_IN_LINE = /\s(?:insert\s+(?:into|overwrite)|(?:create|drop|alter|truncate)\s+table|select\s)/i;
const QUOTED = /'[^']*'|"[^"]*"|`[^`]*`/g;
/** A variable may hold a statement, or a piece of one, on as many lines as it likes. */
const VALUE_IS_SQL = new RegExp(
  String.raw`^[^=]*=[\s(]*(?:${FIRST_WORD}|(?:case|where|and|or|join|left|union)\s)`,
  "i",
);
const VALUE_IS_QUERY = /^[^=]*=[\s(]*select\s/i;
const CHANGE_ON_LATER_LINE = /[\r\n][ \t]*(?:insert|create|drop|alter)\s/i;
const FREE_TEXT_SETTING = /name|description|comment|query/i;
const GOES_ON = /(?:[,(]|\b(?:union|all|as|in|exists))\s*$/i;
const ONE_WORD_SETTING = /^set +[\w.:]+ *= *[^\s；*]*$/i;
const SETTING_OF_ENGINE = /^(?:hiveconf:)?(?:hive|mapred|mapreduce|tez|spark|yarn|dfs|fs|io|parquet|orc)\./;

/** Whether a variable's value goes on into a statement that is not part of it. */
function valueRunsOn(text: string, next: number): boolean {
  const before = text.slice(0, next);
  if (text.includes("；")) return true;
  if (VALUE_IS_SQL.test(text)) return VALUE_IS_QUERY.test(text) && CHANGE_ON_LATER_LINE.test(text);
  return !GOES_ON.test(before.slice(-20)) && before.split("(").length <= before.split(")").length;
}

/** Whether a command seems to have lost its semicolon. Hive then takes the next statement as part of it, in silence. */
function runsIntoNextStatement(command: ClientCommand, written: string): boolean {
  if (command.name === "template" || ONE_WORD_SETTING.test(written)) return false;
  const text = written.replace(QUOTED, "''");
  const next = text.search(STATEMENT_AFTER_BREAK);
  if (command.name === "shell") return next >= 0;
  if (command.name !== "set") return next >= 0 || STATEMENT_IN_LINE.test(text);
  const isVariable = command.value !== undefined && !SETTING_OF_ENGINE.test(command.key ?? "");
  if (isVariable) return next >= 0 && valueRunsOn(text, next);
  return next >= 0 || (!FREE_TEXT_SETTING.test(command.key ?? "") && STATEMENT_IN_LINE.test(text));
}

/** Beeline's own ways to run SQL, and a second client started from the first. */
const RUNS_SQL =
  /^(?:sql|all|call|dropall)\b|(?:^|[\s/])(?:hive|beeline|spark-sql|impala-shell|pig)\s(?:.*\s)?-[efq]\b/i;
const CHANGES_DELIMITER = /^delimiter\s+\S/i;

/** The warning for a command that hides some SQL from us. `text` has its variables filled in. */
export function unreadSqlIn(command: ClientCommand, text: string, at: Span): Problem | undefined {
  if (runsIntoNextStatement(command, text)) {
    return warningAt(
      at,
      "missing-semicolon",
      "without a semicolon, Hive takes the next statement as part of this command",
    );
  }
  if (command.name !== "shell") return undefined;
  if (RUNS_SQL.test(command.text)) return warningAt(at, "unread-command", "the SQL that this command runs is not read");
  if (!CHANGES_DELIMITER.test(command.text)) return undefined;
  return warningAt(
    at,
    "unread-command",
    "statements are still taken to end at a semicolon, so those after this may be misread",
  );
}
