import { NONE } from "./collections.js";

/** A node whose children are being folded. The first `done` of them have their values. */
interface Frame<Node, Value> {
  readonly node: Node;
  readonly children: readonly Node[];
  readonly values: Value[];
  done: number;
  readonly above: Frame<Node, Value> | undefined;
}

function frameOf<Node, Value>(
  node: Node,
  children: readonly Node[],
  above: Frame<Node, Value> | undefined,
): Frame<Node, Value> {
  return { node, children, values: new Array<Value>(children.length), done: 0, above };
}

/**
 * Computes a value for a tree from the values of each node's children. It keeps its own stack, because a 10,000-term
 * sum is 10,000 levels deep. Where `shortcut` gives a value, the node's children are skipped.
 */
export function fold<Node, Value>(
  root: Node,
  childrenOf: (node: Node) => readonly Node[],
  combine: (node: Node, values: Value[]) => Value,
  shortcut?: (node: Node) => Value | undefined,
): Value {
  const known = shortcut?.(root);
  if (known !== undefined) return known;
  for (let frame = frameOf<Node, Value>(root, childrenOf(root), undefined); ;) {
    const { node, children, values, above } = frame;
    if (frame.done < children.length) {
      const child = children[frame.done];
      const value = shortcut?.(child);
      const inner = value === undefined ? childrenOf(child) : NONE;
      if (inner.length > 0) frame = frameOf(child, inner, frame);
      else values[frame.done++] = value === undefined ? combine(child, []) : value;
    } else {
      const value = combine(node, values);
      if (!above) return value;
      frame = above;
      frame.values[frame.done++] = value;
    }
  }
}

/** Like `Array.map`, but returns the same array if no item changed. */
export function mapSame<Item>(items: readonly Item[], change: (item: Item) => Item): readonly Item[] {
  let copy: Item[] | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = change(items[index]);
    if (item === items[index]) continue;
    copy ??= items.slice();
    copy[index] = item;
  }
  return copy ?? items;
}
