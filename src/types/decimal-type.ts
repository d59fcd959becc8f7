import type { DataType } from "./data-type.js";

export type DecimalType = Extract<DataType, { kind: "decimal" }>;
export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%";

export const MAX_PRECISION = 38;

/** A result that needs more than 38 digits gives up fraction digits, but keeps this many. */
const MIN_KEPT_SCALE = 6;

/** One object for each size, as most comparisons of types end at `===`. */
const decimalTypes = new Map<number, DecimalType>();

export function decimalType(digits: number, fractionDigits: number): DecimalType {
  const precision = Math.min(digits, MAX_PRECISION);
  const scale = Math.min(fractionDigits, MAX_PRECISION);
  const key = scale * 1024 + precision;
  let type = decimalTypes.get(key);
  if (!type) decimalTypes.set(key, (type = { kind: "decimal", precision, scale }));
  return type;
}

/** What Hive uses for a decimal whose size it cannot tell. */
export const SYSTEM_DECIMAL = decimalType(MAX_PRECISION, 18);

const DECIMAL_OF: Partial<Record<DataType["kind"], DecimalType>> = {
  void: decimalType(1, 0),
  tinyint: decimalType(3, 0),
  smallint: decimalType(5, 0),
  int: decimalType(10, 0),
  bigint: decimalType(19, 0),
  float: decimalType(7, 7),
  double: decimalType(15, 15),
};

/** The decimal that a type counts as when it meets one. */
export function asDecimal(type: DataType): DecimalType {
  return type.kind === "decimal" ? type : (DECIMAL_OF[type.kind] ?? SYSTEM_DECIMAL);
}

/** The smallest decimal that holds a number written as plain digits, or `undefined` if none does. */
export function decimalTypeOfText(text: string): DecimalType | undefined {
  const match = /^[+-]?(?=\.?\d)0*([1-9]\d*)?(?:\.(\d*[1-9])?0*)?$/.exec(text);
  const whole = match?.[1]?.length ?? 0;
  if (!match || whole > MAX_PRECISION) return undefined;
  const scale = Math.min(match[2]?.length ?? 0, MAX_PRECISION - whole);
  return decimalType(Math.max(whole + scale, 1), scale);
}

/** Holds both. Past 38 digits the integer digits are kept and the fraction is cut. */
export function widerDecimal(a: DecimalType, b: DecimalType): DecimalType {
  const whole = Math.max(a.precision - a.scale, b.precision - b.scale);
  const scale = Math.min(Math.max(a.scale, b.scale), MAX_PRECISION - whole);
  return decimalType(whole + scale, scale);
}

export function decimalResult(operator: ArithmeticOperator, a: DecimalType, b: DecimalType): DecimalType {
  const wholeA = a.precision - a.scale;
  const wholeB = b.precision - b.scale;
  switch (operator) {
    case "+":
    case "-":
      return bounded(Math.max(wholeA, wholeB) + 1, Math.max(a.scale, b.scale));
    case "*":
      return bounded(wholeA + wholeB + 1, a.scale + b.scale);
    case "/":
      return bounded(wholeA + b.scale, Math.max(MIN_KEPT_SCALE, a.scale + b.precision + 1));
    case "%":
      return bounded(Math.min(wholeA, wholeB), Math.max(a.scale, b.scale));
  }
}

function bounded(whole: number, scale: number): DecimalType {
  if (whole + scale <= MAX_PRECISION) return decimalType(whole + scale, scale);
  return decimalType(MAX_PRECISION, Math.max(MAX_PRECISION - whole, Math.min(scale, MIN_KEPT_SCALE)));
}

/** Hive 1 keeps the scale of a result that passes 38 digits, except that a quotient gives up half of the excess. */
export function untrimmedResult(operator: ArithmeticOperator, a: DecimalType, b: DecimalType): DecimalType {
  if (operator === "*") return decimalType(a.precision + b.precision + 1, a.scale + b.scale);
  if (operator !== "/") {
    const scale = Math.max(a.scale, b.scale);
    const wholes = [a.precision - a.scale, b.precision - b.scale];
    return decimalType(scale + (operator === "%" ? Math.min(...wholes) : Math.max(...wholes) + 1), scale);
  }
  const whole = Math.min(a.precision - a.scale + b.scale, MAX_PRECISION);
  const scale = Math.min(Math.max(MIN_KEPT_SCALE, a.scale + b.precision + 1), MAX_PRECISION);
  const excess = whole + scale - MAX_PRECISION;
  return excess > 0
    ? decimalType(MAX_PRECISION, scale - Math.floor(excess / 2) - 1)
    : decimalType(whole + scale, scale);
}
