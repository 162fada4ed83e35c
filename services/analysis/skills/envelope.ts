import type { Column, DataEnvelope, ExpandableData } from '../../../schemas/generated/skills.js';
import { fingerprint } from '../../platform/hash.js';
import type { Cell } from '../engine/rpc.js';
import type { DisplaySpec, Step } from './definition.js';
import type { Lookup } from './expression.js';
import { columnsOf, type Row } from './rows.js';
import { renderText } from './template.js';

/** What decides a query's rows, besides its text. */
export interface Provenance {
  traceSha256: string;
  mappingSha256?: string;
  engineVersion: string;
  sqlPackageHash: string;
}

/** Stands for a trace as it was read: its hash and, after a `+`, that of its mapping. */
export const traceKey = ({
  traceSha256,
  mappingSha256,
}: Pick<Provenance, 'traceSha256' | 'mappingSha256'>): string =>
  mappingSha256 ? `${traceSha256}+${mappingSha256}` : traceSha256;

/** A step's rows, and how they came about. */
export interface StepOutput {
  rows: Row[];
  sql?: string;
  /** For an iterator, whose rows are too deep for a table: its items, each with its Skill's result. */
  items?: ExpandableData;
}

const ENVELOPE_TYPES: Partial<Record<Step['type'], DataEnvelope['meta']['type']>> = {
  diagnostic: 'diagnostic',
  ai_decision: 'ai_response',
  ai_summary: 'ai_response',
};

const GUESSED_TYPES: [RegExp, Omit<Column, 'name'>][] = [
  [/(^|_)ts(_end|_str)?$/, { type: 'timestamp', unit: 'ns' }],
  [/_ms$/, { type: 'duration', unit: 'ms' }],
  [/^dur$|_ns$/, { type: 'duration', unit: 'ns' }],
  [/(^|_)(pct|percent)(_|$)|jank_rate/, { type: 'percentage' }],
  [/_bytes$/, { type: 'bytes' }],
  [/^(is|has)_/, { type: 'boolean' }],
];

export function describeColumns(spec: DisplaySpec, rows: Row[]): Column[] {
  return (spec.columns ?? columnsOf(rows)).map((entry) => {
    const declared = typeof entry === 'string' ? { name: entry } : entry;
    const { name } = declared;
    const guessed = GUESSED_TYPES.find(([pattern]) => pattern.test(name))?.[1];
    const type =
      declared.type ??
      guessed?.type ??
      (rows.some((row) => typeof row[name] === 'number') ? 'number' : 'string');
    return {
      ...(type === guessed?.type && guessed),
      ...(spec.hidden_columns?.includes(name) && { hidden: true }),
      ...declared,
      type,
    };
  });
}

function toCell(value: unknown, column: Column): Cell {
  if (typeof value === 'number') return column.type === 'timestamp' ? String(value) : value;
  if (typeof value === 'string') return value;
  return value == null ? null : JSON.stringify(value);
}

export function displaySpecOf({ display }: Step): DisplaySpec | undefined {
  const spec = display === true ? {} : display;
  return spec && spec.show !== false && spec.level !== 'none' ? spec : undefined;
}

type Origin = Provenance & Pick<DataEnvelope['meta'], 'skillId' | 'stepId' | 'sql'>;

export function evidenceIdOf(origin: Origin, data: DataEnvelope['data']): string {
  const { engineVersion, sqlPackageHash, skillId, stepId, sql = data } = origin;
  const identity = [traceKey(origin), engineVersion, sqlPackageHash, skillId, stepId, data.columns, sql];
  return `ev_${fingerprint(identity).slice(0, 20)}`;
}

export function toEnvelope(
  { skillId, step, spec }: { skillId: string; step: Step; spec: DisplaySpec },
  { rows, sql, items }: StepOutput,
  provenance: Provenance,
  lookup: Lookup,
): DataEnvelope {
  const { traceSha256, mappingSha256, engineVersion } = provenance;
  const columns = describeColumns(spec, rows);
  const data = {
    columns: columns.map(({ name }) => name),
    rows: rows.map((row) => columns.map((column) => toCell(row[column.name], column))),
    expandableData: items,
  };
  const evidenceRefId = evidenceIdOf({ ...provenance, skillId, stepId: step.id, sql }, data);
  return {
    meta: {
      type: ENVELOPE_TYPES[step.type] ?? 'skill_result',
      version: '2.0.0',
      source: `${skillId}:${step.id}`,
      timestamp: Date.now(),
      skillId,
      stepId: step.id,
      evidenceRefId,
      traceSha256,
      mappingSha256,
      engineVersion,
      sql,
    },
    data,
    display: {
      layer: spec.layer ?? 'list',
      format: spec.format ?? 'table',
      title: renderText(spec.title ?? step.name ?? step.id, lookup),
      level: spec.level ?? 'detail',
      columns,
      metadataFields: spec.metadataFields,
      highlights: spec.highlight,
      collapsible: spec.collapsible,
      defaultCollapsed: spec.defaultCollapsed,
      figure: spec.figure,
    },
  };
}
