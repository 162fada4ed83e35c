// A session's noise slows many slices a little, while a regression is mostly in one. So one slice can settle what totals cannot.
import { sum } from '../../../analysis/statistics.js';
import { pValue, tamed, welch, withFixedVariance } from '../verdict/inference.js';
import { MIN_ITERATIONS } from '../verdict/samples.js';
import type { Blamed } from './blame.js';
import { byStack, splitBy, type Comparison, type Part } from './growth.js';
import { NO_SLICE } from './profile.js';
import { nodesOf, type Node } from './tree.js';

/** Two-sided, and shared among all the slices that could have been picked. */
const LEVEL = 0.01;
/** How much one slice differs between sessions of one build. Short ones have been seen a third slower on a warm phone. */
const SESSION_NOISE = { ofRunning: 0.15, ofWaiting: 0.5 };
/** Less certainty will do for a reason not to fail a build. */
const LIKELY = 0.1;

/** Time that fell elsewhere: the work may only have gone from there to here. */
function savings(comparison: Comparison, growth: number): number {
  const falls = splitBy(comparison, comparison.parts, byStack)
    .map(({ estimate }) => estimate)
    .filter((estimate) => -estimate.delta > growth / 10 && pValue(estimate) < LIKELY);
  return -sum(falls.map(({ delta }) => delta));
}

/** A new slice may only name time that its parent had as its own, so the two are judged together. */
function withItsSurroundings(root: Node, { isNew, path, parts }: Blamed): Part[] {
  if (!isNew) return parts;
  let parent = root;
  for (const step of path) {
    const child = parent.children.find(({ name }) => name === step);
    if (!child || child.isNew) break;
    parent = child;
  }
  return [...parts, ...(parent.children.find(({ name }) => name === NO_SLICE) ?? parent).own.parts];
}

/** Whether this cause alone shows a worsening of at least `minEffect`. */
export function isProof(
  comparison: Comparison,
  root: Node,
  cause: Blamed,
  { minEffect, budget }: { minEffect: number; budget: number },
): boolean {
  // Other apps decide how long a thread waits for a CPU.
  const own = comparison.growthOf(
    withItsSurroundings(root, cause).filter(({ state }) => state !== 'runnable'),
  );
  if (Math.min(own.before.length, own.after.length) < MIN_ITERATIONS || own.ms < minEffect) return false;
  const running = comparison.growthOf(own.parts.filter(({ state = 'running' }) => state === 'running'));
  const [ran, waited] = [running.estimate.level, own.estimate.level - running.estimate.level];
  const noise = SESSION_NOISE.ofRunning * ran + SESSION_NOISE.ofWaiting * Math.max(0, waited);
  const estimate = withFixedVariance(welch(...tamed(own.before, own.after)), 2 * noise ** 2);
  return (
    pValue(estimate) * nodesOf(root, minEffect).length < budget * LEVEL &&
    own.ms - savings(comparison, own.ms) >= minEffect
  );
}
