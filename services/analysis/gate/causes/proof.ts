// A session's noise slows many slices a little, while a regression is mostly in one. So one slice can settle what totals cannot.
import { sum } from '../../statistics.js';
import { pValue, tamed, welch, withFixedVariance } from '../inference.js';
import { MIN_ITERATIONS } from '../samples.js';
import { blame, type Blamed } from './blame.js';
import { compare, type Comparison } from './growth.js';
import { nodesOf, type Node } from './tree.js';

/** Two-sided, and shared among all the slices that could have been picked. */
const LEVEL = 0.01;
/** How much one slice differs between sessions of one build. Short ones have been seen a third slower on a warm phone. */
const SESSION_NOISE = { ofRunning: 0.15, ofWaiting: 0.5 };

/** Time that clearly fell elsewhere: the work may only have gone from there to here. */
function savings({ sides, parts }: Comparison, share: number, change: number): number {
  const mirrored = {
    ...compare([sides[1], sides[0]], share, false),
    parts: parts.map((part) => ({ ...part, side: part.side === 0 ? (1 as const) : (0 as const) })),
  };
  return sum(blame(mirrored, change).map(({ ms }) => ms));
}

/** Whether this cause alone shows a worsening of at least `minEffect`. */
export function isProof(
  comparison: Comparison,
  root: Node,
  cause: Blamed,
  { minEffect, share, budget }: { minEffect: number; share: number; budget: number },
): boolean {
  // Other apps decide how long a thread waits for a CPU.
  const own = comparison.growthOf(cause.parts.filter(({ state }) => state !== 'runnable'));
  if (Math.min(own.before.length, own.after.length) < MIN_ITERATIONS || own.ms < minEffect) return false;
  const running = comparison.growthOf(own.parts.filter(({ state = 'running' }) => state === 'running'));
  const [ran, waited] = [running.estimate.level, own.estimate.level - running.estimate.level];
  const noise = SESSION_NOISE.ofRunning * ran + SESSION_NOISE.ofWaiting * Math.max(0, waited);
  const estimate = withFixedVariance(welch(...tamed(own.before, own.after)), 2 * noise ** 2);
  return (
    pValue(estimate) * nodesOf(root, minEffect).length < budget * LEVEL &&
    own.ms - savings(comparison, share, own.ms) >= minEffect
  );
}
