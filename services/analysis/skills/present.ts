import type { Quality } from '../../../schemas/generated/common.js';
import type { Diagnostic, SkillDetail, SkillListing, SkillRun } from '../../../schemas/generated/skills.js';
import { pick } from '../../platform/collections.js';
import { lossIn, MAPPING_WARNINGS } from '../quality.js';
import { keywordsOf, type Skill } from './definition.js';
import type { SkillResult } from './result.js';
import { toSections } from './rows.js';

function qualityDiagnostics({ truncated, warnings }: Quality, unrelatedLosses: string[]): Diagnostic[] {
  const bearing = warnings.filter((warning) => !unrelatedLosses.includes(lossIn(warning) ?? ''));
  if (!truncated && !bearing.some(lossIn)) return [];
  const message = `The trace is incomplete, so these numbers may be wrong. ${bearing.join(' ')}`;
  return [{ id: 'trace_quality', severity: 'warning', message }];
}

function mappingDiagnostics({ mappingFit = 'good' }: Quality): Diagnostic[] {
  const message = MAPPING_WARNINGS[mappingFit];
  const severity = mappingFit === 'unconfirmed' ? 'info' : 'warning';
  return message ? [{ id: 'mapping_fit', severity, message }] : [];
}

/** A result together with the verdict on its trace. This is what batches and snapshots keep, and reports show. */
export type Analysed = Omit<SkillResult, 'unrelatedLosses'> & { quality: Quality };

export const toAnalysed = ({ unrelatedLosses = [], ...result }: SkillResult, quality: Quality): Analysed => ({
  ...result,
  quality,
  diagnostics: [
    ...qualityDiagnostics(quality, unrelatedLosses),
    ...result.diagnostics,
    ...mappingDiagnostics(quality),
  ],
});

export interface RunContext {
  traceId?: string;
  cached: boolean;
  /** By `performance.now()`. */
  startedAt: number;
}

/** A result as callers get it: stamped with their trace, and with its tables in each shape that clients read. */
export function presentRun(
  { envelopes, ...result }: Analysed,
  { traceId, cached, startedAt }: RunContext,
): SkillRun {
  return {
    ...result,
    traceId,
    executionTimeMs: Math.round(performance.now() - startedAt),
    cached,
    sections: toSections(envelopes),
    displayResults: envelopes.map(({ meta, data, display: { title, level, format, columns } }) => ({
      stepId: meta.stepId,
      title,
      level,
      format,
      data,
      columnDefinitions: columns,
    })),
    envelopes: envelopes.map((envelope) => ({ ...envelope, meta: { ...envelope.meta, traceId } })),
  };
}

export const listSkill = (skill: Skill): SkillListing => ({
  id: skill.name,
  name: skill.name,
  displayName: skill.meta.display_name,
  description: skill.meta.description,
  type: skill.type,
  keywords: keywordsOf(skill),
  tags: skill.meta.tags,
});

export function describeSkill(skill: Skill): SkillDetail {
  const { name, inputs = [], metrics = [] } = skill;
  return {
    id: name,
    ...pick(skill, 'name', 'version', 'type', 'meta', 'triggers', 'prerequisites', 'thresholds', 'output'),
    inputs,
    metrics: metrics.map(({ key, label, unit, direction = 'lower_is_better' }) => ({
      key,
      label,
      unit,
      direction,
    })),
    steps: skill.steps.map(({ id, name = id, type, description }) => ({ id, name, type, description })),
  };
}
