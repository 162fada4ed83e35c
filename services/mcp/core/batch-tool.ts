// The tool that runs one Skill on many traces.
import Type, { type TObject } from 'typebox';
import { BatchRequest, type BatchEntry, type Spread } from '../../../schemas/generated/batches.js';
import {
  batchAnswer,
  describeTail,
  describeTailCause,
  measuredSpreads,
  recurringFindings,
  traceIdOf,
  type BatchView,
} from '../../batches/core/index.js';
import { pick } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';

const MAX = { groups: 20, metricsOfAGroup: 12, findings: 8, traces: 5 };
const FIGURES = ['min', 'p50', 'p90', 'p95', 'max', 'mean'] as const;

export type BatchOver<Selection> = Pick<BatchRequest, 'skillId' | 'params' | 'groupBy'> & Selection;
export type BatchResult = BatchView & { report?: { reportUrl: string } };

export const BATCH_DESCRIPTION =
  "Runs one Skill on many traces. Gives each metric's spread, whether its values fall into clusters and by which tag, how many traces have each finding, and the slices that set the slowest traces apart.";

const { skillId, params, groupBy } = BatchRequest.properties;
export const batchParameters = (selection: TObject): TObject =>
  Type.Object(
    {
      skillId: Type.String({ ...skillId, description: 'As list_skills gives it.' }),
      params: Type.Optional({ ...params, description: "The Skill's inputs, for every trace." }),
      groupBy: Type.Optional({
        ...groupBy,
        description:
          'Keys of tags, "device" or "benchmark". Each combination of their values gets its own figures.',
      }),
      ...selection.properties,
    },
    { additionalProperties: false },
  );

/** Further digits would only fill a model's context. */
const rounded = (value = NaN): number =>
  Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2));

/** Named as the other tools take them. */
const someTraces = (entries: BatchEntry[], ordinals: number[]): string[] =>
  entries
    .filter(({ ordinal }) => ordinals.includes(ordinal))
    .slice(0, MAX.traces)
    .map(traceIdOf);

/** A row for each metric, and the few clusters and outliers beside them. */
function figuresOf(entries: BatchEntry[], all: Spread[], most = Infinity): object {
  const spreads = measuredSpreads(entries, all).slice(0, most);
  return {
    metrics: spreads.map((spread) => [
      spread.key,
      spread.unit,
      spread.count,
      ...FIGURES.map((figure) => rounded(spread[figure])),
    ]),
    clusters: spreads
      .filter(({ clusters }) => clusters)
      .map(({ key, clusteredBy, clusters = [] }) => ({
        key,
        clusteredBy,
        levels: clusters.map(({ p50, tagValues, ordinals }) => ({
          p50: rounded(p50),
          tagValues,
          count: ordinals.length,
          oneTrace: someTraces(entries, ordinals)[0],
        })),
      })),
    outliers: spreads
      .filter(({ outlierOrdinals }) => outlierOrdinals.length > 0)
      .map(({ key, outlierOrdinals: ordinals }) => ({
        key,
        count: ordinals.length,
        someTraces: someTraces(entries, ordinals),
      })),
  };
}

/** Without each trace's values. A batch that gave nothing is an error, so that the model mends its call. */
export function briefBatch(batch: BatchResult): object {
  const { status, perTrace, aggregate, report } = batch;
  const { metrics, groups, slowTail, limitations } = aggregate;
  const failed = perTrace.filter(({ error }) => error);
  if (status === 'failed') {
    const { code = '', message = '' } = batch.error ?? {
      code: failed[0]?.errorCode,
      message: failed[0]?.error,
    };
    throw new CodedError(code as CodedError['code'], message);
  }
  return {
    status,
    summary: batchAnswer(batch),
    columns: ['key', 'unit', 'count', ...FIGURES],
    ...figuresOf(perTrace, metrics),
    groupCount: groups?.length,
    groups: groups?.slice(0, MAX.groups).map(({ subject, tags, metrics: own }) => ({
      subject,
      tags,
      ...figuresOf(perTrace, own, MAX.metricsOfAGroup),
    })),
    findings: recurringFindings(batch)
      .slice(0, MAX.findings)
      .map(({ traceCount, onlyIn, example: { severity, message, ordinal } }) => ({
        traceCount,
        onlyInGroup: onlyIn,
        severity,
        example: message,
        exampleTrace: someTraces(perTrace, [ordinal])[0],
      })),
    slowTail: slowTail && {
      summary: describeTail(slowTail),
      causes: slowTail.causes.map((cause) => ({
        text: describeTailCause(cause),
        ...pick(cause, 'kind', 'slice', 'thread', 'state', 'location'),
        deltaMs: rounded(cause.deltaMs),
      })),
    },
    // The limitations name traces by their ordinals.
    someFailures: failed
      .slice(0, MAX.traces)
      .map((entry) => ({ ordinal: entry.ordinal, trace: traceIdOf(entry), error: entry.error })),
    limitations,
    reportUrl: report?.reportUrl,
  };
}
