import type { Span } from "../../base/ast.js";
import { concatenated, NONE } from "../../base/collections.js";
import { call, column } from "../../plan/build.js";
import type { AggregateCall, Attribute, Expression, Named, SortKey, WindowCall } from "../../plan/expression.js";
import { ExpressionMap } from "../../plan/expression-keys.js";
import { walkExpression } from "../../plan/expression-tree.js";
import type * as Unresolved from "../../plan/unresolved.js";
import { UNKNOWN } from "../../types/data-type.js";
import type { Resolver } from "../resolver.js";

/**
 * The aggregate and window calls of one block. In its expressions, each is replaced by the column that will hold it.
 */
export class BlockCalls {
  readonly aggregates: Named<AggregateCall>[] = [];
  /** Each layer may use the results of those before it. */
  readonly windowLayers: Named<WindowCall>[][] = [];
  /** The arguments of a window call are being bound. */
  insideWindow = false;
  /** Under PIVOT: the rows that the aggregates being bound take. */
  condition: Expression | undefined = undefined;
  groupingIdAttribute: Attribute | undefined = undefined;
  /** The block's input and the queries around it have lower ids; the columns for its calls do not. */
  readonly firstId: number;
  private layers: Map<Attribute, number> | undefined = undefined;
  private known: ExpressionMap<Attribute> | undefined = undefined;

  constructor(
    private readonly resolver: Resolver,
    readonly groupBy: Unresolved.GroupBy | undefined,
  ) {
    this.firstId = resolver.session.nextId;
  }

  addAggregate(value: AggregateCall): Expression {
    return this.share(value, "", value.args, value.order, () => {
      const attribute = this.resolver.attribute(value.name, value.type);
      this.aggregates.push({ attribute, value });
      return attribute;
    });
  }

  addWindow(value: WindowCall): Expression {
    const { args, partitionBy, orderBy, frame } = value;
    const operands = concatenated(args, partitionBy);
    const bounds = frame ? ` ${frame.unit} ${frame.from} ${frame.to}` : "";
    const variant = ` over ${args.length}${value.ignoreNulls ? " skipping" : ""}${bounds}`;
    return this.share(value, variant, operands, orderBy, () => {
      const layer = this.layersUsedBy(
        concatenated(
          operands,
          orderBy.map((key) => key.value),
        ),
      );
      this.layers ??= new Map();
      const attribute = this.resolver.attribute(`${value.name}_window_${this.layers.size}`, value.type);
      this.layers.set(attribute, layer);
      this.windowLayers[layer] ??= [];
      this.windowLayers[layer].push({ attribute, value });
      return attribute;
    });
  }

  /** How many window layers must come before these values can be computed. */
  layersUsedBy(values: readonly Expression[]): number {
    const { layers } = this;
    let count = 0;
    for (const value of layers ? values : NONE) {
      walkExpression(value, (node) => {
        if (node.kind === "column") count = Math.max(count, (layers!.get(node.attribute) ?? -1) + 1);
      });
    }
    return count;
  }

  /** After GROUP BY, a bare name that several tables have means the one key of that name. */
  keyNamed(name: string): Unresolved.Name | undefined {
    const keys =
      this.groupBy?.keys.filter(
        (key): key is Unresolved.Name => key.kind === "name" && key.parts.length === 2 && key.parts[1] === name,
      ) ?? [];
    return keys.every(({ parts }) => parts[0] === keys[0].parts[0]) ? keys[0] : undefined;
  }

  groupingId(at: Span): Expression | undefined {
    if (!this.groupBy) return undefined;
    this.groupingIdAttribute ??= this.resolver.attribute("grouping__id", this.resolver.engine.types.groupingId);
    return column(this.groupingIdAttribute, at);
  }

  /** Equal calls share a column. */
  private share(
    { name, distinct, at }: AggregateCall | WindowCall,
    variant: string,
    operands: readonly Expression[],
    order: readonly SortKey[],
    add: () => Attribute,
  ): Expression {
    let head = distinct ? `distinct ${name}${variant}` : name + variant;
    for (const { descending, nullsFirst } of order) head += ` by ${descending} ${nullsFirst}`;
    const args =
      order.length > 0
        ? concatenated(
            operands,
            order.map(({ value }) => value),
          )
        : operands;
    // The map takes expressions, so the call is written as a scalar one.
    const key = call(head, args, UNKNOWN, at);
    this.known ??= new ExpressionMap();
    return column(this.known.obtain(key, add), at);
  }
}
