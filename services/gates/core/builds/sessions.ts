// Joins a build's runs into one benchmark for each device and test.
import type { Benchmark, Device } from '../../../../schemas/generated/gates/builds.js';
import { distinct, groupBy } from '../../../platform/collections.js';
import { originOf } from './filenames.js';
import { pairUp } from './matching.js';

export interface MeasuredSession {
  benchmark: Benchmark;
  device?: Device;
  /** Of its JSON, if it has one. */
  filename?: string;
}

function joined([{ benchmark: first }, ...later]: [MeasuredSession, ...MeasuredSession[]]): Benchmark {
  if (later.length === 0) return first;
  const all = [first, ...later.map(({ benchmark }) => benchmark)];
  return {
    ...first,
    package: all.find((one) => one.package)?.package,
    startupType: all.find(({ startupType }) => startupType)?.startupType,
    iterations: all.flatMap(({ iterations }, session) => iterations.map((one) => ({ ...one, session }))),
    isOrderUnknown: all.some(({ isOrderUnknown }) => isOrderUnknown) || undefined,
    reportedMetrics: distinct(all.flatMap(({ reportedMetrics }) => reportedMetrics)),
    warnings: all.flatMap(({ warnings }, session) => warnings.map((text) => `Session ${session}: ${text}`)),
  };
}

/** Two modules, variants or emulators may have a test of the same name. They measure different things, so they stay apart. */
function byModule(sessions: MeasuredSession[]): Benchmark[] {
  const placed = sessions.map((session) => ({ ...session, origin: originOf(session.filename ?? '') }));
  const telling = [0, 1, 2, 3].filter(
    (part) => distinct(placed.map(({ origin }) => origin[part])).length > 1,
  );
  const labelOf = ({ origin }: (typeof placed)[number]): string =>
    distinct(telling.map((part) => origin[part])).join(', ');
  return [...groupBy(placed, labelOf)].map(([label, own]) => {
    const origin = distinct(own[0].origin);
    const benchmark = { ...joined(own), origin: origin.length > 0 ? origin : undefined };
    return label ? { ...benchmark, fullName: `${benchmark.fullName} (${label})` } : benchmark;
  });
}

function onOneDevice(sessions: MeasuredSession[]): Benchmark[] {
  const tests = [...groupBy(sessions, ({ benchmark }) => benchmark.fullName ?? benchmark.name).values()].map(
    (own) => ({ ...own[0].benchmark, own }),
  );
  // A session that left only traces joins those of its test that left JSON too.
  const [reported, traced] = [true, false].map((has) => tests.filter(({ fullName }) => !!fullName === has));
  const benchmarks = pairUp(traced ?? [], reported ?? []).flatMap((pair) =>
    byModule(pair.toReversed().flatMap((test) => test?.own ?? [])),
  );
  const byName = groupBy(benchmarks, ({ name }) => name);
  return benchmarks.map((benchmark) =>
    byName.get(benchmark.name)?.length === 1
      ? benchmark
      : { ...benchmark, name: benchmark.fullName ?? benchmark.name },
  );
}

export function joinSessions(sessions: MeasuredSession[]): { device?: Device; benchmarks: Benchmark[] } {
  const known = sessions.flatMap(({ device }) => device ?? []);
  if (distinct(known.map(({ name }) => name)).length <= 1)
    return { device: known[0], benchmarks: onOneDevice(sessions) };
  return {
    benchmarks: [...groupBy(sessions, ({ device }) => device?.name ?? '').values()].flatMap((own) =>
      onOneDevice(own).map((benchmark) => ({ ...benchmark, device: own[0].device })),
    ),
  };
}
