import type { Intent, NoSkillMatch, Vendor } from '../../schemas/generated/skills.js';
import { requiredInputs, type IntentMatch } from '../analysis/skills/intent.js';
import type { Analysed } from '../analysis/skills/present.js';
import { CodedError } from '../platform/errors.js';

export const VENDOR_SKILL = 'device_vendor';
const MAX_CANDIDATES = 5;
const NO_MATCH =
  'No Skill matches this question. Name a subject, such as startup or jank, or choose one from GET /api/skills.';

export function toIntent(matches: IntentMatch[]): Intent {
  const best = matches[0]?.skill;
  if (!best) return { matched: false, skillId: null, message: NO_MATCH };
  return {
    matched: true,
    skillId: best.name,
    skillName: best.meta.display_name,
    skillDescription: best.meta.description,
    candidates: matches
      .slice(0, MAX_CANDIDATES)
      .map(({ skill, score, matched }) => ({ skillId: skill.name, score, triggers: matched })),
  };
}

/** The best match that has its inputs. Failing that the best, whose refusal will name the one that it lacks. */
export const skillToRun = (matches: IntentMatch[], params: Record<string, unknown>): string | undefined =>
  (matches.find(({ skill }) => requiredInputs(skill).every((name) => params[name] != null)) ?? matches[0])
    ?.skill.name;

export const noSkillMatch = (traceId: string): NoSkillMatch => ({
  success: false,
  skillId: null,
  traceId,
  summary: NO_MATCH,
  diagnostics: [{ id: 'no_skill_match', severity: 'warning', message: NO_MATCH }],
  sections: {},
  displayResults: [],
});

export function toVendor({ envelopes, summary }: Analysed): Vendor {
  const envelope = envelopes.find(({ meta }) => meta.stepId === 'vendor');
  if (!envelope) throw new CodedError('sql_error', summary);
  const cell = (name: string) => envelope.data.rows[0]?.[envelope.data.columns.indexOf(name)];
  return {
    vendor: cell('vendor') as Vendor['vendor'],
    confidence: Number(cell('confidence')),
    reason: summary,
    evidenceRefId: envelope.meta.evidenceRefId,
  };
}
