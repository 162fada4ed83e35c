// The tool that runs one Skill on many traces.
import Type, { type TObject } from 'typebox';
import { BatchRequest, type Spread } from '../../../schemas/generated/batches.js';
import {
  batchAnswer,
  describeTail,
  describeTailCause,
  measuredSpreads,
  traceIdOf,
  type BatchView,
} from '../../batches/core/index.js';
import { pick } from '../../platform/collections.js';

const MAX = { groups: 20, metricsOfAGroup: 6, traces: 5 };

export type BatchOver<Selection> = Pick<BatchRequest, 'skillId' | 'params' | 'groupBy'> & Selection;
export type BatchResult = BatchView & { report?: { reportUrl: string } };

export const BATCH_DESCRIPTION =
  "Runs one Skill on many traces. Gives each metric's spread, whether its values fall into clusters and by which tag, and the slices that set the slowest traces apart.";

export const batchParameters = (selection: TObject): TObject =>
  Type.Object(
    { ...pick(BatchRequest.properties, 'skillId', 'params', 'groupBy'), ...selection.properties },
    { additionalProperties: false },
  );

/** Without each trace's values, which would fill a model's context. Traces are named as the other tools take them. */
export function briefBatch(batch: BatchResult): object {
  const { status, perTrace, aggregate, report } = batch;
  const { metrics, groups, slowTail, limitations } = aggregate;
  const someOf = (ordinals: number[]): string[] =>
    perTrace
      .filter(({ ordinal }) => ordinals.includes(ordinal))
      .slice(0, MAX.traces)
      .map(traceIdOf);
  const brief = (spreads: Spread[]): object[] =>
    measuredSpreads(perTrace, spreads).map(({ outlierOrdinals, clusters, ...spread }) => ({
      ...spread,
      outlierCount: outlierOrdinals.length,
      someOutliers: someOf(outlierOrdinals),
      clusters: clusters?.map(({ ordinals, ...cluster }) => ({
        ...cluster,
        count: ordinals.length,
        oneTrace: someOf(ordinals)[0],
      })),
    }));
  return {
    status,
    summary: batchAnswer(batch),
    metrics: brief(metrics),
    groupCount: groups?.length,
    groups: groups?.slice(0, MAX.groups).map(({ subject, tags, metrics: own }) => ({
      subject,
      tags,
      metrics: brief(own).slice(0, MAX.metricsOfAGroup),
    })),
    slowTail: slowTail && {
      summary: describeTail(slowTail),
      causes: slowTail.causes.map((cause) => ({
        text: describeTailCause(cause),
        ...pick(cause, 'kind', 'slice', 'thread', 'state', 'deltaMs', 'location'),
      })),
    },
    someFailures: perTrace
      .filter(({ error }) => error)
      .slice(0, MAX.traces)
      .map((entry) => ({ trace: traceIdOf(entry), error: entry.error })),
    limitations,
    reportUrl: report?.reportUrl,
  };
}
