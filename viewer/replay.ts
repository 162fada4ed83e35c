import type { RecordKind } from '../services/analysis/records/record.js';
import { isKept, type ArchivedRecord, type KeptRecord } from '../services/replay/core/format.js';

/** An archive's records, and the ways to find them. */
export interface Replay {
  records: ArchivedRecord[];
  sessions: string[];
  evidence: Map<string, ArchivedRecord>;
  /** Log lines by their address. */
  lines: Map<string, string>;
}

export const sessionOf = ({ harness, session_id }: KeptRecord): string =>
  harness ? `${harness}: ${session_id}` : '';

export function indexRecords(records: ArchivedRecord[]): Replay {
  const kept = records.filter(isKept);
  return {
    records,
    sessions: [...new Set(kept.map(sessionOf))].filter(Boolean),
    // A table that was both kept and excluded is shown.
    evidence: new Map(
      [...records, ...kept].flatMap((record) => (record.evidence_id ? [[record.evidence_id, record]] : [])),
    ),
    lines: new Map(kept.flatMap(({ raw_ref, raw }) => (raw_ref && raw ? [[raw_ref, raw]] : []))),
  };
}

/** The kinds of record that each tab shows. The first tab shows the question and then them kind by kind; the others keep their order. */
export const TABS: Record<string, RecordKind[]> = {
  Conclusion: ['conclusion', 'verdict', 'finding'],
  Timeline: ['message', 'tool_call', 'evidence', 'tool_result', 'approval', 'conclusion'],
  Evidence: ['evidence'],
  Configuration: ['configuration', 'approval', 'session'],
  Files: ['report', 'file'],
  Runtime: ['event'],
};

export function recordsIn({ records }: Replay, tab: string): ArchivedRecord[] {
  const kinds = TABS[tab] ?? [];
  const found = records.filter(({ kind }) => kinds.includes(kind));
  if (tab !== 'Conclusion' || found.length === 0) return found;
  const question = records.filter(
    (record) => isKept(record) && record.kind === 'message' && record.label === 'user',
  );
  return [...question, ...found.sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind))];
}

/** Literal, and in any letter case. */
export function search({ records }: Replay, query: string): KeptRecord[] {
  const asText = query.toLowerCase();
  const asJson = JSON.stringify(asText).slice(1, -1);
  return records.filter(isKept).filter(({ label, body, media_type }) => {
    const wanted = media_type === 'application/json' ? asJson : asText;
    return label.toLowerCase().includes(asText) || body.toLowerCase().includes(wanted);
  });
}
