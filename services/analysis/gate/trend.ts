import type { Build } from '../../../schemas/generated/builds.js';
import type { Trend, TrendPoint } from '../../../schemas/generated/trends.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { median } from '../statistics.js';
import { changePoints } from './inference.js';
import { pickName } from './matching.js';
import { describeMetric, keyOf } from './metric-keys.js';
import { valuesOf } from './samples.js';
import { thresholds } from './thresholds.js';

/** `builds` are a branch's, oldest first. */
export function trendOf(
  builds: Build[],
  wanted: { branch: string; benchmark: string; metric: string },
): Trend {
  const all = builds.flatMap((build) => build.benchmarks.map((benchmark) => ({ build, benchmark })));
  const name =
    all.length > 0
      ? pickName(distinct(all.map(({ benchmark }) => benchmark.name)), wanted.benchmark)
      : wanted.benchmark;
  const runs = all.filter(({ benchmark }) => benchmark.name === name);
  const key = keyOf(wanted.metric);
  const keys = distinct(
    runs.flatMap(({ benchmark }) => benchmark.iterations.flatMap(({ metrics }) => Object.keys(metrics))),
  );
  if (runs.length > 0 && !keys.includes(key))
    throw new CodedError('invalid_request', `${name} has no metric "${key}". It has: ${keys.join(', ')}.`);
  const info = describeMetric(key);

  const series = [...groupBy(runs, ({ build }) => build.device?.name ?? '')].map(([device, onDevice]) => {
    const points = onDevice.flatMap(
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
