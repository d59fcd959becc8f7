import { matchEnd } from "../../base/match.js";
import type { ClientCommand } from "../../base/statement.js";

/** The source of a pattern for the words that most often start a statement. */
export const STATEMENT_WORD = String.raw`(?:select|with|from|insert|create|drop|alter|use|set|add|load|msck|analyze|truncate|merge|update|delete|source|dfs)\s`;

const COMMAND =
  /!|(?:set|reset|add|list|delete\s+(?:jar|file|archive)s?|dfs|source|compile|llap|exit|quit|reload(?=\s*(?:;|$)))(?![^\s;])/iy;
const HIVE_SQL_SET = /set\s+(?:role|autocommit)\s+[^=\s]/iy;
const SPARK_SET_KEY = /^(?:-v$|$|(?:`[^`]+`|[^\s=`]+)\s*(?:=|$))/;
const SPARK_SQL_SET = /set\s+(?:(?:role|time\s+zone|var|variable|catalog)\s+[^=\s]|var(?:iable)?\()/iy;
const WORD = /\w*/y;
const BEELINE_RUN = /^!run\s+/i;
const TIME_ZONE = /^time\s+zone\s+/i;
const RESOURCE = /^(jar|file|archive)s?(?:\s+|$)/i;
/** In quotes, or up to a blank that is not inside a template. */
const PATH = /"[^"]*"|'[^']*'|\S[^]*?(?=$|\s(?![^{}]{0,200}\}\}))/g;
const BEELINE_EXIT = /^!(?:quit|q|exit)\s*$/i;

/** Whether the statement that starts at `at` is the client's own. */
export function commandAt(text: string, at: number, isSpark: boolean): boolean {
  return matchEnd(COMMAND, text, at) >= 0 && matchEnd(isSpark ? SPARK_SQL_SET : HIVE_SQL_SET, text, at) < 0;
}

/** `RESET -d` goes back to the engine's defaults, and not to the caller's settings. */
export function resetsToDefaults(text: string): boolean {
  return /\s-d(?!\S)/.test(text);
}

function unquote(text: string, quotes = "'\""): string {
  return text.length > 1 && quotes.includes(text[0]) && text.endsWith(text[0]) ? text.slice(1, -1) : text;
}

function setCommand(rest: string, isSpark: boolean): ClientCommand | string {
  if (TIME_ZONE.test(rest)) {
    return { name: "set", key: "hive.local.time.zone", value: unquote(rest.replace(TIME_ZONE, "")) };
  }
  const part = (text: string): string => unquote(text.trim(), isSpark ? "`" : "");
  if (isSpark && !SPARK_SET_KEY.test(rest))
    return "expected SET, SET key or SET key=value; a key with other characters needs backticks";
  const equals = rest.indexOf("=");
  if (equals >= 0) return { name: "set", key: part(rest.slice(0, equals)), value: part(rest.slice(equals + 1)) };
  return rest === "" || rest === "-v" ? { name: "set" } : { name: "set", key: part(rest) };
}

function resourceCommand(name: "add" | "list" | "delete", rest: string): ClientCommand | string {
  const match = RESOURCE.exec(rest);
  if (!match) return `expected JAR, FILE or ARCHIVE after ${name.toUpperCase()}`;
  const resource = match[1].toLowerCase() as "jar" | "file" | "archive";
  const paths = (rest.slice(match[0].length).match(PATH) ?? []).map((path) => unquote(path));
  return name === "add" && paths.length === 0 ? `expected the path of the ${resource}` : { name, resource, paths };
}

function beelineCommand(text: string): ClientCommand {
  if (BEELINE_RUN.test(text)) return { name: "source", path: unquote(text.replace(BEELINE_RUN, "")) };
  return BEELINE_EXIT.test(text) ? { name: "exit", text: "" } : { name: "shell", text: text.slice(1).trim() };
}

/** The parts of a command whose variables are filled in, or what is wrong with it. */
export function parseCommand(text: string, isSpark: boolean): ClientCommand | string {
  if (text.startsWith("!")) return beelineCommand(text);
  const name = text.slice(0, matchEnd(WORD, text, 0)).toLowerCase();
  const rest = text.slice(name.length).trim();
  switch (name) {
    case "set":
      return setCommand(rest, isSpark);
    case "reset":
      return { name, keys: rest.split(/\s+/).filter((key) => key !== "" && key !== "-d") };
    case "add":
    case "list":
    case "delete":
      return resourceCommand(name, rest);
    case "source":
      return rest === "" ? "expected the path of a script" : { name, path: unquote(rest) };
    case "dfs":
    case "compile":
    case "llap":
    case "reload":
      return { name, text: rest };
    case "exit":
    case "quit":
      return { name: "exit", text: rest };
    default:
      return { name: "template", text };
  }
}
