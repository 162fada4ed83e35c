import type { Benchmark, Iteration } from '../../../../schemas/generated/gates/builds.js';
import { distinct } from '../../../platform/collections.js';
import type { Reported } from './benchmark-data.js';

const AGREEMENT = 0.001;

type Values = Record<string, number>;

const sharedKeys = (a: Values, b: Values): string[] => Object.keys(a).filter((key) => Object.hasOwn(b, key));
const differingKeys = (a: Values, b: Values): string[] =>
  sharedKeys(a, b).filter((key) => Math.abs((a[key] ?? 0) - (b[key] ?? 0)) > AGREEMENT);

/** Finds each reported run's iteration by its values, or gives up. */
function alignByValue(runs: Values[], traced: Iteration[]): number[] | undefined {
  const indices: number[] = [];
  for (const run of runs) {
    const match = traced.find(
      ({ index, metrics }) =>
        index > (indices.at(-1) ?? -1) &&
        sharedKeys(run, metrics).length > 0 &&
        differingKeys(run, metrics).length === 0,
    );
    if (!match) return undefined;
    indices.push(match.index);
  }
  return indices;
}

/** Lays benchmarkData.json's values over those of the traces. The JSON is the authority. */
export function withReported(
  benchmark: Benchmark,
  { single, sampled, repeatIterations, maxListed, wasThrottled, isMicro }: Reported,
): Benchmark {
  const traced = new Map(benchmark.iterations.map((iteration) => [iteration.index, iteration]));
  const expected = repeatIterations ?? Math.max(sampled.length, traced.size);
  const isShort = single.length > 0 && single.length < expected;
  const aligned = isShort ? alignByValue(single, benchmark.iterations) : undefined;
  const singleAt = new Map(single.map((values, position) => [aligned?.[position] ?? position, values]));
  const reportedMetrics = distinct([...single, ...sampled].flatMap(Object.keys));

  const disagreements: string[] = [];
  const iterations = distinct([
    ...traced.keys(),
    ...singleAt.keys(),
    ...sampled.keys(),
    ...Array(isShort ? Math.min(expected, Math.max(maxListed, 2 * single.length + 1)) : 0).keys(),
  ])
    .sort((a, b) => a - b)
    .map((index): Iteration => {
      const { traceId, metrics: own = {} } = traced.get(index) ?? {};
      const reported = { ...singleAt.get(index), ...sampled[index] };
      const comparable = isShort && !aligned ? (sampled[index] ?? {}) : reported;
      disagreements.push(
        ...differingKeys(comparable, own).map(
          (key) => `${key} in iteration ${index} is ${reported[key]}, and ${own[key]} in its trace`,
        ),
      );
      const unreported = Object.entries(own).filter(([key]) => !reportedMetrics.includes(key));
      return { index, traceId, metrics: { ...reported, ...Object.fromEntries(unreported) } };
    });

  const more = disagreements.length > 1 ? `, with ${disagreements.length - 1} more differences` : '';
  const warnings = [
    isShort &&
      `benchmarkData.json has ${single.length} of ${expected} iterations${aligned ? '.' : ', and which ones cannot be told. They are numbered in order, and are not paired.'}`,
    disagreements.length > 0 &&
      `benchmarkData.json differs from the traces, and its values are used: ${disagreements[0]}${more}.`,
    wasThrottled && 'The device overheated during the benchmark, which paused for it to cool.',
  ];
  return {
    ...benchmark,
    iterations,
    reportedMetrics,
    isMicro: isMicro || undefined,
    isOrderUnknown: (isShort && !aligned) || undefined,
    warnings: [...benchmark.warnings, ...warnings.filter((warning) => warning !== false)],
  };
}
