import type { ReplaySession } from '../../../schemas/generated/replay/replay.js';
import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import { distinct } from '../../platform/collections.js';
import { sha256 } from '../../platform/hash.js';
import { redactSecrets } from '../../platform/secrets.js';
import { CATEGORY_OF, type ReplayRecord } from './record.js';
import type { Analysed } from '../skills/present.js';

const MAX_LABEL_LENGTH = 200;
const EVIDENCE_ID = /\bev_[0-9a-f]{20}\b/g;

/** A record before it has an id, and while its body may still hold secrets. */
export type RecordDraft = Omit<ReplayRecord, 'id' | 'category' | 'body' | 'media_type' | 'redacted'> &
  Partial<Pick<ReplayRecord, 'media_type'>> & { body: unknown };

/** A short name for a link between records, which tells nothing of what it was made from. */
export const linkKey = (...parts: unknown[]): string =>
  Buffer.from(sha256(JSON.stringify(parts)), 'hex').toString('base64url', 0, 16);

export const evidenceIdsIn = (value: unknown): string[] =>
  distinct(JSON.stringify(value ?? null).match(EVIDENCE_ID) ?? []);

/** `place` is where in its run the record comes from. The id reveals nothing of the body, which may be excluded. */
export function toReplayRecord(draft: RecordDraft, ...place: (string | number)[]): ReplayRecord {
  const { body, kind } = draft;
  const category = CATEGORY_OF[kind];
  const isText = typeof body === 'string';
  const { text, hits } = redactSecrets(isText ? body : JSON.stringify(body ?? null));
  const prefix = category === 'runtime' ? '3/' : category === 'files' ? '1/' : 'entry/context-';
  return {
    id: prefix + sha256(JSON.stringify(place)),
    category,
    media_type: isText ? 'text/plain' : 'application/json',
    ...draft,
    label: redactSecrets(draft.label).text.slice(0, MAX_LABEL_LENGTH),
    body: text,
    ...(hits > 0 && { redacted: true }),
  };
}

/** Whatever no other record stands for. If it repeats evidence, it goes when that does. */
export const eventDraft = (type: string, data: object, session?: ReplaySession): RecordDraft => ({
  kind: 'event',
  label: type,
  ...session,
  body: { ...data, runId: undefined },
  rests_on: evidenceIdsIn(data),
});

export const evidenceDraft = (envelope: DataEnvelope, invocation: string): RecordDraft => ({
  kind: 'evidence',
  label: envelope.display.title,
  invocation,
  evidence_id: envelope.meta.evidenceRefId,
  body: envelope,
});

export const isComparison = ({ meta }: DataEnvelope): boolean =>
  meta.type === 'diagnostic' && meta.stepId === 'comparison';

export const reportDraft = (page: string): RecordDraft => ({
  kind: 'report',
  label: 'report.html',
  media_type: 'text/html',
  body: page,
  rests_on: ['messages', 'tools', 'configuration'],
});

const traceSession = (traceId: string): ReplaySession => ({ harness: 'skill', session_id: traceId });

/** An event of a batch or gate, in the session of the trace that it is about. */
export const progressDraft = (type: string, data: { runId: string; traceId?: string }): RecordDraft =>
  eventDraft(type, data, data.traceId === undefined ? undefined : traceSession(data.traceId));

export interface SkillCall {
  skillId: string;
  params: Record<string, unknown>;
  traceId: string;
  filename?: string;
}

/** One Skill on one trace: the call, then its tables, result and findings, or in words why there are none. */
export function skillDrafts(call: SkillCall, outcome: Analysed | string): RecordDraft[] {
  const invocation = linkKey(call.traceId, call.skillId, call.params);
  const shared = { label: call.skillId, invocation };
  const drafts: RecordDraft[] = [{ kind: 'tool_call', ...shared, status: 'proposed', body: call }];
  if (typeof outcome === 'string')
    drafts.push({ kind: 'tool_result', ...shared, status: 'error', body: outcome });
  else {
    const { envelopes, diagnostics, ...result } = outcome;
    drafts.push(
      ...envelopes.map((envelope) => evidenceDraft(envelope, invocation)),
      { kind: 'tool_result', ...shared, status: result.success ? 'returned' : 'error', body: result },
      ...diagnostics.map(({ id, severity, message, suggestions, evidenceRefIds = [] }): RecordDraft => ({
        kind: 'finding',
        label: call.filename ?? id,
        status: severity,
        body: [message, ...(suggestions ?? [])].join('\n'),
        rests_on: [invocation, ...evidenceRefIds],
      })),
    );
  }
  return drafts.map((draft) => ({ ...draft, ...traceSession(call.traceId) }));
}
