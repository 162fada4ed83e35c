import type { Batch, BatchEntry } from '../../../schemas/generated/batches.js';
import { counted, formatSubject, formatValue } from '../../analysis/format.js';
import { deviceLine } from '../../analysis/html/analysis-page.js';
import { evidence, type SpotLink } from '../../analysis/html/evidence-tables.js';
import { figures } from '../../analysis/html/figures.js';
import { html, type Content } from '../../analysis/html/html.js';
import { cards, folded, heading, list, note, page, section } from '../../analysis/html/page.js';
import type { Analysed } from '../../analysis/skills/present.js';
import { distinct } from '../../platform/collections.js';
import { toCsv } from '../../platform/csv.js';
import { batchAnswer, hasSeveralKinds, levelsOf } from './answer.js';
import { recurringFindings } from './findings.js';
import { KEY_METRICS, measuredSpreads, metricKeysOf, samplesOf } from './samples.js';
import { groupTable, nameOf, spreadSections, traceTables } from './spreads.js';
import { tagsOf } from './tags.js';
import { tailSection } from './tail-section.js';

const LISTED_FAILURES = 20;

export type BatchView = Pick<Batch, 'status' | 'error' | 'perTrace' | 'aggregate'> & {
  input: Pick<Batch['input'], 'skillId' | 'groupBy'>;
};

/** The trace whose charts and evidence stand for the batch. */
export interface Typical {
  ordinal: number;
  analysed: Analysed;
}

function findingNotes(batch: BatchView, typicalOrdinal?: number): Content {
  const completed = counted(batch.perTrace.filter(({ status }) => status === 'completed').length, 'trace');
  return recurringFindings(batch, typicalOrdinal).map(({ traceCount, onlyIn, example }) =>
    note(
      example.severity === 'critical' ? 'bad' : 'wait',
      html`<b>In ${traceCount} of ${completed}${onlyIn && `, all in the group ${onlyIn}`}.</b> In #${example.ordinal}: ${example.message}`,
    ),
  );
}

export const batchTitle = ({ input }: BatchView, typical?: Typical): string =>
  `Batch of ${typical?.analysed.skillName.toLowerCase() ?? input.skillId}`;

/** `named` may make a link of a trace's name, and `link` leads into the typical trace or the one that it is given. */
export function batchBody(
  batch: BatchView,
  typical?: Typical,
  named: (entry: BatchEntry) => Content = nameOf,
  link?: SpotLink,
): Content {
  const { perTrace, aggregate, status, error } = batch;
  const keyMetrics = measuredSpreads(perTrace, aggregate.metrics).slice(0, KEY_METRICS);
  const failed = perTrace.filter((entry) => entry.status === 'failed');
  return [
    heading(batchTitle(batch, typical), batchAnswer(batch), [
      formatSubject(typical?.analysed.subject),
      deviceLine(typical?.analysed.traceMetadata),
    ]),
    status !== 'completed' &&
      status !== 'partial' &&
      note('bad', `This batch's status is ${status}. ${error?.message ?? ''}`),
    failed.length > 0 &&
      note(
        'bad',
        `${counted(failed.length, 'trace')} failed.`,
        failed.slice(0, LISTED_FAILURES).map((entry) => `#${entry.ordinal} ${nameOf(entry)}: ${entry.error}`),
      ),
    hasSeveralKinds(aggregate.groups) &&
      note(
        'wait',
        'The traces measure different things, so each kind is shown apart. The figures here are of the most common.',
      ),
    aggregate.groups?.[0]?.tags
      ? groupTable(aggregate.groups, keyMetrics)
      : cards(
          keyMetrics.map((spread) => ({
            label: spread.label,
            value: levelsOf(spread),
            detail: `${spread.clusters ? 'medians of clusters' : 'median'}; ${formatValue(spread.min, spread.unit)} to ${formatValue(spread.max, spread.unit)}`,
          })),
        ),
    tailSection(aggregate.slowTail, link),
    spreadSections(batch),
    section('Findings', findingNotes(batch, typical?.ordinal)),
    section('Traces', traceTables(batch, keyMetrics, named)),
    section('Limitations', list(aggregate.limitations)),
    typical &&
      section(
        `The typical trace, #${typical.ordinal}`,
        [
          html`<p>${typical.analysed.summary}</p>`,
          folded('Charts', figures(typical.analysed.envelopes, link)),
          folded('Evidence', html`<div class="nested">${evidence(typical.analysed.envelopes, link)}</div>`),
        ],
        'The one nearest the median, with its evidence.',
      ),
  ];
}

export const batchPage = (batch: BatchView, typical?: Typical): string =>
  page(batchTitle(batch, typical), batchBody(batch, typical));

/** A row for each trace, and a column for each metric and each tag that the batch is grouped by. */
export function batchCsv(entries: BatchEntry[], tagKeys: string[] = []): string {
  const keys = metricKeysOf(entries);
  const subjects = distinct(entries.flatMap(({ subject = {} }) => Object.keys(subject)));
  return toCsv([
    [
      'ordinal',
      'trace_id',
      'filename',
      'status',
      ...subjects,
      ...keys,
      'error',
      ...tagKeys.map((key) => `tag.${key}`),
    ],
    ...entries.map((entry) => [
      entry.ordinal,
      entry.traceId,
      entry.input.filename,
      entry.status,
      ...subjects.map((name) => entry.subject?.[name]),
      ...keys.map((key) => samplesOf([entry], key)[0]?.value),
      entry.error,
      ...tagKeys.map((key) => tagsOf(entry).get(key)),
    ]),
  ]);
}
