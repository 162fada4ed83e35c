import type { Quality } from '../schemas/generated/common.js';
import type { DataEnvelope, Diagnostic, SkillRun } from '../schemas/generated/skills.js';
import { formatTable, plain, styled } from './terminal.js';

const MAX_ROWS = 10;
const SHOWN_LEVELS = ['key', 'summary'];
const SEVERITY_COLOURS = { critical: 'red', warning: 'yellow', info: 'blue' } as const;

export const formatQuality = (path: string, { format, contents, warnings }: Quality): string =>
  [
    `${styled('bold', plain(path))} (${format}: ${contents.join(', ').replaceAll('_', ' ')})`,
    ...warnings.map((warning) => `  ${styled('yellow', '!')} ${plain(warning)}`),
  ].join('\n');

const formatDiagnostic = ({ severity, message, suggestions = [] }: Diagnostic): string =>
  [
    `  ${styled(SEVERITY_COLOURS[severity], `[${severity}]`)} ${plain(message)}`,
    ...suggestions.map((suggestion) => `      - ${plain(suggestion)}`),
  ].join('\n');

function formatEnvelope({ display, data }: DataEnvelope): string {
  const shown = [...display.columns.entries()].filter(([, column]) => !column.hidden);
  const table = formatTable(
    shown.map(([, { name, label = name }]) => label),
    data.rows.slice(0, MAX_ROWS).map((row) => shown.map(([index]) => row[index])),
  );
  const more =
    data.rows.length > MAX_ROWS ? `\n  … and ${data.rows.length - MAX_ROWS} more (see --json)` : '';
  return `${styled('bold', plain(display.title))}\n${table}${more}`;
}

/** The answer, the numbers, the findings, and the tables that the Skill marks as a summary. */
export function formatRun(run: SkillRun): string {
  const measured = run.metrics.filter(({ value }) => value !== null);
  const findings = run.diagnostics.filter(({ id }) => id !== 'trace_quality' && id !== 'mapping_fit');
  const tables = run.envelopes.filter(
    ({ display, data }) =>
      data.rows.length > 0 &&
      (run.metrics.length === 0 || (display.layer !== 'overview' && SHOWN_LEVELS.includes(display.level))),
  );
  const repeatsSummary = findings.some(({ message }) => message === run.summary);
  return [
    styled(['bold', 'underline'], run.skillName) + (repeatsSummary ? '' : `\n${plain(run.summary)}`),
    measured.length > 0 &&
      formatTable(
        ['metric', 'value', 'unit'],
        measured.map(({ label, value, unit }) => [
          label,
          value?.toLocaleString('en', { maximumFractionDigits: 2, useGrouping: false }).padStart(8),
          unit,
        ]),
      ),
    findings.map(formatDiagnostic).join('\n'),
    ...tables.map(formatEnvelope),
  ]
    .filter(Boolean)
    .join('\n\n');
}
