import type { FlameNode } from '../../../analysis/html/flame-graph.js';
import { mean } from '../../../analysis/statistics.js';
import { groupBy } from '../../../platform/collections.js';
import type { Comparison, Growth, Part } from './growth.js';

const MIN_FLAME_SHARE = 0.005;

/** A call stack, with all that it called. */
export interface Node extends Growth {
  path: string[];
  name: string;
  /** Its time in no child. */
  own: Growth;
  children: Node[];
}

/** Children are worked out when they are asked for, since most of a tree is never looked at. */
export function treeOf(comparison: Comparison, parts: Part[], path: string[] = []): Node {
  const depth = path.length;
  let children: Node[] | undefined;
  return {
    ...comparison.growthOf(parts),
    path,
    name: path.at(-1) ?? '',
    own: comparison.growthOf(parts.filter(({ stack }) => stack.length === depth)),
    get children() {
      const deeper = () => parts.filter(({ stack }) => stack.length > depth);
      return (children ??= [...groupBy(deeper(), ({ stack }) => stack[depth] ?? '')].map(([name, own]) =>
        treeOf(comparison, own, [...path, name]),
      ));
    },
  };
}

/** Its mean time on the side that has more. */
export const sizeOf = ({ before, after }: Growth): number => Math.max(mean(before), mean(after));

/** The node and all below it that are at least this large. */
export const nodesOf = (node: Node, smallest: number): Node[] =>
  sizeOf(node) < smallest ? [] : [node, ...node.children.flatMap((child) => nodesOf(child, smallest))];

export function toFlame(node: Node, name: string, smallest = MIN_FLAME_SHARE * sizeOf(node)): FlameNode {
  const children = node.children
    .filter((child) => sizeOf(child) >= smallest)
    .map((child) => toFlame(child, child.name, smallest))
    .sort((a, b) => b.candidateMs - a.candidateMs);
  return { name, baselineMs: mean(node.before), candidateMs: mean(node.after), children };
}
