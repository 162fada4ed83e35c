// Evidence that is not a Skill's own step.
import type { DataEnvelope, Spot } from '../../../schemas/generated/skills.js';
import type { Cell, Table } from '../../analysis/engine/rpc.js';
import { describeColumns, traceKey } from '../../analysis/skills/envelope.js';
import type { Analysed } from '../../analysis/skills/present.js';
import { toRows } from '../../analysis/skills/rows.js';
import { fingerprint } from '../../platform/hash.js';

type Origin = Pick<DataEnvelope['meta'], 'traceSha256' | 'mappingSha256' | 'engineVersion'>;
type Naming = Pick<DataEnvelope['meta'], 'type' | 'skillId' | 'stepId' | 'sql'> & { title: string };

function envelopeOf(
  { title, ...naming }: Naming,
  { columns, rows }: Table,
  { traceSha256, mappingSha256, engineVersion }: Origin,
  hidden_columns: string[] = [],
): DataEnvelope {
  const evidenceRefId = `ev_${fingerprint([traceKey({ traceSha256, mappingSha256 }), engineVersion, naming, columns, naming.sql ?? rows]).slice(0, 20)}`;
  return {
    meta: {
      ...naming,
      version: '2.0.0',
      source: `${naming.skillId}:${naming.stepId}`,
      timestamp: Date.now(),
      evidenceRefId,
      traceSha256,
      mappingSha256,
      engineVersion,
    },
    data: { columns, rows },
    display: {
      layer: naming.sql ? 'list' : 'diagnosis',
      format: 'table',
      title,
      level: 'detail',
      columns: describeColumns({ columns, hidden_columns }, toRows({ columns, rows })),
    },
  };
}

export const sqlEnvelope = (sql: string, table: Table, origin: Origin): DataEnvelope =>
  envelopeOf(
    { type: 'sql_result', skillId: 'execute_sql', stepId: 'query', title: 'Query', sql },
    table,
    origin,
  );

const originOf = ({ envelopes }: Analysed): Origin =>
  envelopes[0]?.meta ?? { traceSha256: '', engineVersion: '' };

/** A Skill's sentences, so that a figure which its rules worked out can be cited too. The summary is row 0. */
export function statementsEnvelope(analysed: Analysed): DataEnvelope {
  const { skillId, skillName, summary, diagnostics } = analysed;
  const place = diagnostics.some(({ spot }) => spot) ? ['ts', 'dur'] : [];
  const at = (spot?: Spot): Cell[] =>
    place.length > 0 ? [spot?.ts ?? null, spot?.dur ? Number(spot.dur) : null] : [];
  const rows: Cell[][] = [
    ['summary', null, summary, ...at()],
    ...diagnostics.flatMap(({ id, severity, message, suggestions = [], spot }) => [
      [id, severity, message, ...at(spot)],
      ...suggestions.map((text) => [id, 'suggestion', text, ...at(spot)]),
    ]),
  ];
  return envelopeOf(
    { type: 'diagnostic', skillId, stepId: 'statements', title: `${skillName}: what it says` },
    { columns: ['rule', 'kind', 'text', ...place], rows },
    originOf(analysed),
    place,
  );
}

/** The metrics that both runs measured. A model must not do the subtraction itself. */
export function comparisonEnvelope(current: Analysed, reference: Analysed): DataEnvelope {
  const rows = current.metrics.flatMap(({ key, label, unit, value }) => {
    const before = reference.metrics.find((metric) => metric.key === key)?.value ?? null;
    if (value === null || before === null) return [];
    return [
      [
        key,
        label,
        unit,
        value,
        before,
        value - before,
        before > 0 ? (100 * (value - before)) / before : null,
      ],
    ];
  });
  const columns = ['metric', 'label', 'unit', 'current', 'reference', 'delta', 'delta_pct'];
  return envelopeOf(
    {
      type: 'diagnostic',
      skillId: current.skillId,
      stepId: 'comparison',
      title: `${current.skillName}: both traces`,
    },
    { columns, rows },
    originOf(current),
  );
}
