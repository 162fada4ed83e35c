import type { Benchmark } from '../../../schemas/generated/builds.js';
import type { GateMetric } from '../../../schemas/generated/gates.js';
import { formatChange } from '../format.js';
import { median } from '../statistics.js';
import { drift } from './inference.js';
import type { GateBuild } from './matching.js';
import { describeMetric } from './metric-keys.js';
import { valuesOf } from './samples.js';

const DRIFT = { minIterations: 5, significance: 0.01, minShare: 0.05 };

export function deviceWarnings(baseline: GateBuild | undefined, candidate: GateBuild): string[] {
  const [before, after] = [baseline?.device, candidate.device];
  if (!before || !after) return [];
  if (before.name !== after.name)
    return [`The sides ran on different devices: ${before.name} and ${after.name}.`];
  if (before.fingerprint !== after.fingerprint)
    return [`The sides ran on different system builds: ${before.fingerprint} and ${after.fingerprint}.`];
  const isLockedOnOneSide =
    before.cpuLocked !== undefined && after.cpuLocked !== undefined && before.cpuLocked !== after.cpuLocked;
  return isLockedOnOneSide ? ['The CPU clocks were locked on only one side.'] : [];
}

/** What is wrong with one side by itself. */
export function sideWarnings(
  side: 'baseline' | 'candidate',
  benchmark: Benchmark | undefined,
  gated: GateMetric[],
): string[] {
  if (!benchmark) return [];
  const ofMetrics = gated.flatMap(({ key, label, unit }) => {
    const values = valuesOf(benchmark.iterations, key);
    const lacking = benchmark.iterations.length - values.length;
    const { change, pValue } = drift(values);
    const drifts =
      values.length >= DRIFT.minIterations &&
      pValue < DRIFT.significance &&
      !describeMetric(key).isAbsolute &&
      Math.abs(change) >= DRIFT.minShare * median(values);
    return [
      ...(lacking > 0 && values.length > 0
        ? [`${lacking} of ${benchmark.iterations.length} iterations lack ${label}.`]
        : []),
      ...(drifts
        ? [
            `${label} drifts by ${formatChange(change, unit)} from the first iteration to the last, as when a device heats up or caches warm. The test takes iterations to be independent.`,
          ]
        : []),
    ];
  });
  return [...benchmark.warnings, ...ofMetrics].map((warning) => `In the ${side}: ${warning}`);
}
