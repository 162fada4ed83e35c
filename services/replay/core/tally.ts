import type {
  ReplayInventory,
  ReplaySelection,
  ReplaySelectionSummary,
  ReplayWarning,
} from '../../../schemas/generated/replay/replay.js';
import type { RecordKind } from '../../analysis/records/record.js';
import { groupBy } from '../../platform/collections.js';
import type { Decision } from './selection.js';

const MAX_WARNINGS = 100;
export const MAX_EXAMPLES = 10;

const ANALYSES: Partial<Record<RecordKind, string>> = {
  conclusion: 'conclusions',
  verdict: 'verdicts',
  finding: 'findings',
  report: 'reports',
};

export type Tally = Pick<ReplayInventory, 'events' | 'contents' | 'selection_summary' | 'analysis_omissions'>;

function countBy(
  decisions: Decision[],
  keyOf: (decision: Decision) => string | undefined,
): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const key of decisions.map(keyOf)) if (key) counts[key] = (counts[key] ?? 0) + 1;
  return counts;
}

function countDistinct(
  decisions: Decision[],
  keyOf: (decision: Decision) => string | false | undefined,
): number {
  const keys = new Set<string>();
  for (const decision of decisions) keys.add(keyOf(decision) || '');
  return keys.size - Number(keys.has(''));
}

function equalBodies(
  kept: Decision[],
  excluded: Decision[],
): Pick<ReplaySelectionSummary, 'warning_count' | 'warnings'> {
  const hashOf = ({ outline }: Decision): string => outline.bodyHash;
  const excludedHashes = new Set(excluded.filter(({ outline }) => outline.bodyLength > 0).map(hashOf));
  const stayed = groupBy(
    kept.filter((decision) => excludedHashes.has(hashOf(decision))),
    hashOf,
  );
  const went = groupBy(
    excluded.filter((decision) => stayed.has(hashOf(decision))),
    hashOf,
  );
  const examples = (group: Decision[]): string[] =>
    group.slice(0, MAX_EXAMPLES).map(({ outline }) => outline.id);
  const toWarning = (hash: string): ReplayWarning => {
    const [inside = [], outside = []] = [stayed.get(hash), went.get(hash)];
    return {
      code: 'same_content_in_retained_record',
      content_sha256: hash,
      included_records: examples(inside),
      excluded_records: examples(outside),
      included_count: inside.length,
      excluded_count: outside.length,
    };
  };
  const warnings = [...stayed.keys()].sort().slice(0, MAX_WARNINGS).map(toWarning);
  return { warning_count: stayed.size, warnings: stayed.size > 0 ? warnings : undefined };
}

/** The inventory's counts. */
export function tally(decisions: Decision[], selection: ReplaySelection): Tally {
  const kept = decisions.filter(({ reason }) => !reason);
  const excluded = decisions.filter(({ reason }) => reason);
  const entries = kept.filter(({ outline }) => outline.id.startsWith('entry/'));
  const omissions = countBy(excluded, ({ outline }) => ANALYSES[outline.kind]);
  return {
    events: kept.filter(({ outline }) => outline.category === 'runtime').length,
    contents: {
      sessions: countDistinct(
        kept,
        ({ outline }) => outline.harness && `${outline.harness}/${outline.session_id}`,
      ),
      context_entries: entries.length,
      latest_context_entries: entries.filter(({ isLatest }) => isLatest).length,
      context_body_refs: countDistinct(entries, ({ outline }) => outline.bodyHash),
      context_raw_refs: countDistinct(
        entries,
        ({ outline, isRawWithheld }) => !isRawWithheld && outline.raw_ref,
      ),
      indexed_sources: countBy(kept, ({ outline, isLatest }) => (isLatest ? outline.category : undefined)),
    },
    selection_summary: {
      selection,
      included_records: kept.length,
      excluded_records: excluded.length,
      exclusion_reasons: countBy(excluded, ({ reason }) => reason),
      ...equalBodies(kept, excluded),
    },
    analysis_omissions: Object.keys(omissions).length > 0 ? omissions : undefined,
  };
}
