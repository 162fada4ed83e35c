import { distinct } from '../../platform/collections.js';
import type { Place, SkillCall } from './fieldwork.js';
import { findingsOf } from './findings.js';
import type { Inquiry } from './inquiry.js';
import type { WriteUp } from './write-up.js';

const MAX_NAMES_RESOLVED = 12;
const QUALIFIED = /\w(\.|::)[A-Za-z]/;
const NAME_COLUMN = /^(name|slice|top_slice|called_from|in_slice|function|method|frame|class|class_name)$/;

/** Looks up the names in the tables behind the findings, then those in the rest. */
export async function resolveNames(inquiry: Inquiry, calls: SkillCall[]): Promise<WriteUp['resolved']> {
  const ids = calls.flatMap((call) => [
    ...findingsOf(call).flatMap(({ evidenceRefIds = [] }) => evidenceRefIds),
    ...call.analysed.envelopes.map(({ meta }) => meta.evidenceRefId),
  ]);
  const names = distinct(ids).flatMap((id) => {
    const { columns = [], rows = [] } = inquiry.evidence.get(id)?.data ?? {};
    return rows.flatMap((row) =>
      row.filter(
        (cell, index): cell is string => typeof cell === 'string' && NAME_COLUMN.test(columns[index] ?? ''),
      ),
    );
  });
  // Most plain names are the framework's, and must not crowd out those that name a class.
  const some = (isQualified: boolean): string[] =>
    distinct(names)
      .filter((name) => QUALIFIED.test(name) === isQualified)
      .slice(0, MAX_NAMES_RESOLVED);
  const asked = [...some(true), ...some(false)];
  const resolved = [];
  for (const name of distinct(names).filter((name) => name && asked.includes(name))) {
    const outcome = await inquiry.call('resolve_symbol', { name });
    const place =
      'result' in outcome
        ? (outcome.result as { places: (Place & { confidence?: string })[] }).places[0]
        : undefined;
    if (place && place.confidence !== 'text')
      resolved.push({ name, place: `${place.filePath}:${place.line}` });
  }
  return resolved;
}
