// What a batch's slowest traces have that the others lack: a gate's causes, with the usual traces as the baseline.
import pMap from 'p-map';
import type { BatchEntry, SlowTail } from '../../../schemas/generated/batches.js';
import type { Cause } from '../../../schemas/generated/gates/gates.js';
import { tryAnalyse, type Analyser } from '../../analysis/analyser.js';
import type { Row } from '../../analysis/skills/rows.js';
import { mean, median } from '../../analysis/statistics.js';
import { criticalValue, explain, profileFor, readProfile, tamed, variance } from '../../gates/core/index.js';
import { aggregate } from './aggregate.js';
import type { Sample } from './samples.js';
import { chooseSides } from './slow-side.js';

/** The chance that a usual trace passes for one that has the cause, if the slice's times are normal. */
const LEVEL = 0.01;
/** Real slices' times are not, so it must also take twice its usual time, and add this share of a usual trace's. */
const MIN_SHARE = 0.05;
const MIN_TRACES = 2;
/** Picking alone makes everything a little slower alike. */
const MIN_ALIKE_PCT = 25;
/** The profile Skills know only the app's first launch and all of its frames. */
const NARROWING = ['startup_id', 'startup_type', 'start_ts', 'end_ts'];

/**
 * Traces that were picked for their total have a little more of every slice, so a test of means finds causes in pure
 * noise. But picking cannot take a slice far outside the range that the usual traces predict for it.
 */
function isBeyondUsual({ baselineMs, candidateMs }: Cause, usualTotal: number): boolean {
  const [usual] = tamed(baselineMs);
  const error = Math.sqrt(variance(usual) * (1 + 1 / usual.length));
  const reach = Math.max(criticalValue(LEVEL, usual.length - 1) * error, mean(usual), MIN_SHARE * usualTotal);
  return candidateMs.filter((ms) => ms > mean(usual) + reach).length >= MIN_TRACES;
}

/** A local file is known to the analyser, and in a cause's location, by its path. */
export const traceIdOf = ({ traceId, input }: BatchEntry): string => traceId ?? input.label;

/** Undefined if the batch is too small, or measures nothing that has a critical path. */
export async function explainSlowTail(
  entries: BatchEntry[],
  params: Row,
  analyser: Analyser,
): Promise<SlowTail | undefined> {
  if (NARROWING.some((name) => params[name] != null && params[name] !== '')) return undefined;
  const chosen = chooseSides(entries, aggregate(entries, entries.length).metrics);
  const source = chosen && profileFor(chosen.spread.key);
  if (!chosen || !source) return undefined;
  const { spread, basis } = chosen;
  const { key, label, unit = '' } = spread;

  async function profile({ ordinal }: Sample) {
    const entry = entries.find((one) => one.ordinal === ordinal);
    if (!entry || !source) return [];
    const traceId = traceIdOf(entry);
    const result = await tryAnalyse(analyser, traceId, source.skillId, { package: entry.subject?.package });
    const found = typeof result === 'string' ? undefined : readProfile(traceId, result, source.column);
    return found ? [{ ...found, ordinal }] : [];
  }
  const profiles = (
    await pMap(chosen.profiled.flat(), profile, { concurrency: analyser.concurrency })
  ).flat();
  const [usual = [], slow = []] = chosen.profiled.map((side) =>
    profiles.filter(({ ordinal }) => side.some((sample) => sample.ordinal === ordinal)),
  );
  const options = { share: source.share, budget: 1, isMixed: basis !== 'cluster' };
  const found = explain({ key, label, unit, verdict: 'regressed' }, [usual, slow], options);
  if (!found) return undefined;

  const sideOf = (samples: Sample[], profiled: typeof slow): SlowTail['slow'] => ({
    count: samples.length,
    p50: median(samples.map(({ value }) => value)),
    profiledOrdinals: profiled.map(({ ordinal }) => ordinal),
  });
  // A cluster was not made by picking, and the JIT's work is no part of the total.
  const isReal = (cause: Cause): boolean =>
    basis === 'cluster' || cause.kind === 'compilation' || isBeyondUsual(cause, found.flame.baselineMs);
  return {
    metricKey: key,
    label,
    unit,
    basis,
    slow: sideOf(chosen.slow, slow),
    usual: sideOf(chosen.usual, usual),
    // The profiles' tables are not kept with the batch.
    causes: found.causes.filter(isReal).map((cause) => ({ ...cause, evidenceRefIds: [] })),
    slowerAlike:
      basis === 'cluster' || (found.slowerAlike?.appPct ?? 0) >= MIN_ALIKE_PCT
        ? found.slowerAlike
        : undefined,
  };
}
