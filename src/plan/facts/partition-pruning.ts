import type { Span } from "../../base/ast.js";
import { NONE } from "../../base/collections.js";
import { fold } from "../../base/fold.js";
import type { Attribute, Expression, Named } from "../expression.js";
import { conjunctsOf } from "../expression-tree.js";
import type { Join, Plan, Scan } from "../plan.js";
import { inputsOf } from "../plan-tree.js";
import { mightBeAnything } from "./as-written.js";
import { referencedAttributes } from "./references.js";

/** A scan of a partitioned table that nothing has pruned so far, on the way up the plan. */
export interface UnprunedScan {
  readonly scan: Scan;
  /** The table's name, or that of the view which reads it. */
  readonly at: Span;
  readonly view: string | undefined;
  /** The columns here on which a predicate would still prune the scan. */
  readonly carriers: readonly Attribute[];
}

type Scans = readonly UnprunedScan[];

function withCarriers({ scan, at, view }: UnprunedScan, carriers: readonly Attribute[]): UnprunedScan {
  return { scan, at, view, carriers };
}

/** As in `WHERE 1 = 0`, which copies a table's columns and none of its rows. */
function equatesDifferentNumbers(condition: Expression): boolean {
  if (condition.kind !== "call" || condition.name !== "=" || condition.args[0].kind !== "literal") return false;
  const [left, right] = condition.args.map((arg) => (arg.kind === "literal" ? Number(arg.text) : NaN));
  return left < right || left > right;
}

/** The columns of the scan's own rows cannot prune it, but those of another relation can, at run time. */
function prunes(condition: Expression, unpruned: UnprunedScan): boolean {
  if (condition.kind === "and") return condition.args.some((term) => prunes(term, unpruned));
  if (condition.kind === "or") return condition.args.every((term) => prunes(term, unpruned));
  if (condition.kind === "literal") return condition.text !== "true";
  if (equatesDifferentNumbers(condition)) return true;
  if (mightBeAnything((condition.kind === "call" && condition.args[0]) || condition)) return true;
  const { carriers, scan } = unpruned;
  let mentioned = false;
  for (const attribute of referencedAttributes(condition)) {
    if (carriers.includes(attribute)) mentioned = true;
    else if (scan.output.includes(attribute)) return false;
  }
  return mentioned;
}

/**
 * A term such as `a.day = b.day` over two unpruned scans prunes neither, but lets a predicate on one prune both. Returns
 * the scans with such carriers shared, and the other terms.
 */
function shareCarriers(scans: Scans, condition: Expression | undefined): [Scans, Expression[]] {
  const terms = conjunctsOf(condition);
  if (scans.length < 2) return [scans, terms];
  const others = terms.filter((term) => {
    if (term.kind !== "call") return true;
    const mentioned = [...referencedAttributes(term)];
    const held = scans.map(({ carriers }) => mentioned.find((attribute) => carriers.includes(attribute)));
    if (new Set(held.filter(Boolean)).size < 2) return true;
    scans = scans.map((one, index) => {
      const added = mentioned.filter((attribute) => held[index] && !one.carriers.includes(attribute));
      return withCarriers(one, one.carriers.concat(added));
    });
    return false;
  });
  return [scans, others];
}

function afterCondition(scans: Scans, condition: Expression | undefined, isSpared?: (index: number) => boolean): Scans {
  const [shared, terms] = shareCarriers(scans, condition);
  return shared.filter((one, index) => isSpared?.(index) || !terms.some((term) => prunes(term, one)));
}

/** ON cannot prune the side whose rows the join keeps without a match. */
function afterJoin({ joinType, condition }: Join, left: Scans, right: Scans): Scans {
  const keeps = (index: number): boolean =>
    joinType === "full" || (index < left.length ? joinType === "left" || joinType === "anti" : joinType === "right");
  return afterCondition(left.concat(right), condition, keeps);
}

function afterItems(scans: Scans, items: readonly Named[]): Scans {
  const outputsOf = new Map<Attribute, Attribute[]>(scans.flatMap(({ carriers }) => carriers.map((one) => [one, []])));
  for (const { attribute, value } of outputsOf.size > 0 ? items : []) {
    const read = value.kind === "column" ? [value.attribute] : [...referencedAttributes(value)];
    if (read.every((one) => outputsOf.has(one))) for (const one of read) outputsOf.get(one)!.push(attribute);
  }
  return scans.map((one) => withCarriers(one, [...new Set(one.carriers.flatMap((from) => outputsOf.get(from)!))]));
}

function byPosition(scans: Scans, from: Plan, to: Plan): UnprunedScan[] {
  return scans.map((one) =>
    withCarriers(
      one,
      one.carriers.flatMap((carrier) => to.output[from.output.indexOf(carrier)] ?? []),
    ),
  );
}

/** Without this, CTEs that each use the one before twice would double the list at every step. */
function distinct(scans: Scans): Scans {
  const keyOf = ({ at, scan, carriers }: UnprunedScan): string =>
    `${at.start} ${scan.table.name} ${carriers.map(({ id }) => id).sort()}`;
  return scans.length < 2 ? scans : [...new Map(scans.map((one) => [keyOf(one), one])).values()];
}

/** `SELECT ... FROM t LIMIT 10` stops at the first rows it finds. */
function stopsEarly(plan: Plan): boolean {
  while (plan.kind === "project" || plan.kind === "reference")
    plan = plan.kind === "project" ? plan.input : plan.target;
  return plan.kind === "scan";
}

function after(plan: Plan, inputs: Scans[]): Scans {
  if (plan.kind === "scan") {
    const { columns, partitionColumns } = plan.table;
    if (partitionColumns.length === 0) return NONE;
    const carriers = plan.output.slice(columns.length, columns.length + partitionColumns.length);
    return [{ scan: plan, at: plan.at, view: undefined, carriers }];
  }
  if (inputs.every((scans) => scans.length === 0)) return NONE;
  const [scans] = inputs;
  switch (plan.kind) {
    case "filter":
      return afterCondition(scans, plan.condition);
    case "join":
      return afterJoin(plan, scans, inputs[1]);
    case "project":
      return afterItems(scans, plan.items);
    case "aggregate":
      return afterItems(scans, plan.keys);
    case "setOperation":
      return inputs.flatMap((branch, index) => byPosition(branch, plan.inputs[index], plan));
    case "reference": {
      const { at, view } = plan;
      return distinct(
        byPosition(scans, plan.target, plan).map((one) => (view ? { ...one, at, view: view.name } : one)),
      );
    }
    case "window": {
      // A predicate moves below a window only if it keeps or drops whole window partitions.
      const isKey = (carrier: Attribute): boolean =>
        plan.calls.every(({ value }) => value.partitionBy.some((key) => referencedAttributes(key).has(carrier)));
      return scans.map((one) => withCarriers(one, one.carriers.filter(isKey)));
    }
    case "limit":
      return plan.count === 0 || stopsEarly(plan.input) ? NONE : scans.map((one) => withCarriers(one, []));
    default:
      return scans;
  }
}

/**
 * The scans under a plan, those of its subqueries apart, that read every partition of their table. `known` remembers
 * the targets of references, and may be shared by the plans of one statement.
 */
export function unprunedScans(root: Plan, known = new Map<Plan, Scans>()): Scans {
  return fold<Plan, Scans>(
    root,
    (plan) => (plan.kind !== "reference" ? inputsOf(plan) : known.has(plan.target) ? NONE : [plan.target]),
    (plan, inputs) => {
      if (plan.kind !== "reference") return after(plan, inputs);
      if (inputs.length > 0) known.set(plan.target, inputs[0]);
      return after(plan, [known.get(plan.target)!]);
    },
  );
}
