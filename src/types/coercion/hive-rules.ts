import type { TypeRules } from "../../engine/types.js";
import { type DataType, DOUBLE, STRING } from "../data-type.js";
import { asDecimal, widerDecimal } from "../decimal-type.js";
import { isComplex, isIntegral, isInterval, isNumeric, isTemporal, isText } from "../groups.js";
import type { CoercionRules } from "./coercion.js";

/** Within its group, each kind converts implicitly to those after it. */
const WIDENING: readonly DataType["kind"][] = [
  ...(["tinyint", "smallint", "int", "bigint", "decimal", "float", "double"] as const),
  ...(["date", "timestamp", "timestamplocaltz"] as const),
  ...(["char", "varchar", "string"] as const),
];

function wideningRank(type: DataType): number {
  return WIDENING.indexOf(type.kind);
}

/** The wider of two numbers, two texts or two points in time. */
export function widerInGroup(a: DataType, b: DataType): DataType | undefined {
  const sameGroup = isNumeric(a) ? isNumeric(b) : isText(a) ? isText(b) : isTemporal(a) && isTemporal(b);
  if (!sameGroup) return undefined;
  const wider = wideningRank(a) < wideningRank(b) ? b : a;
  if (wider.kind === "decimal") return widerDecimal(asDecimal(a), asDecimal(b));
  if ("length" in wider && "length" in a && "length" in b) return { ...wider, length: Math.max(a.length, b.length) };
  return wider;
}

/** Whether Hive passes a value of one primitive type to a parameter of another. */
export function convertsImplicitly(from: DataType, to: DataType): boolean {
  if (from.kind === to.kind || from.kind === "void") return true;
  if (isText(to)) return isText(from) || isNumeric(from) || isTemporal(from);
  if (isText(from)) return to.kind === "double";
  return isNumeric(from) && isNumeric(to) && wideningRank(from) < wideningRank(to);
}

type PairRule = (a: DataType, b: DataType) => DataType | undefined;

/** Widens within a group, and otherwise tries a rule about an ordered pair in both orders. */
function acrossGroups(rule: PairRule): PairRule {
  return (a, b) => widerInGroup(a, b) ?? rule(a, b) ?? rule(b, a);
}

/** CHAR and VARCHAR meet as STRING. */
function textsMeetAsString(rule: PairRule): PairRule {
  return (a, b) => (isText(a) && isText(b) && a.kind !== b.kind ? STRING : rule(a, b));
}

function forComparison(a: DataType, b: DataType): DataType | undefined {
  if (isText(a) && isTemporal(b)) return b;
  if (!isNumeric(a)) return undefined;
  if (isText(b) || b.kind === "timestamp") return DOUBLE;
  return isTemporal(b) ? STRING : undefined;
}

/** A set operation takes a decimal as it is, even if the integers opposite may not fit. */
function forUnion(a: DataType, b: DataType): DataType | undefined {
  if (isIntegral(a) && b.kind === "decimal") return b;
  if (isIntegral(b) && a.kind === "decimal") return a;
  return widerInGroup(a, b);
}

/** Hive 1's. Where each side converts to the other, as STRING and DOUBLE do, the second side's type is taken. */
function forLooseUnion(a: DataType, b: DataType): DataType | undefined {
  const isNumberLike = (type: DataType): boolean => isNumeric(type) || isText(type);
  const hasDecimal = a.kind === "decimal" || b.kind === "decimal";
  if (hasDecimal && isNumberLike(a) && isNumberLike(b)) return widerDecimal(asDecimal(a), asDecimal(b));
  if (!isTemporal(a) && widerInGroup(a, b)) return widerInGroup(a, b);
  if (convertsImplicitly(a, b)) return b;
  if (convertsImplicitly(b, a)) return a;
  return convertsImplicitly(a, STRING) && convertsImplicitly(b, STRING) ? STRING : undefined;
}

function forBranches(rules: TypeRules): PairRule {
  const withText: PairRule = (other, text) => {
    if (!isText(text)) return undefined;
    if (other.kind === "boolean") return rules.textMeetsBoolean ? text : undefined;
    if (isTemporal(other)) return rules.textMeetsTime ? (rules.varcharMeetsAll ? text : STRING) : undefined;
    return isNumeric(other) && (rules.varcharMeetsAll || text.kind === "string") ? text : undefined;
  };
  const across = acrossGroups(withText);
  return (a, b) => (isTemporal(a) && isTemporal(b) && !rules.dateMeetsTimestamp ? undefined : across(a, b));
}

function fieldNames(type: DataType): string | undefined {
  return type.kind === "struct" ? type.fields.map(({ name }) => name.toLowerCase()).join() : undefined;
}

function canCast(from: DataType, to: DataType, rules: TypeRules): boolean {
  if (isComplex(from) || isComplex(to)) return to.kind === "string" && rules.complexAsValues;
  if (isText(to) || isText(from) || from.kind === to.kind || to.kind === "decimal") return true;
  if (from.kind === "binary") return to.kind === "timestamp" && rules.binaryToTimestamp;
  if (to.kind === "binary" || isInterval(from) || isInterval(to)) return false;
  return isTemporal(from) || (to.kind !== "date" && to.kind !== "timestamplocaltz");
}

function coercionRules(rules: TypeRules): CoercionRules {
  const isFloatWithDecimal = (a: DataType, b: DataType): boolean => a.kind === "float" && b.kind === "decimal";
  const mixed = forBranches(rules);
  const branches = textsMeetAsString((a, b) =>
    rules.floatWithDecimalIsDouble && (isFloatWithDecimal(a, b) || isFloatWithDecimal(b, a)) ? DOUBLE : mixed(a, b),
  );
  const compared = acrossGroups(forComparison);
  const isTimeOrText = (type: DataType): boolean => isTemporal(type) || isText(type);
  const asText: PairRule = (a, b) =>
    a.kind !== b.kind && isTimeOrText(a) && isTimeOrText(b) ? STRING : compared(a, b);
  return {
    common: {
      comparison: textsMeetAsString(rules.comparesTimeAsText ? asText : compared),
      union: textsMeetAsString(rules.unionCrossesGroups ? forLooseUnion : forUnion),
      branches,
      alike: branches,
    },
    convertsParts: (meeting, a, b) => meeting !== "union" && a.kind === "struct" && fieldNames(a) === fieldNames(b),
    canCast: (from, to) => canCast(from, to, rules),
  };
}

const built = new Map<TypeRules, CoercionRules>();

export function hiveRules(rules: TypeRules): CoercionRules {
  let found = built.get(rules);
  if (!found) built.set(rules, (found = coercionRules(rules)));
  return found;
}
