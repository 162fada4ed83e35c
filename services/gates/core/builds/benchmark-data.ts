import Type from 'typebox';
import { Compile } from 'typebox/compile';
import type { Device } from '../../../../schemas/generated/gates/builds.js';
import { deviceOf } from '../../../analysis/metadata.js';
import { percentile } from '../../../analysis/statistics.js';
import { CodedError, messageOf } from '../../../platform/errors.js';
import { fingerprint } from '../../../platform/hash.js';
import { isNestedBeyond } from '../../../platform/nesting.js';
import { cleanValue } from '../../../platform/text.js';
import { FRAME_PERCENTILES, keyOf, sampledKey } from '../metrics/keys.js';
import { describeMetric } from '../metrics/table.js';
import { baseName, traceName } from './filenames.js';

const MAX_ITERATIONS = 10_000;
const MAX_NESTING = 32;
/** What a build's measurements may take as they are stored, and how many metrics its benchmarks may have between them. */
const MAX_WEIGHT = { bytes: 16 << 20, series: 20_000 };
/** Lost iterations are listed, but one figure in a file must not fill the memory. */
const MAX_LISTED = { ofOne: 100, inAFile: 2000 };
/** Microbenchmark puts each check that was suppressed before a test's name. It is still the same test. */
const SUPPRESSED_CHECKS =
  /^((DEBUGGABLE|EMULATOR|ENG-BUILD|CODE-COVERAGE|UNLOCKED|(UNSUSTAINED-)?ACTIVITY-MISSING|SIMPLEPERF|LOW-BATTERY|PROFILED|NOT-AOT-COMPILED)_)+/;

const { Optional: Maybe, Object: Fields } = Type;
const Text = () => Type.String({ maxLength: 2000 });
const Nullable = <Schema extends Type.TSchema>(schema: Schema) => Maybe(Type.Union([schema, Type.Null()]));
const Numbers = Type.Array(Type.Number());
const runsOf = <Run extends Type.TSchema>(run: Run) =>
  Type.Record(Type.String(), Fields({ runs: Type.Array(run, { maxItems: MAX_ITERATIONS }) }));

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
      params: Nullable(Type.Record(Type.String(), Type.Unknown())),
      repeatIterations: Nullable(Type.Integer()),
      thermalThrottleSleepSeconds: Nullable(Type.Number()),
      profilerOutputs: Nullable(Type.Array(Fields({ label: Maybe(Text()), filename: Text() }))),
    }),
    { maxItems: 10_000 },
  ),
});

const validator = Compile(BenchmarkData);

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
  /** How many iterations to list if some were lost. */
  maxListed: number;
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

function toReported(entry: Entry): Omit<Reported, 'filename' | 'device' | 'maxListed'> {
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

export type Weight = typeof MAX_WEIGHT;

export interface Results {
  /** The same for two copies of a file, however they are laid out. */
  digest: string;
  weight: Weight;
  benchmarks: Reported[];
}

/** Told from the lengths alone, before anything is built. Each value is stored with its metric's name. */
function weightOf(entries: Entry[]): Weight {
  const weight = { bytes: 0, series: 0 };
  for (const entry of entries) {
    const single = Object.entries(entry.metrics ?? {});
    const sampled = Object.entries(entry.sampledMetrics ?? {}).flatMap((metric) =>
      FRAME_PERCENTILES.map(() => metric),
    );
    weight.series += Math.max(1, single.length + sampled.length);
    weight.bytes += 2 * (entry.className + entry.name).length + paramsBeyondName(entry).length;
    for (const [name, { runs }] of [...single, ...sampled])
      weight.bytes += (name.length + 45) * (runs.length + 1);
  }
  return weight;
}

export function checkWeight(filename: string, { bytes, series }: Weight): void {
  if (bytes <= MAX_WEIGHT.bytes && series <= MAX_WEIGHT.series) return;
  throw new CodedError(
    'invalid_benchmark_data',
    `With ${filename}, the build has more than ${MAX_WEIGHT.series} metrics or 16 MiB of measurements, which is about 250,000 values. Upload it in parts.`,
  );
}

export function readBenchmarkData(filename: string, json: string): Results {
  const broken = (problem: string): CodedError =>
    new CodedError('invalid_benchmark_data', `${filename}: ${problem}.`);
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    throw broken(`it is not JSON (${messageOf(error)})`);
  }
  if (isNestedBeyond(data, MAX_NESTING)) throw broken(`it is nested more than ${MAX_NESTING} deep`);
  // JSON can spell a NUL or half a surrogate pair only as an escape.
  if (/\\u(0000|d)/i.test(json)) data = cleanValue(data);
  if (!validator.Check(data)) {
    const [error] = validator.Errors(data);
    throw broken(`${error?.instancePath.slice(1).replaceAll('/', '.') || 'the file'} ${error?.message}`);
  }
  const { build, cpuLocked } = data.context ?? {};
  const device = deviceFrom(build?.fingerprint, { model: build?.model, sdk: build?.version?.sdk, cpuLocked });
  const weight = weightOf(data.benchmarks);
  checkWeight(filename, weight);
  const maxListed = Math.min(MAX_LISTED.ofOne, Math.floor(MAX_LISTED.inAFile / data.benchmarks.length));
  const benchmarks = data.benchmarks.map((entry) => ({ filename, device, maxListed, ...toReported(entry) }));
  const digests = benchmarks.map(({ fullName, outputs, single, sampled }) =>
    fingerprint([fullName, [...outputs], single, sampled]),
  );
  return { digest: fingerprint([device, digests]), weight, benchmarks };
}
