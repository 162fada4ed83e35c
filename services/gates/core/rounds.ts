// When to stop running two builds in turn. Looking at the data again and again must not add false alarms.
import type { GateMetric, GateRule } from '../../../schemas/generated/gates/gates.js';
import { describeMetric } from './metrics/table.js';

/** Only whole sets of ABBA cancel a steady drift, so the verdict is looked at after every second round. */
const ROUNDS_A_LOOK = 2;
/** A pass is settled when it could have missed at most this share of the default tolerance. */
const SHARP_ENOUGH = 0.5;

/**
 * The share of a gate's error budget that the look after this round may spend, or undefined if there is no look.
 * The shares add up to one, and the later looks, which can see most, get most.
 */
export function budgetAfter(round: number, limit: number): number | undefined {
  if (round % ROUNDS_A_LOOK !== 0 && round !== limit) return undefined;
  const previous = ROUNDS_A_LOOK * (Math.ceil(round / ROUNDS_A_LOOK) - 1);
  return (round / limit) ** 2 - (previous / limit) ** 2;
}

/** Whether more rounds would be wasted. Noisy secondary metrics are not waited for, unless rules name them. */
export function isSettled(metrics: GateMetric[], rules: GateRule[] = []): boolean {
  const gated = metrics.filter((metric) => metric.gated);
  if (gated.length === 0 || gated.some(({ verdict }) => verdict === 'regressed')) return true;
  const leading = gated.filter(({ key }) => rules.length > 0 || describeMetric(key).isLeading);
  const isSharp = ({ resolution = 0, minEffect = 0, tolerance = 0 }: GateMetric): boolean =>
    resolution <= Math.max(SHARP_ENOUGH * tolerance, Math.min(minEffect, tolerance));
  return (
    gated.every(({ verdict }) => verdict !== 'inconclusive') &&
    (leading.length > 0 ? leading : gated).every(isSharp)
  );
}
