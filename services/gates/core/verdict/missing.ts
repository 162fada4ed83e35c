// Why a metric cannot be compared. A measurement that vanished would otherwise look like a great improvement.
import { formatValue } from '../../../analysis/format.js';
import { median } from '../../../analysis/statistics.js';
import { valuesOf, type MetricQuestion, type Samples } from './samples.js';

/** A section that no trace has is reported as zero. */
export function isOnNeitherSide({ sides, key }: MetricQuestion): boolean {
  const values = valuesOf([...sides.baseline.flat(), ...sides.candidate], key);
  return key.startsWith('section.') ? values.every((value) => value === 0) : values.length === 0;
}

export function whyMissing(question: MetricQuestion, samples: Samples): string | undefined {
  const { sides, key, info } = question;
  const [baseline, candidate] = [samples.baseline.flat(), samples.candidate.flat()];
  if (isOnNeitherSide(question)) {
    return key.startsWith('section.')
      ? 'Neither side has this section. Check its name.'
      : 'Neither side has this metric. Check its spelling, and that the benchmark or its traces record it.';
  }
  if (baseline.length === 0) return 'The baseline does not have this metric. Measure it there too.';

  // Microbenchmark runs some metrics less often than others, so the baseline tells how many to expect.
  const earlier = sides.baseline.filter((build) => valuesOf(build, key).length > 0).flat();
  const expected = (sides.candidate.length * valuesOf(earlier, key).length) / earlier.length;
  if (candidate.length === 0)
    return 'The candidate does not have this metric. Measure it again, or accept the build if it was dropped on purpose.';
  if (candidate.length * 2 < expected)
    return `Only ${candidate.length} of the candidate's ${sides.candidate.length} iterations have this metric. Look for crashes, and run it again.`;

  const hasFallen = baseline.includes(0)
    ? median(baseline) > 0 && candidate.every((value) => value === 0)
    : median(candidate) === 0;
  return info.vanishesAtZero && hasFallen
    ? `It fell from ${formatValue(median(baseline), info.unit)} to 0. Check whether what it measures was renamed or not recorded. If it is meant to be gone, accept the build or use it as the new baseline.`
    : undefined;
}

/** `share` of the baseline's frames is the least that will do. */
export function whyTooFewFrames({ sides, info }: MetricQuestion, share: number): string | undefined {
  const counts = info.frameCounts.map((countKey) =>
    [sides.baseline.flat(), sides.candidate].map((iterations) => median(valuesOf(iterations, countKey))),
  );
  const [before, after] = counts.find(([old = NaN, now = NaN]) => now < old * share) ?? [];
  return after === undefined
    ? undefined
    : `The candidate has ${after} frames where the baseline has ${before}. Check that the test still draws the same thing.`;
}
