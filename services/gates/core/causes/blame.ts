// Follows each growth down the tree to the deepest slice that holds most of it.
import type { Cause } from '../../../../schemas/generated/gates/gates.js';
import { median } from '../../../analysis/statistics.js';
import { pValue } from '../verdict/inference.js';
import {
  byGrowth,
  byStack,
  hasGrown,
  intermittent,
  splitBy,
  without,
  type Comparison,
  type Growth,
} from './growth.js';
import { treeOf, type Node } from './tree.js';

/** There are hundreds of slices to pick from, so a minor cause must stand further clear of noise than the main one. */
const CLEAR = { main: 0.05, minor: 0.01 };
const MIN_SHARE_OF_CHANGE = 0.1;
const MIN_MS = 0.1;
const MAX_CAUSES = 8;
const MAX_SEARCHES = 20;

export interface Blamed extends Growth {
  kind: NonNullable<Cause['kind']>;
  path: string[];
}

const blamed = (growth: Growth, path: string[], kind: Blamed['kind']): Blamed => ({
  ...growth,
  path,
  kind: growth.isNew ? 'new' : kind,
});

/** A child that stands for many small slices of one name is no better an answer than the new slice around them. */
function isSwarm(parent: Node, { own, after, ms }: Node): boolean {
  const longest = after.map(() => 0);
  for (const { trace, span } of own.parts) longest[trace] = Math.max(longest[trace] ?? 0, span.dur / 1e6);
  return parent.isNew && median(longest.filter(Boolean)) < ms / 2;
}

/** One slice that grew a little in many places, as a call or a collection may. It is placed where it grew most. */
function recurring(comparison: Comparison, { parts, isNew }: Node, whole: number): Blamed | undefined {
  const [slice] = splitBy(comparison, parts, ({ stack }) => stack.at(-1));
  if (!slice || isNew || slice.ms <= whole / 2 || !hasGrown(slice, CLEAR.minor)) return undefined;
  const [place, other] = splitBy(comparison, slice.parts, byStack);
  return place && other && other.ms > 0 ? blamed(slice, place.detail.split('\x1f'), 'grew') : undefined;
}

/** `whole` is the growth that is being followed. */
function follow(comparison: Comparison, node: Node, whole: number): Blamed {
  const [first = node.own, second] = [node.own, ...node.children].sort(byGrowth);
  const child = node.children.find((one) => one === first);
  const into = (followed: number): Blamed =>
    child ? follow(comparison, child, followed) : blamed(first, node.path, 'grew');
  const isRoot = node.path.length === 0;

  if (node.isNew && (!child || isSwarm(node, child))) return blamed(node, node.path, 'new');
  if (first.ms > whole / 2 || first.ms >= 0.75 * node.ms) return into(isRoot ? first.ms : whole);
  const everywhere = recurring(comparison, node, whole);
  if (everywhere) return everywhere;

  const isOneOfTwo = second && second.ms >= node.ms / 3 && first.ms + second.ms >= 0.8 * node.ms;
  if (isRoot || (isOneOfTwo && !node.isNew)) return into(first.ms);
  // The rest of the growth may be only the noise of the slices beside it.
  const standsOut = (part: Growth): boolean =>
    part.ms >= node.ms / 3 &&
    hasGrown(part, CLEAR.minor) &&
    !hasGrown(comparison.growthOf(without(node.parts, part.parts)), CLEAR.main);
  const alone = node.children.find(standsOut);
  if (alone) return follow(comparison, alone, alone.ms);
  return standsOut(node.own) ? blamed(node.own, node.path, 'grew') : blamed(node, node.path, 'spread');
}

interface Candidate {
  hasSlowIterations: boolean;
  /** Its traces may be slow for different reasons, so even a minor cause may be in only a few. */
  isMixed: boolean;
}

function isClear(found: Blamed, change: number, { hasSlowIterations, isMixed }: Candidate): boolean {
  const isMain = found.ms > change / 2;
  const hits = intermittent(found)?.length ?? 0;
  if (isMain && hits >= (hasSlowIterations ? 1 : 2)) return true;
  if (isMixed && hits >= 2) return true;
  const hasGrownOverall = isMain ? found.ms > found.estimate.delta / 2 : pValue(found.overall) < CLEAR.minor;
  return hasGrownOverall && hasGrown(found, isMain ? CLEAR.main : CLEAR.minor);
}

/** Takes one growth after another out of the tree, and keeps those that are clear of noise and a fair part of `change`. */
export function blame(comparison: Comparison, change: number, candidate: Candidate): Blamed[] {
  const smallest = Math.max(MIN_MS, MIN_SHARE_OF_CHANGE * change);
  const causes: Blamed[] = [];
  let { parts } = comparison;
  for (let search = 0; search < MAX_SEARCHES; search++) {
    const root = treeOf(comparison, parts);
    const largest = Math.max(...root.children.map(({ ms }) => ms));
    if (Math.max(root.ms, largest) < smallest) break;
    const found = follow(comparison, root, Math.max(root.ms, largest));
    if (found.parts.length === 0) break;
    if (found.ms >= smallest && isClear(found, change, candidate)) causes.push(found);
    parts = without(parts, found.parts);
  }
  return causes.sort(byGrowth).slice(0, MAX_CAUSES);
}
