import type { Quality } from '../schemas/generated/common.js';
import type { DataEnvelope, Diagnostic } from '../schemas/generated/skills.js';
import type { Analysed } from '../services/analysis/skills/present.js';
import { groupBy } from '../services/platform/collections.js';
import type { Overview } from '../services/trace-tools/core/index.js';
import { formatTable, plain, styled } from './terminal.js';

const MAX_ROWS = 10;
const MAX_FINDINGS_OF_A_RULE = 5;
const SHOWN_LEVELS = ['key', 'summary'];
const SEVERITY_COLOURS = { critical: 'red', warning: 'yellow', info: 'blue' } as const;

const andMore = (count: number): string => `… and ${count} more (see --json)`;

const formatQuality = (path: string, { format, contents, warnings }: Quality): string =>
  [
    `${styled('bold', plain(path))} (${format}: ${contents.join(', ').replaceAll('_', ' ')})`,
    ...warnings.map((warning) => `  ${styled('yellow', '!')} ${plain(warning)}`),
  ].join('\n');

const tagOf = ({ severity }: Diagnostic): string => styled(SEVERITY_COLOURS[severity], `[${severity}]`);

const formatDiagnostic = (diagnostic: Diagnostic): string =>
  [
    `  ${tagOf(diagnostic)} ${plain(diagnostic.message)}`,
    ...(diagnostic.suggestions ?? []).map((suggestion) => `      - ${plain(suggestion)}`),
  ].join('\n');

/** A rule that holds for many rows would push the other findings off the screen. */
function formatFindings(findings: Diagnostic[]): string {
  const byRule = groupBy(findings, ({ id, severity }) => `${id} ${severity}`);
  return findings
    .flatMap((finding) => {
      const alike: Diagnostic[] = byRule.get(`${finding.id} ${finding.severity}`) ?? [];
      const place = alike.indexOf(finding);
      if (place < MAX_FINDINGS_OF_A_RULE) return formatDiagnostic(finding);
      return place === alike.length - 1 ? `  ${andMore(alike.length - MAX_FINDINGS_OF_A_RULE)}` : [];
    })
    .join('\n');
}

function formatEnvelope({ display, data }: DataEnvelope): string {
  const shown = [...display.columns.entries()].filter(([, column]) => !column.hidden);
  const table = formatTable(
    shown.map(([, { name, label = name }]) => label),
    data.rows.slice(0, MAX_ROWS).map((row) => shown.map(([index]) => row[index])),
  );
  const more = data.rows.length > MAX_ROWS ? `\n  ${andMore(data.rows.length - MAX_ROWS)}` : '';
  return `${styled('bold', plain(display.title))}\n${table}${more}`;
}

/** The tables that the Skill marks as a summary or, if it marks none, its first. Metrics stand for an overview's single row. */
function tablesOf({ envelopes, metrics }: Analysed): DataEnvelope[] {
  const filled = envelopes.filter(({ data }) => data.rows.length > 0);
  if (metrics.length === 0) return filled;
  const details = filled.filter(
    ({ display, data }) =>
      (display.layer !== 'overview' || data.rows.length > 1) && display.level !== 'debug',
  );
  const marked = details.filter(({ display }) => SHOWN_LEVELS.includes(display.level));
  return marked.length > 0 ? marked : details.slice(0, 1);
}

/** The answer, the numbers, the findings and the tables. */
function formatRun(run: Analysed): string {
  const measured = run.metrics.filter(({ value }) => value !== null);
  const findings = run.diagnostics.filter(({ id }) => id !== 'trace_quality' && id !== 'mapping_fit');
  const repeatsSummary = findings.some(({ message }) => message === run.summary);
  return [
    styled(['bold', 'underline'], plain(run.skillName)) + (repeatsSummary ? '' : `\n${plain(run.summary)}`),
    measured.length > 0 &&
      formatTable(
        ['metric', 'value', 'unit'],
        measured.map(({ label, value, unit }) => [
          label,
          value?.toLocaleString('en', { maximumFractionDigits: 2, useGrouping: false }).padStart(8),
          unit,
        ]),
      ),
    formatFindings(findings),
    ...tablesOf(run).map(formatEnvelope),
  ]
    .filter(Boolean)
    .join('\n\n');
}

const formatList = (title: string, lines: string[]): string | false =>
  lines.length > 0 && [styled('bold', title), ...lines.map((line) => `  ${plain(line)}`)].join('\n');

/** The worst finding, the file, each report, and a line for each other Skill that had something to say. */
export const formatOverview = (
  path: string,
  quality: Quality,
  { worst, guide, reports, asides, failures, unused = [] }: Overview,
): string =>
  [
    worst && `${tagOf(worst)} ${styled('bold', plain(worst.message))}`,
    guide?.headline && styled('bold', plain(guide.headline)),
    formatQuality(path, quality),
    unused.length > 0 &&
      `${styled('yellow', '!')} No Skill that was run takes ${plain(unused.join(' or '))}.`,
    ...reports.map(formatRun),
    formatList(
      'Also measured (--skill gives the whole report)',
      asides.map(({ skillId, summary }) => `${skillId}: ${summary}`),
    ),
    formatList('Not measured', guide?.missing ?? []),
    formatList('What to run next, with --skill', guide?.suggested ?? []),
    formatList(
      'Could not be checked',
      failures.map(({ skillId, reason }) => `${skillId}: ${reason}`),
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
