import { HIVE } from "../../engine/hive.js";
import type { TypeRules } from "../../engine/types.js";
import { widerInGroup } from "../../types/coercion/hive-rules.js";
import { type DataType, DOUBLE, formatType, INT, UNKNOWN } from "../../types/data-type.js";
import {
  type ArithmeticOperator,
  asDecimal,
  decimalResult,
  type DecimalType,
  decimalTypeOfText,
  untrimmedResult,
  widerDecimal,
} from "../../types/decimal-type.js";
import { isIntegral, isNumeric, isText, sameType } from "../../types/groups.js";
import { parseType } from "../../types/parse-type.js";
import { CODES, type Definitions, type Derivation, type Mismatch, overloaded, scalar } from "../definition.js";
import type { Argument, ResolvedCall } from "../signature.js";

/** What arithmetic on dates, timestamps and intervals gives, keyed as `left operator right`. */
const TIME_ARITHMETIC: Readonly<Record<string, string>> = {
  "date + int": "date",
  "date - int": "date",
  "date + interval_year_month": "date",
  "date - interval_year_month": "date",
  "interval_year_month + date": "date",
  "date + interval_day_time": "timestamp",
  "date - interval_day_time": "timestamp",
  "interval_day_time + date": "timestamp",
  "timestamp + interval_year_month": "timestamp",
  "timestamp - interval_year_month": "timestamp",
  "interval_year_month + timestamp": "timestamp",
  "timestamp + interval_day_time": "timestamp",
  "timestamp - interval_day_time": "timestamp",
  "interval_day_time + timestamp": "timestamp",
  "date - date": "interval_day_time",
  "date - timestamp": "interval_day_time",
  "timestamp - date": "interval_day_time",
  "timestamp - timestamp": "interval_day_time",
  "interval_year_month + interval_year_month": "interval_year_month",
  "interval_year_month - interval_year_month": "interval_year_month",
  "interval_day_time + interval_day_time": "interval_day_time",
  "interval_day_time - interval_day_time": "interval_day_time",
};

/** An integer literal next to a decimal counts with the digits that it has. So may a number that is cast to DECIMAL. */
function decimalOperand({ type, text, operand }: Argument, rules: TypeRules): DecimalType {
  const declared = asDecimal(type);
  if (isIntegral(type)) return (text && decimalTypeOfText(text)) || declared;
  const own = rules.narrowsDecimalConstants && operand?.text && decimalTypeOfText(operand.text);
  return own && sameType(widerDecimal(own, declared), declared) ? own : declared;
}

function isNumberLike(type: DataType): boolean {
  return isNumeric(type) || isText(type) || type.kind === "void";
}

function numberType(a: DataType, b: DataType): DataType {
  if (isText(a) || isText(b)) return DOUBLE;
  if (a.kind !== "void" && b.kind !== "void") return widerInGroup(a, b)!;
  const other = a.kind === "void" ? b : a;
  return other.kind === "decimal" ? DOUBLE : other;
}

export function arithmetic(
  operator: ArithmeticOperator,
  args: readonly Argument[],
  rules = HIVE[4].types,
): ResolvedCall | Mismatch {
  const [a, b] = [args[0].type, args[1].type];
  if (!isNumberLike(a) || !isNumberLike(b)) {
    const name = TIME_ARITHMETIC[`${a.kind} ${operator} ${b.kind}`];
    if (name && (rules.addsDaysToDates || b.kind !== "int")) return { type: parseType(name)!, argumentTypes: [a, b] };
    return { reason: `cannot combine ${formatType(a)} and ${formatType(b)}` };
  }
  const has = (kind: DataType["kind"]): boolean => a.kind === kind || b.kind === kind;
  const isDouble =
    (rules.nullMakesDouble && has("void")) || (rules.floatWithDecimalIsDouble && has("float") && has("decimal"));
  const common = isDouble ? DOUBLE : numberType(a, b);
  if (common.kind === "decimal") {
    const left = decimalOperand(args[0], rules);
    const right = decimalOperand(args[1], rules);
    return {
      type: (rules.trimsDecimalScale ? decimalResult : untrimmedResult)(operator, left, right),
      argumentTypes: [left, right],
    };
  }
  const type = operator === "/" ? DOUBLE : common;
  return { type, argumentTypes: [type, type] };
}

function binary(operator: ArithmeticOperator): Derivation {
  return (_, args, engine) => arithmetic(operator, args, engine.types);
}

/** `pmod` is `(a % b + b) % b`, and a decimal result holds both operands. */
const positiveModulus: Derivation = (_, args, engine) => {
  const call = arithmetic("%", args, engine.types);
  if (!("type" in call) || call.type.kind !== "decimal") return call;
  const [left, right] = call.argumentTypes.map(asDecimal);
  return { ...call, type: widerDecimal(left, right) };
};

const bitwise: Derivation = ([a, b]) => {
  const type = a.kind === "unknown" || b.kind === "unknown" ? UNKNOWN : numberType(a, b);
  return { type, argumentTypes: [type, type] };
};

export const shift: Derivation = ([value]) => {
  const type = value.kind === "bigint" || value.kind === "unknown" ? value : INT;
  return { type, argumentTypes: [type, INT] };
};

const SIGNED = "number|interval_year_month|interval_day_time";
const OPERANDS = "primitive, primitive";

export const ARITHMETIC: Definitions = {
  "+": overloaded(OPERANDS, { derive: binary("+") }),
  "-": overloaded(OPERANDS, { derive: binary("-") }),
  "*": scalar(OPERANDS, { derive: binary("*"), codes: CODES.specificComplex }),
  "/": scalar(OPERANDS, { derive: binary("/"), codes: CODES.specificComplex }),
  "%,mod": scalar(OPERANDS, { derive: binary("%"), codes: CODES.specificComplex }),
  pmod: scalar(OPERANDS, { derive: positiveModulus, codes: CODES.specificComplex }),
  div: overloaded("bigint, bigint -> bigint"),
  negative: scalar([`${SIGNED} -> $1`, "text as double -> double"], { codes: CODES.specificType }),
  positive: scalar(`${SIGNED}|char|varchar|text -> $1`, { codes: CODES.specificType }),
  "& | ^": overloaded("integer, integer", { derive: bitwise }),
  "~": overloaded("integer -> $1"),
  "shiftleft shiftright shiftrightunsigned": overloaded("integer, int", { derive: shift }),
};
