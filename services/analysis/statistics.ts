const OUTLIER_DISTANCE = 3.5;
export const MIN_SAMPLES_FOR_OUTLIERS = 5;

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]): number => sum(values) / values.length;

/** Interpolates linearly at position p × (n − 1), as Macrobenchmark does. */
export function percentile(values: number[], percent: number): number {
  const sorted = Float64Array.from(values).sort();
  const position = (percent / 100) * (sorted.length - 1);
  const below = sorted[Math.floor(position)] ?? NaN;
  return below + ((sorted[Math.ceil(position)] ?? NaN) - below) * (position % 1);
}

export const median = (values: number[]): number => percentile(values, 50);

/** A test for lying over 3.5 median absolute deviations from the median, or undefined where that has no meaning. */
export function outlierTest(values: number[]): ((value: number) => boolean) | undefined {
  if (values.length < MIN_SAMPLES_FOR_OUTLIERS) return undefined;
  const centre = median(values);
  const deviation = median(values.map((value) => Math.abs(value - centre)));
  return deviation > 0 ? (value) => Math.abs(value - centre) / deviation > OUTLIER_DISTANCE : undefined;
}
