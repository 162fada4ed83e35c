import Type from 'typebox';
import Value from 'typebox/value';
import type { Device } from '../../../schemas/generated/builds.js';
import { CodedError, messageOf } from '../../platform/errors.js';
import { fingerprint } from '../../platform/hash.js';
import { isNestedBeyond } from '../../platform/nesting.js';
import { FRAME_PERCENTILES, keyOf, sampledKey } from '../gate/metric-keys.js';
import { describeMetric } from '../gate/metric-table.js';
import { deviceOf } from '../metadata.js';
import { percentile } from '../statistics.js';
import { baseName, traceName } from './filenames.js';

const MAX_ITERATIONS = 10_000;
const MAX_NESTING = 32;
/** Microbenchmark puts each check that was suppressed before a test's name. It is still the same test. */
const SUPPRESSED_CHECKS =
  /^((DEBUGGABLE|EMULATOR|ENG-BUILD|CODE-COVERAGE|UNLOCKED|(UNSUSTAINED-)?ACTIVITY-MISSING|SIMPLEPERF|LOW-BATTERY|PROFILED|NOT-AOT-COMPILED)_)+/;

const { Optional: Maybe, Object: Fields, String: Text } = Type;
const Nullable = <Schema extends Type.TSchema>(schema: Schema) => Maybe(Type.Union([schema, Type.Null()]));
const Numbers = Type.Array(Type.Number());
const runsOf = <Run extends Type.TSchema>(run: Run) =>
  Type.Record(Text(), Fields({ runs: Type.Array(run, { maxItems: MAX_ITERATIONS }) }));

/** The fields that we read. Old files lack many, and new ones add more. */
const BenchmarkData = Fields({
  context: Maybe(
    Fields({
      build: Maybe(
        Fields({
          fingerprint: Maybe(Text()),
          model: Maybe(Text()),
          version: Maybe(Fields({ sdk: Maybe(Type.Number()) })),
        }),
      ),
      cpuLocked: Maybe(Type.Boolean()),
    }),
  ),
  benchmarks: Type.Array(
    Fields({
      name: Text(),
      className: Text(),
      metrics: Maybe(runsOf(Type.Number())),
      sampledMetrics: Maybe(runsOf(Numbers)),
      params: Nullable(Type.Record(Text(), Type.Unknown())),
      repeatIterations: Nullable(Type.Integer()),
      thermalThrottleSleepSeconds: Nullable(Type.Number()),
      profilerOutputs: Nullable(Type.Array(Fields({ label: Maybe(Text()), filename: Text() }))),
    }),
    { maxItems: 10_000 },
  ),
});

type Entry = Type.Static<typeof BenchmarkData>['benchmarks'][number];

/** One benchmark in one JSON file. */
export interface Reported {
  filename: string;
  device?: Device;
  className: string;
  method: string;
  name: string;
  fullName: string;
  isMicro: boolean;
  /** The files that it lists, each with the iteration that it measured, if it measured one. */
  outputs: Map<string, number | undefined>;
  /** By position in `runs`. Macrobenchmark leaves out an iteration that lacks any of them, so that may not be its number. */
  single: Record<string, number>[];
  /** Percentiles of each iteration's own frames, by iteration. */
  sampled: Record<string, number>[];
  repeatIterations?: number;
  wasThrottled: boolean;
}

export function deviceFrom(
  fingerprint: string | undefined,
  known: Omit<Device, 'name'> = {},
): Device | undefined {
  const { deviceModel, androidVersion } = deviceOf(fingerprint);
  const name = deviceModel ? `${deviceModel}, Android ${androidVersion}` : (known.model ?? fingerprint);
  return name === undefined ? undefined : { name, fingerprint, ...known };
}

/** Turns lists by metric into a record for each position. */
function byPosition(lists: [key: string, values: (number | undefined)[]][]): Record<string, number>[] {
  const positions: [string, number][][] = [];
  for (const [key, values] of lists) {
    for (const [position, value] of values.entries()) {
      const entries = (positions[position] ??= []);
      if (value !== undefined) entries.push([key, value]);
    }
  }
  return positions.map((entries) => Object.fromEntries(entries));
}

/** Each iteration's percentiles. Old files have no frameCount, which a gate needs to notice frames that vanished. */
function summariesOf(metric: string, runs: number[][]): [key: string, values: (number | undefined)[]][] {
  const summaries: ReturnType<typeof summariesOf> = FRAME_PERCENTILES.map((percent) => [
    sampledKey(metric, percent),
    runs.map((samples) => (samples.length > 0 ? percentile(samples, percent) : undefined)),
  ]);
  const [countKey] = describeMetric(sampledKey(metric, 50)).frameCounts;
  if (countKey) summaries.push([countKey, runs.map(({ length }) => length)]);
  return summaries;
}

/** Some versions label the profiling pass as one more iteration, while naming its file as the first. */
function outputsOf({ profilerOutputs, repeatIterations }: Entry): Reported['outputs'] {
  const outputs: Reported['outputs'] = new Map();
  const taken = new Set<number>();
  for (const { label = '', filename } of profilerOutputs ?? []) {
    const named = traceName(filename).index;
    const index = Number(/^Trace Iteration (\d+)$/i.exec(label)?.[1] ?? (label ? NaN : named));
    const isMeasured =
      index === (named ?? index) && index < (repeatIterations ?? Infinity) && !taken.has(index);
    if (isMeasured) taken.add(index);
    outputs.set(baseName(filename), isMeasured ? index : undefined);
  }
  return outputs;
}

/** AndroidX reads `params` out of the name, so only other writers have any that the name lacks. */
function paramsBeyondName({ name, params }: Entry): string {
  const beyond = Object.entries(params ?? {})
    .map(([key, value]) => [key, typeof value === 'string' ? value : JSON.stringify(value)])
    .filter((pair) => !['=', ':'].some((sign) => name.includes(pair.join(sign))))
    .map((pair) => pair.join('='));
  return beyond.length > 0 ? `[${beyond.sort().join(',')}]` : '';
}

function toReported(entry: Entry): Omit<Reported, 'filename' | 'device'> {
  const { name, className, metrics = {}, sampledMetrics = {} } = entry;
  const isMicro = Object.hasOwn(metrics, 'timeNs');
  const method = name.replace(SUPPRESSED_CHECKS, '');
  return {
    className,
    method,
    name: `${className.split('.').at(-1)}.${name}`,
    fullName: `${className}.${method}${paramsBeyondName(entry)}`,
    isMicro,
    outputs: outputsOf(entry),
    single: byPosition(Object.entries(metrics).map(([metric, { runs }]) => [keyOf(metric), runs])),
    sampled: byPosition(
      Object.entries(sampledMetrics).flatMap(([metric, { runs }]) => summariesOf(metric, runs)),
    ),
    // In Microbenchmark it counts the loops within one run.
    repeatIterations: isMicro ? undefined : (entry.repeatIterations ?? undefined),
    wasThrottled: Boolean(entry.thermalThrottleSleepSeconds),
  };
}

/** `digest` is the same for two copies of a file, however they are laid out. */
export function readBenchmarkData(
  filename: string,
  json: string,
): { digest: string; benchmarks: Reported[] } {
  const broken = (problem: string): CodedError =>
    new CodedError('invalid_benchmark_data', `${filename}: ${problem}.`);
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    throw broken(`it is not JSON (${messageOf(error)})`);
  }
  if (isNestedBeyond(data, MAX_NESTING)) throw broken(`it is nested more than ${MAX_NESTING} deep`);
  if (!Value.Check(BenchmarkData, data)) {
    const [error] = Value.Errors(BenchmarkData, data);
    throw broken(`${error?.instancePath.slice(1).replaceAll('/', '.') || 'the file'} ${error?.message}`);
  }
  const { build, cpuLocked } = data.context ?? {};
  const device = deviceFrom(build?.fingerprint, { model: build?.model, sdk: build?.version?.sdk, cpuLocked });
  return {
    digest: fingerprint(data),
    benchmarks: data.benchmarks.map((entry) => ({ filename, device, ...toReported(entry) })),
  };
}
