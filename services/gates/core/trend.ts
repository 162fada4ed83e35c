import type { Benchmark, Build } from '../../../schemas/generated/gates/builds.js';
import type { Trend, TrendPoint } from '../../../schemas/generated/gates/trends.js';
import { median } from '../../analysis/statistics.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { devicesOf, onDevice, pairUp, pick, refusal } from './builds/matching.js';
import { keyOf } from './metrics/keys.js';
import { describeMetric, type MetricInfo } from './metrics/table.js';
import { changeBetween } from './verdict/branch-level.js';
import { isConfirmed, levelsOf } from './verdict/levels.js';
import { valuesOf } from './verdict/samples.js';

interface Sample {
  point: TrendPoint;
  values: number[];
  system?: string;
}

export function sampleOf(build: Build, run: Benchmark, key: string): Sample | undefined {
  const { id: buildId, commit, createdAt, acceptedAt } = build;
  const values = valuesOf(run.iterations, key);
  if (values.length === 0) return undefined;
  const accepted = acceptedAt !== undefined;
  const point = { buildId, commit, createdAt, accepted, n: values.length, median: median(values) };
  return { point, values, system: (run.device ?? build.device)?.fingerprint };
}

function levelsIn(
  samples: Sample[],
  info: MetricInfo,
): Pick<Trend['series'][number], 'level' | 'changePoints'> {
  if (samples.length === 0) return { changePoints: [] };
  const commits = [...groupBy(samples, ({ point }) => point.commit)].map(([commit, own]) => ({
    commit,
    isAccepted: false,
    runs: own.map(({ point: { buildId }, values }) => ({ buildId, values })),
  }));
  const levels = levelsOf(commits, info);
  const held = levels.stretches.filter(({ points }) => isConfirmed(points));
  const changePoints = held.slice(1).flatMap(({ points: [start], first }, previous) => {
    const { before, after, deltaPct, minEffects } = changeBetween(
      levels,
      info,
      held[previous]?.last ?? first,
      first,
    );
    const index = samples.findIndex(({ point }) => point.commit === start?.commit);
    const { buildId = '', commit = '' } = samples[index]?.point ?? {};
    return Math.abs(minEffects) < 1
      ? []
      : { index, buildId, commit, before, after, delta: after - before, deltaPct };
  });
  const latest = held.at(-1) ?? levels.stretches.at(-1);
  return { level: latest && levels.valueAt(latest.last.height), changePoints };
}

/** A system update starts a new series, unless most builds have a system of their own. */
export function trendSeriesOf(device: string, samples: Sample[], info: MetricInfo): Trend['series'] {
  const systems = [...groupBy(samples, ({ system }) => system ?? '').values()];
  const isSplit = systems.length > 1 && systems.length <= Math.max(2, samples.length / 2);
  return (isSplit ? systems : [samples]).map((own) => ({
    device: device || undefined,
    system: isSplit ? own[0]?.system : undefined,
    points: own.map(({ point }) => point),
    ...levelsIn(own, info),
  }));
}

/** `builds` are a branch's, from its latest commit back. Each is let go once its point is taken, and the newest to have the benchmark names it. */
export async function trendOf(
  builds: AsyncIterable<Build>,
  wanted: { branch: string; benchmark: string; metric: string },
): Promise<Trend> {
  const key = keyOf(wanted.metric);
  const pointsByDevice = new Map<string, Sample[]>();
  let newest: { name: string }[] | undefined;
  let chosen: Benchmark | undefined;
  for await (const build of builds) {
    newest ??= build.benchmarks.map(({ name }) => ({ name }));
    for (const device of devicesOf(build)) {
      const { benchmarks } = onDevice(build, device);
      const run = chosen
        ? pairUp(benchmarks, [chosen])[0]?.[0]
        : (chosen = pick(benchmarks, wanted.benchmark));
      if (!run) continue;
      const points = pointsByDevice.get(device) ?? [];
      const sample = sampleOf(build, run, key);
      if (sample) points.unshift(sample);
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
    series: [...pointsByDevice]
      .reverse()
      .flatMap(([device, samples]) => trendSeriesOf(device, samples, info)),
  };
}
