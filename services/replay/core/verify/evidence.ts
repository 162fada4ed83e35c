import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import type { Analysis } from '../../../analysis/analysis.js';
import { traceKey } from '../../../analysis/skills/envelope.js';
import { toRows } from '../../../analysis/skills/rows.js';
import { queryWithModules } from '../../../analysis/sql/library.js';
import { messageOf } from '../../../platform/errors.js';
import { redactSecrets } from '../../../platform/secrets.js';
import type { KeptRecord } from '../format.js';
import { MissingTrace, type Rerunner } from './rerun.js';

export interface EvidenceCheck {
  evidenceId: string;
  title: string;
  /** `by_query_alone`: its recorded query gives it, but the Skill that it names does not. */
  outcome: 'confirmed' | 'by_query_alone' | 'refuted' | 'no_trace';
  /** Why it is not confirmed. */
  detail?: string;
}

type TableData = DataEnvelope['data'];

/** A timestamp is a number to the engine and a string in an envelope. Exports redact, so this does too. */
const spelt = (value: unknown): string =>
  redactSecrets(JSON.stringify(typeof value === 'number' ? String(value) : (value ?? null))).text;

function difference(recorded: TableData, actual: TableData): string | undefined {
  if (recorded.rows.length !== actual.rows.length)
    return `it has ${recorded.rows.length} rows, and the trace gives ${actual.rows.length}`;
  for (const [index, row] of toRows(actual).entries()) {
    for (const [column, name] of recorded.columns.entries()) {
      const [claimed, found] = [spelt(recorded.rows[index]?.[column]), spelt(row[name])];
      if (claimed !== found) return `row ${index} has ${name} = ${claimed}, and the trace gives ${found}`;
    }
  }
  return spelt(recorded.expandableData) === spelt(actual.expandableData)
    ? undefined
    : 'its nested tables differ';
}

/** Makes each table again from its trace: by the Skill that it names or, failing that, by its recorded query. */
export async function confirmEvidence(
  analysis: Analysis,
  evidence: KeptRecord[],
  { traceWith, tablesFor }: Rerunner,
): Promise<EvidenceCheck[]> {
  async function problemWithSkill(record: KeptRecord, envelope: DataEnvelope): Promise<string | undefined> {
    let problem = `the Skill gives no table ${envelope.meta.source}`;
    try {
      for await (const { data } of tablesFor(record, envelope)) {
        const found = difference(envelope.data, data);
        if (!found) return undefined;
        problem = found;
      }
      return problem;
    } catch (error) {
      if (error instanceof MissingTrace) throw error;
      return messageOf(error);
    }
  }

  async function judge(record: KeptRecord): Promise<Omit<EvidenceCheck, 'evidenceId' | 'title'>> {
    const envelope = JSON.parse(record.body) as DataEnvelope;
    const { type, sql, engineVersion } = envelope.meta;
    const engines = engineVersion === analysis.engine.version ? '' : ` (recorded by engine ${engineVersion})`;
    const refuted = (problem: string) => ({ outcome: 'refuted', detail: problem + engines }) as const;

    const bySkill = type === 'sql_result' ? 'it has no query' : await problemWithSkill(record, envelope);
    if (!bySkill) return { outcome: 'confirmed' };
    if (sql === undefined) return refuted(bySkill);
    // The sender may have had another version of the Skill. Or may have written a query to fit the figures.
    const byQuery = await queryWithModules(analysis, await traceWith(traceKey(envelope.meta)), sql).then(
      (actual) => difference(envelope.data, actual),
      messageOf,
    );
    if (type === 'sql_result') return byQuery ? refuted(byQuery) : { outcome: 'confirmed' };
    return byQuery ? refuted(bySkill) : { outcome: 'by_query_alone', detail: bySkill };
  }

  const checks: EvidenceCheck[] = [];
  for (const record of evidence) {
    const judged = await judge(record).catch(
      (error: unknown) =>
        ({
          outcome: error instanceof MissingTrace ? 'no_trace' : 'refuted',
          detail: messageOf(error),
        }) as const,
    );
    checks.push({ evidenceId: record.evidence_id ?? record.id, title: record.label, ...judged });
  }
  return checks;
}
