import type { Benchmark, Build } from '../../../schemas/generated/gates/builds.js';
import type { Trend, TrendPoint } from '../../../schemas/generated/gates/trends.js';
import { median } from '../../analysis/statistics.js';
import { distinct } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { devicesOf, onDevice, pairUp, pick, refusal } from './builds/matching.js';
import { keyOf } from './metrics/keys.js';
import { describeMetric, type MetricInfo } from './metrics/table.js';
import { valuesOf } from './verdict/samples.js';
import { changePoints } from './verdict/series.js';
import { thresholds } from './verdict/thresholds.js';

function stepsIn(points: TrendPoint[], info: MetricInfo): Trend['series'][number]['changePoints'] {
  const values = points.map((point) => point.median);
  const steps = changePoints(
    values,
    (delta, level) => Math.abs(delta) >= thresholds({}, info, level).minEffect,
  );
  return steps.map((index, step) => {
    const before = median(values.slice(steps[step - 1] ?? 0, index));
    const after = median(values.slice(index, steps[step + 1]));
    const { buildId = '', commit = '' } = points[index] ?? {};
    const deltaPct = thresholds({}, info, before).isRelative ? (100 * (after - before)) / before : null;
    return { index, buildId, commit, before, after, delta: after - before, deltaPct };
  });
}

/** `builds` are a branch's, newest first. Each is let go once its point is taken, and the newest to have the benchmark names it. */
export async function trendOf(
  builds: AsyncIterable<Build>,
  wanted: { branch: string; benchmark: string; metric: string },
): Promise<Trend> {
  const key = keyOf(wanted.metric);
  const pointsByDevice = new Map<string, TrendPoint[]>();
  let newest: { name: string }[] | undefined;
  let chosen: Benchmark | undefined;
  for await (const build of builds) {
    const { id: buildId, commit, createdAt, acceptedAt } = build;
    newest ??= build.benchmarks.map(({ name }) => ({ name }));
    for (const device of devicesOf(build)) {
      const { benchmarks } = onDevice(build, device);
      const run = chosen
        ? pairUp(benchmarks, [chosen])[0]?.[0]
        : (chosen = pick(benchmarks, wanted.benchmark));
      if (!run) continue;
      const points = pointsByDevice.get(device) ?? [];
      const values = valuesOf(run.iterations, key);
      const accepted = acceptedAt !== undefined;
      if (values.length > 0)
        points.unshift({ buildId, commit, createdAt, accepted, n: values.length, median: median(values) });
      // The device whose first build is oldest comes first.
      pointsByDevice.delete(device);
      pointsByDevice.set(device, points);
    }
  }
  if (newest && !chosen) throw refusal('No benchmark matches', wanted.benchmark, newest);
  if (chosen && [...pointsByDevice.values()].every(({ length }) => length === 0)) {
    const keys = distinct(chosen.iterations.flatMap(({ metrics }) => Object.keys(metrics)));
    throw new CodedError(
      'invalid_request',
      `${chosen.name} has no metric "${key}". It has: ${keys.join(', ')}.`,
    );
  }
  const info = describeMetric(key);
  return {
    branch: wanted.branch,
    benchmark: chosen?.name ?? wanted.benchmark,
    metric: key,
    label: info.label,
    unit: info.unit,
    direction: info.direction,
    series: [...pointsByDevice].reverse().map(([device, points]) => ({
      device: device || undefined,
      points,
      changePoints: stepsIn(points, info),
    })),
  };
}
