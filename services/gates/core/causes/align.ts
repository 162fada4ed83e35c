// Renaming, moving or wrapping a slice changes no time, but would look like a loss in one place and a gain in another.
import { sum } from '../../../analysis/statistics.js';
import { groupBy } from '../../../platform/collections.js';
import { pValue } from '../verdict/inference.js';
import type { Comparison, Part } from './growth.js';
import { NO_SLICE } from './profile.js';
import { nodesOf, sizeOf, treeOf, type Node } from './tree.js';

/** Each pass uncovers the changes inside those that it undid. */
const MAX_PASSES = 8;
/** Smaller slices cannot mislead, and there are thousands. */
const MIN_SHARE = 0.002;
const CLEAR = 0.05;

/** Sends the time under a node to another path. */
type Move = [from: Node, to: string[]];

const likeness = (a: Node, b: Node): number =>
  Math.min(sizeOf(a), sizeOf(b)) / Math.max(sizeOf(a), sizeOf(b));

/** How much of a slice that is gone lies in children that a new one has too. */
function overlap(gone: Node, added: Node): number {
  const names = new Set(added.children.map(({ name }) => name));
  return sum(gone.children.filter(({ name }) => names.has(name)).map(sizeOf)) / sizeOf(gone);
}

/** The best pairs first, each node once. A score of zero is no pair. */
function paired(gone: Node[], added: Node[], scoreOf: (gone: Node, added: Node) => number): Move[] {
  const taken = new Set<Node>();
  return gone
    .flatMap((from) => added.map((to) => ({ from, to, score: scoreOf(from, to) })))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .filter(({ from, to }) => !taken.has(from) && !taken.has(to) && taken.add(from).add(to))
    .map(({ from, to }) => [from, to.path]);
}

const atLeast = (least: number, score: number): number => (score >= least ? score : 0);

/** Ways to explain slices that only one side has, the surest first. */
function* explanations(nodes: Node[]): Generator<Move[]> {
  const large = new Set(nodes);
  const families = nodes
    .filter(({ isNew, isGone }) => !isNew && !isGone)
    .map((parent) => {
      const slices = parent.children.filter((child) => large.has(child) && child.name !== NO_SLICE);
      return {
        parent,
        gone: slices.filter(({ isGone }) => isGone),
        added: slices.filter(({ isNew }) => isNew),
      };
    });

  // Renamed, with the same slices inside.
  yield families.flatMap(({ gone, added }) => paired(gone, added, (a, b) => atLeast(0.5, overlap(a, b))));

  // Moved, wrapped or unwrapped, under the same name.
  const addedByName = groupBy(
    nodes.filter(({ isNew }) => isNew),
    ({ name }) => name,
  );
  const goneByName = groupBy(
    nodes.filter(({ isGone }) => isGone),
    ({ name }) => name,
  );
  yield [...goneByName].flatMap(([name, gone]) =>
    paired(gone, addedByName.get(name) ?? [], (a, b) => atLeast(0.2, likeness(a, b))),
  );

  // Renamed, and about as long. Where only one went and one came, it may also have grown.
  yield families.flatMap(({ gone, added }) =>
    paired(gone, added, (a, b) => atLeast(gone.length + added.length === 2 ? 0.25 : 0.67, likeness(a, b))),
  );

  // Traced on one side only, so on the other its time is its parent's own.
  yield families.flatMap(({ parent, gone, added }) => {
    const untraced = parent.children.find(({ name }) => name === NO_SLICE);
    const { estimate } = untraced?.own ?? parent.own;
    if (pValue(estimate) >= CLEAR) return [];
    let left = Math.abs(estimate.delta);
    const misfit = (node: Node): number => Math.abs(sizeOf(node) - Math.abs(estimate.delta));
    return (estimate.delta < 0 ? added : gone)
      .sort((a, b) => misfit(a) - misfit(b))
      .flatMap((node): Move[] => {
        if (sizeOf(node) > 2 * left) return [];
        left -= sizeOf(node);
        return nodesOf(node, 0).map((within) => [within, (untraced ?? parent).path]);
      });
  });
}

/** Rewrites the stacks of the comparison's parts so that the same work has the same path on both sides. */
export function align(comparison: Comparison): Node {
  for (let pass = 0; ; pass++) {
    const root = treeOf(comparison, comparison.parts);
    let moves: Move[] = [];
    if (pass < MAX_PASSES)
      for (moves of explanations(nodesOf(root, MIN_SHARE * sizeOf(root)))) if (moves.length > 0) break;
    if (moves.length === 0) return root;
    // Where moves lie within each other, the innermost holds.
    const stacks = new Map(
      moves
        .sort(([a], [b]) => a.path.length - b.path.length)
        .flatMap(([{ parts, path }, to]) =>
          parts.map((part): [Part, string[]] => [part, [...to, ...part.stack.slice(path.length)]]),
        ),
    );
    for (const [part, stack] of stacks) part.stack = stack;
  }
}
