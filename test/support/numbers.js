export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Linear interpolation at p × (n − 1), as Macrobenchmark defines it. */
export function percentile(values, p) {
  const sorted = values.toSorted((a, b) => a - b);
  const position = (p / 100) * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return below + (above - below) * (position % 1);
}

export function near(t, actual, expected, message, tolerance = 1e-4) {
  t.ok(
    typeof actual === 'number' && Math.abs(actual - expected) <= tolerance,
    `${message}: ${actual} is ${expected}`,
  );
}
