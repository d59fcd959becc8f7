import type { AstNode } from "../../base/ast.js";
import { isTemplated } from "../../base/placeholder.js";
import { literal, opaque, placeholderValue } from "../../plan/build.js";
import type { Literal, Opaque } from "../../plan/expression.js";
import * as types from "../../types/data-type.js";
import { BIGINT, type DataType, DOUBLE, INT, STRING, UNKNOWN } from "../../types/data-type.js";
import { decimalType, decimalTypeOfText, MAX_PRECISION } from "../../types/decimal-type.js";
import type { Lowering } from "./lowering.js";
import { isTemplatedString, sparkStringOf, unescapeString } from "./text.js";

export type Constant = Literal | Opaque;

function constant(text: string, type: DataType, at: AstNode): Constant {
  return isTemplatedString(at) ? opaque(text, type, at) : literal(text, type, at);
}

/** The constant that a node stands for; undefined if it is none. */
export function lowerConstant(node: AstNode, lowering: Lowering): Constant | undefined {
  switch (node.type) {
    case "Identifier":
      return unboundValue(node, lowering);
    case "StringLiteral":
      return node.text.startsWith("'") || /^r?['"]/i.test(node.text)
        ? constant(textOf(node, lowering), STRING, node)
        : unboundValue(node, lowering);
    case "TOK_STRINGLITERALSEQUENCE":
      return constant(node.children.map((piece) => textOf(piece, lowering)).join(""), STRING, node);
    case "BinaryLiteral":
      return opaque(node.text, types.BINARY, node);
    case "Number":
    case "NumberLiteral":
    case "IntegralLiteral":
      return lowerNumber(node, lowering);
    case "KW_TRUE":
    case "KW_FALSE":
      return literal(String(node.type === "KW_TRUE"), types.BOOLEAN, node);
    case "TOK_NULL":
      return literal(null, types.VOID, node);
    case "TOK_DATELITERAL":
      return lowerTime(node, types.DATE, lowering);
    case "TOK_TIMESTAMPLITERAL":
      return lowerTime(node, types.TIMESTAMP, lowering);
    case "TOK_TIMESTAMPLOCALTZLITERAL":
      return lowerTime(node, types.TIMESTAMP_LOCAL_TZ, lowering);
    case "TOK_CHARSETLITERAL":
      return lowerCharsetLiteral(node);
    case "TOK_PARAMETER":
      return opaque(`?${node.text}`, UNKNOWN, node);
    default:
      return undefined;
  }
}

/** A placeholder that the parser took for a whole value. */
function unboundValue(node: AstNode, lowering: Lowering): Opaque {
  if (!isTemplated(node)) return opaque(node.text, UNKNOWN, node);
  // As a select item, it names its column.
  lowering.names.templated.add(node.text);
  return placeholderValue(node, node.text);
}

function textOf(node: AstNode, lowering: Lowering): string {
  return lowering.engine.rawStrings ? sparkStringOf(node) : unescapeString(node);
}

const INTEGER_SUFFIXES: Readonly<Record<string, readonly [DataType, bigint]>> = {
  Y: [types.TINYINT, 2n ** 7n],
  S: [types.SMALLINT, 2n ** 15n],
  L: [BIGINT, 2n ** 63n],
};

/** At most nine digits, with no zero in front. */
function isPlainInt(text: string): boolean {
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) < 0x30 || text.charCodeAt(at) > 0x39) return false;
  return text.length === 1 || (text.length < 10 && text[0] !== "0");
}

function lowerNumber(node: AstNode, lowering: Lowering): Constant {
  if (isPlainInt(node.text)) return literal(node.text, INT, node);
  const match = /^(\d*\.?\d*)(E[+-]?\d+)?(BD|[YSLDF])?$/.exec(node.text.toUpperCase());
  if (!match) return unboundValue(node, lowering);
  const [, digits, exponent = "", suffix] = match;
  const invalid = (): Opaque => lowering.fail(node, "invalid-literal", `${node.text} does not fit its type`, 10029);
  if (suffix === "D" || suffix === "F" || (exponent && !suffix)) {
    return literal(digits + exponent, suffix === "F" ? types.FLOAT : DOUBLE, node);
  }
  if (suffix !== "BD" && !digits.includes(".") && digits.length < 100) {
    const value = BigInt(digits);
    const [type, limit] = INTEGER_SUFFIXES[suffix ?? "L"];
    if (value < limit) return literal(String(value), !suffix && value < 2n ** 31n ? INT : type, node);
    if (suffix) return invalid();
  }
  if (!suffix && lowering.engine.types.fractionsAreDoubles) return literal(digits, DOUBLE, node);
  const text = exponent ? movePoint(digits, Number(exponent.slice(1))) : digits;
  // Only the count of digits matters, so a last zero is kept by making it a one.
  const type = decimalTypeOfText(lowering.engine.keepsTrailingZeros ? text.replace(/(?<=\.\d*)0$/, "1") : text);
  const { keepsTrailingZeros } = lowering.engine;
  // Hive rounds away the digits past the 38th, and makes NULL of a number that is too large.
  if (
    type &&
    !keepsTrailingZeros &&
    !/[1-9]/.test(text.slice(0, text.indexOf(".") + 1 + MAX_PRECISION)) &&
    text.includes(".")
  ) {
    return literal("0", decimalType(1, 0), node);
  }
  if (type) return literal(text, type, node);
  if (suffix && !keepsTrailingZeros) return literal(null, decimalType(1, 0), node);
  return suffix ? invalid() : literal(digits, DOUBLE, node);
}

/** `digits` times a power of ten, written without an exponent. Far past any DECIMAL, the power is capped. */
function movePoint(digits: string, power: number): string {
  const [whole, fraction = ""] = digits.split(".");
  const places = Math.min(Math.abs(power), 1000);
  const padded = power < 0 ? "0".repeat(places) + whole + fraction : whole + fraction.padEnd(places, "0");
  const point = power < 0 ? whole.length : whole.length + places;
  return `${padded.slice(0, point)}.${padded.slice(point)}`;
}

function isPointInTime(text: string): boolean {
  const match = /^\s*([+-]?\d+)-(\d\d?)-(\d\d?)(?:$|[\sT]\s*(\d*))/.exec(text);
  if (!match) return false;
  const [year, month, day, hour] = match.slice(1).map((part) => Number(part ?? 0));
  // The calendar repeats every 400 years.
  return new Date(Date.UTC(2000 + (year % 400), month - 1, day)).getUTCMonth() === month - 1 && hour <= 24;
}

const DAY_OF_SOME_MONTH = /^\d{4}-(?:0[1-9]|1[0-2])-(?:29|30|31)(?:$| )/;

function lowerTime(node: AstNode, type: DataType, lowering: Lowering): Constant {
  const value = constant(unescapeString(node), type, node);
  const lacksTime = type.kind === "timestamp" && !(value.text ?? "").includes(":");
  if (value.kind === "opaque" || (isPointInTime(value.text ?? "") && !lacksTime)) return value;
  if (lowering.engine.looseTimeLiterals) return value;
  // Before Hive 4, 30 February is a day in March.
  const rollsOver = lowering.engine.values.dateReading !== "strict" && DAY_OF_SOME_MONTH.test(value.text ?? "");
  if (rollsOver && !lacksTime) return value;
  const form = type.kind === "date" ? "yyyy-MM-dd" : "yyyy-MM-dd HH:mm:ss";
  const message = `${node.text} is not a ${type.kind.toUpperCase()}`;
  return lowering.fail(node, "invalid-literal", message, undefined, `write ${form}`);
}

/** `_UTF-8 0xE4B8AD`, or a string after the name of a character set. */
function lowerCharsetLiteral(node: AstNode): Constant {
  const [charset, value] = node.children;
  const { text } = value;
  if (!/^0x/i.test(text)) return constant(unescapeString(value), STRING, node);
  const bytes = Uint8Array.from(text.slice(2).match(/../g) ?? [], (pair) => parseInt(pair, 16));
  try {
    return literal(new TextDecoder(charset.text.slice(1)).decode(bytes), STRING, node);
  } catch {
    // Java knows character sets that JavaScript does not.
    return opaque(text, STRING, node);
  }
}
