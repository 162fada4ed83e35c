import { randomUUID } from 'node:crypto';
import type { SceneType, Snapshot } from '../../schemas/generated/snapshots.js';
import type { Actor } from '../access/index.js';
import { batchMetrics } from '../analysis/batch-metrics.js';
import type { Analysed } from '../analysis/skills/present.js';
import { groupOf } from '../analysis/standard-metrics.js';
import { distinct } from '../platform/collections.js';

const SCENES: [RegExp, SceneType][] = [
  [/startup|launch/, 'startup'],
  [/scroll|jank|frame/, 'scrolling'],
  [/click|input|navigation/, 'interaction'],
  [/memory|heap|gc|lmk/, 'memory'],
  [/cpu|sched/, 'cpu'],
];

export const sceneOfSkill = (skillId: string): SceneType =>
  SCENES.find(([pattern]) => pattern.test(skillId))?.[1] ?? 'general';

export interface Origin {
  runId: string;
  traceId: string;
  traceLabel: string;
}

export function toSnapshot(
  actor: Actor,
  { runId, traceId, traceLabel }: Origin,
  analysed: Analysed,
): Snapshot {
  const { skillId, skillName, diagnostics, envelopes, subject, traceMetadata } = analysed;
  const incomplete = diagnostics.find(({ id }) => id === 'trace_quality');
  const findings = diagnostics.filter(
    (diagnostic) => diagnostic.severity !== 'info' && diagnostic !== incomplete,
  );
  const metrics = batchMetrics(analysed)
    .filter(({ promotableMetricKey }) => promotableMetricKey)
    .map(({ key, label, value, unit, direction, missingReason, source }) => ({
      key,
      label,
      value,
      unit,
      direction,
      missingReason,
      group: groupOf(key),
      confidence: value === null ? 0 : incomplete ? 0.5 : 1,
      source: { type: 'skill' as const, ...source },
    }));
  const partialReasons = distinct([
    incomplete?.message,
    metrics.some(({ value }) => value !== null) ? undefined : 'No metric could be measured.',
  ]);
  return {
    schemaVersion: 'analysis_result_snapshot@1',
    id: `snapshot-${randomUUID()}`,
    tenantId: actor.tenantId,
    workspaceId: actor.workspaceId,
    createdBy: actor.userId,
    createdAt: Date.now(),
    // In a batch each trace is a session of its own.
    traceId,
    sessionId: traceId,
    runId,
    traceLabel,
    traceMetadata,
    subject,
    metrics,
    visibility: 'workspace',
    sceneType: sceneOfSkill(skillId),
    title: `${skillName}: ${traceLabel}`,
    userQuery: skillId,
    summary: {
      headline: analysed.summary,
      details: diagnostics.filter(({ severity }) => severity === 'info').map(({ message }) => message),
      risks: findings.map(({ message }) => message),
      recommendations: distinct(findings.flatMap(({ suggestions = [] }) => suggestions)),
      partialReasons,
    },
    findingIds: findings.map(({ id }) => id),
    evidenceRefs: envelopes.map(({ meta: { evidenceRefId: id }, display }) => ({
      id,
      type: 'data_envelope',
      label: display.title,
      dataEnvelopeId: id,
      runId,
    })),
    status: partialReasons.length > 0 ? 'partial' : 'ready',
  };
}
