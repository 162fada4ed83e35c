import type { Build } from '../../../schemas/generated/builds.js';
import type { Trend, TrendPoint } from '../../../schemas/generated/trends.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { median } from '../statistics.js';
import { onDevice, pick, refusal, seriesOf, devicesOf } from './matching.js';
import { keyOf } from './metric-keys.js';
import { describeMetric } from './metric-table.js';
import { valuesOf } from './samples.js';
import { changePoints } from './series.js';
import { thresholds } from './thresholds.js';

/** `builds` are a branch's, oldest first. */
export function trendOf(
  builds: Build[],
  wanted: { branch: string; benchmark: string; metric: string },
): Trend {
  const runs = distinct(builds.flatMap(devicesOf)).flatMap((device) => {
    const own = builds.map((build) => onDevice(build, device));
    const found = pick(seriesOf(own.toReversed()), wanted.benchmark);
    return own.flatMap((build) => {
      const benchmark = found?.runs.get(build);
      return benchmark ? { build, benchmark } : [];
    });
  });
  const all = builds.flatMap(({ benchmarks }) => benchmarks);
  if (all.length > 0 && runs.length === 0) throw refusal('No benchmark matches', wanted.benchmark, all);
  const name = runs.at(-1)?.benchmark.name ?? wanted.benchmark;
  const key = keyOf(wanted.metric);
  const keys = distinct(
    runs.flatMap(({ benchmark }) => benchmark.iterations.flatMap(({ metrics }) => Object.keys(metrics))),
  );
  if (runs.length > 0 && !keys.includes(key))
    throw new CodedError('invalid_request', `${name} has no metric "${key}". It has: ${keys.join(', ')}.`);
  const info = describeMetric(key);

  const series = [...groupBy(runs, ({ build }) => build.device?.name ?? '')].map(([device, own]) => {
    const points = own.flatMap(
      ({ build: { id, commit, createdAt, acceptedAt }, benchmark }): TrendPoint[] => {
        const values = valuesOf(benchmark.iterations, key);
        return values.length > 0
          ? [
              {
                buildId: id,
                commit,
                createdAt,
                accepted: acceptedAt !== undefined,
                n: values.length,
                median: median(values),
              },
            ]
          : [];
      },
    );
    const values = points.map((point) => point.median);
    const steps = changePoints(
      values,
      (delta, level) => Math.abs(delta) >= thresholds({}, info, level).minEffect,
    );
    const changes = steps.map((index, step) => {
      const [before, after] = [
        median(values.slice(steps[step - 1] ?? 0, index)),
        median(values.slice(index, steps[step + 1])),
      ];
      const { buildId = '', commit = '' } = points[index] ?? {};
      return {
        index,
        buildId,
        commit,
        before,
        after,
        delta: after - before,
        deltaPct: thresholds({}, info, before).isRelative ? (100 * (after - before)) / before : null,
      };
    });
    return { device: device || undefined, points, changePoints: changes };
  });
  return {
    branch: wanted.branch,
    benchmark: name,
    metric: key,
    label: info.label,
    unit: info.unit,
    direction: info.direction,
    series,
  };
}
