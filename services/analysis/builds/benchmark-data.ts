import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import Type from 'typebox';
import Value from 'typebox/value';
import type { Device } from '../../../schemas/generated/builds.js';
import { CodedError, messageOf } from '../../platform/errors.js';
import { FRAME_KEYS, FRAME_PERCENTILES, FRAME_SAMPLES, keyOf, sampledKey } from '../gate/metric-keys.js';
import { deviceOf } from '../metadata.js';
import { percentile } from '../statistics.js';

const MAX_ITERATIONS = 10_000;
const { Optional: Maybe, Object: Fields, String: Text } = Type;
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
      repeatIterations: Maybe(Type.Integer({ maximum: MAX_ITERATIONS })),
      thermalThrottleSleepSeconds: Maybe(Type.Number()),
    }),
    { maxItems: 1000 },
  ),
});

export interface Reported {
  name: string;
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
  const length = Math.max(0, ...lists.map(([, values]) => values.length));
  return Array.from({ length }, (_value, index) =>
    Object.fromEntries(
      lists.flatMap(([key, values]) => (values[index] === undefined ? [] : [[key, values[index]]])),
    ),
  );
}

/** Each iteration's percentiles. Old files have no frameCount, which a gate needs to notice frames that vanished. */
function summariesOf(metric: string, runs: number[][]): [key: string, values: (number | undefined)[]][] {
  const summaries: ReturnType<typeof summariesOf> = FRAME_PERCENTILES.map((percent) => [
    sampledKey(metric, percent),
    runs.map((samples) => (samples.length > 0 ? percentile(samples, percent) : undefined)),
  ]);
  if (FRAME_KEYS.includes(sampledKey(metric, 50)))
    summaries.push([FRAME_SAMPLES, runs.map(({ length }) => length)]);
  return summaries;
}

export function readBenchmarkData(
  filename: string,
  bytes: Uint8Array,
): { device?: Device; benchmarks: Reported[] } {
  const broken = (problem: string): CodedError =>
    new CodedError('invalid_benchmark_data', `${filename}: ${problem}.`);
  let data: unknown;
  try {
    data = JSON.parse(legacyHookDecode(bytes));
  } catch (error) {
    throw broken(`it is not JSON (${messageOf(error)})`);
  }
  if (!Value.Check(BenchmarkData, data)) {
    const [error] = Value.Errors(BenchmarkData, data);
    throw broken(`${error?.instancePath.slice(1).replaceAll('/', '.') || 'the file'} ${error?.message}`);
  }
  const { build, cpuLocked } = data.context ?? {};
  return {
    device: deviceFrom(build?.fingerprint, { model: build?.model, sdk: build?.version?.sdk, cpuLocked }),
    benchmarks: data.benchmarks.map(
      ({
        name,
        className,
        metrics = {},
        sampledMetrics = {},
        repeatIterations,
        thermalThrottleSleepSeconds,
      }) => ({
        name: `${className.split('.').at(-1)}.${name}`,
        single: byPosition(Object.entries(metrics).map(([metric, { runs }]) => [keyOf(metric), runs])),
        sampled: byPosition(
          Object.entries(sampledMetrics).flatMap(([metric, { runs }]) => summariesOf(metric, runs)),
        ),
        repeatIterations,
        wasThrottled: Boolean(thermalThrottleSleepSeconds),
      }),
    ),
  };
}
