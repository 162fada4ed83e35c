import type { ReplayRequest, ReplaySelection } from '../../../schemas/generated/replay/replay.js';
import type { ReplayRecord } from '../../analysis/records/record.js';
import { distinct } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { sha256 } from '../../platform/hash.js';
import type { ExclusionReason } from './format.js';

/** All that selection needs of a record. Bodies stay on disk. */
export type Outline = Pick<
  ReplayRecord,
  | 'id'
  | 'category'
  | 'kind'
  | 'harness'
  | 'session_id'
  | 'sequence'
  | 'revision_key'
  | 'invocation'
  | 'evidence_id'
  | 'rests_on'
  | 'raw_ref'
> & { bodyHash: string; bodyLength: number };

export interface Decision {
  outline: Outline;
  isLatest: boolean;
  /** Undefined for a record that is kept. */
  reason?: ExclusionReason;
  relatedRecord?: string;
  /** Another record from its log line is out, so the line is too. */
  isRawWithheld: boolean;
}

export function outlineOf(record: ReplayRecord): Outline {
  const { id, category, kind, harness, session_id, sequence, revision_key, body } = record;
  const { invocation, evidence_id, rests_on, raw_ref } = record;
  const [bodyHash, bodyLength] = [sha256(body), body.length];
  // prettier-ignore
  return { id, category, kind, harness, session_id, sequence, revision_key, invocation, evidence_id, rests_on, raw_ref, bodyHash, bodyLength };
}

export function selectionOf(request: ReplayRequest): ReplaySelection {
  const { run, scope, harness, session_id } = request;
  if ([harness, session_id].some((given) => (given === undefined) === (scope === 'session'))) {
    throw new CodedError(
      'invalid_request',
      'The scope "session" needs both harness and session_id, and "whole_run" takes neither.',
    );
  }
  const tidy = <T>(list: T[] = []): T[] | undefined => (list.length > 0 ? distinct(list).sort() : undefined);
  return {
    run_id: run,
    scope,
    harness,
    session_id,
    exclude_records: tidy(request.exclude_records),
    exclude_categories: tidy(request.exclude_categories),
  };
}

function decideByRequest(outlines: Outline[], selection: ReplaySelection): Decision[] {
  const { scope, harness, session_id, exclude_categories = [] } = selection;
  const isInScope = (outline: Outline): boolean =>
    scope === 'whole_run' || (outline.harness === harness && outline.session_id === session_id);
  if (scope === 'session' && !outlines.some(isInScope))
    throw new CodedError(
      'replay_session_not_found',
      'The run has no such session. Its records name their sessions.',
    );

  const unmatched = new Set(selection.exclude_records);
  const reasonFor = (outline: Outline): ExclusionReason | undefined => {
    if (!isInScope(outline)) return 'outside_scope';
    if (unmatched.delete(outline.id)) return 'excluded_record';
    return exclude_categories.includes(outline.category) ? 'excluded_category' : undefined;
  };
  const decisions = outlines.map((outline) => ({
    outline,
    isLatest: true,
    reason: reasonFor(outline),
    isRawWithheld: false,
  }));
  const [unknown] = unmatched;
  if (unknown === undefined) return decisions;
  throw new CodedError(
    'replay_record_not_found',
    `There is no record ${unknown} to exclude in this scope. List the run's records.`,
  );
}

/** Excludes each kept record that needs a key of an excluded one. Returns whether there was any. */
function cascade(
  decisions: Decision[],
  reason: ExclusionReason,
  keysOf: (excluded: Decision) => (string | undefined)[],
  needsOf: (kept: Outline) => (string | undefined)[],
): boolean {
  const gone = new Map<string | undefined, string>();
  for (const decision of decisions) {
    for (const key of decision.reason ? keysOf(decision) : [])
      if (key && !gone.has(key)) gone.set(key, decision.outline.id);
  }
  let hasChanged = false;
  for (const decision of decisions) {
    const key = decision.reason ? undefined : needsOf(decision.outline).find((need) => gone.has(need));
    if (!key) continue;
    Object.assign(decision, { reason, relatedRecord: gone.get(key) });
    hasChanged = true;
  }
  return hasChanged;
}

function markRevisions(decisions: Decision[]): void {
  const latest = new Map<string, Decision>();
  for (const decision of decisions) {
    const { revision_key: key, sequence = 0 } = decision.outline;
    if (!key) continue;
    const rival = latest.get(key);
    if (rival) (sequence >= (rival.outline.sequence ?? 0) ? rival : decision).isLatest = false;
    if (decision.isLatest) latest.set(key, decision);
  }
}

/** Decides on every record of a run, in order. The first reason that applies is the one given. */
export function selectRecords(outlines: Outline[], selection: ReplaySelection): Decision[] {
  const decisions = decideByRequest(outlines, selection);
  markRevisions(decisions);

  const linksOf = ({ revision_key, invocation }: Outline) => [revision_key, invocation];
  const askedFor = ({ reason, outline }: Decision) => (reason === 'outside_scope' ? [] : linksOf(outline));
  cascade(decisions, 'linked_record_excluded', askedFor, linksOf);

  // Again and again, since a report rests on findings that rest on evidence.
  const supportOf = ({ outline }: Decision) => [outline.category, outline.invocation, outline.evidence_id];
  while (cascade(decisions, 'evidence_not_included', supportOf, ({ rests_on = [] }) => rests_on));

  const withheld = new Set(decisions.flatMap(({ reason, outline }) => (reason && outline.raw_ref) ?? []));
  for (const decision of decisions) decision.isRawWithheld = withheld.has(decision.outline.raw_ref ?? '');
  return decisions;
}
