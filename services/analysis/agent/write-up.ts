// Words what the Skills found, with no model.
import type { ComparisonSection } from '../../../schemas/generated/agent-results.js';
import type { Diagnostic } from '../../../schemas/generated/skills.js';
import { distinct } from '../../platform/collections.js';
import { formatChange, formatValue } from '../format.js';
import { agreement, citationText, type Citation, type Evidence } from './evidence.js';
import { findingsOf, hasMeasured, isGap } from './findings.js';
import type { Comparison, Inquiry, SkillCall } from './inquiry.js';
import { numbersIn, type Stated } from './numbers.js';
import { WORDING, type Language } from './wording.js';

const MAX = { findings: 6, details: 3, changes: 6, places: 5, rowsSearched: 50 };

/** Text from a trace as Markdown that shows just that text. */
export const literal = (text: string): string =>
  text.replaceAll(/\s+/g, ' ').replaceAll(/[\\`*[\]<]/g, '\\$&');

/** The cell that a measurement came from, where only one can be meant. */
function sourceOf(stated: Stated, evidence: Evidence, ids: string[]): Citation | undefined {
  const cells = ids.flatMap((evidenceRefId) => {
    const { rows = [], columns = [] } = evidence.get(evidenceRefId)?.data ?? {};
    return rows
      .slice(0, MAX.rowsSearched)
      .flatMap((row, rowIndex) =>
        columns
          .filter((_name, index) => typeof row[index] === 'number')
          .map((column) => ({ evidenceRefId, rowIndex, column })),
      );
  });
  const matches = cells.filter((citation) => {
    const cell = evidence.cell(citation);
    return cell && agreement(stated, cell) === 'equal';
  });
  return matches.length === 1 ? matches[0] : undefined;
}

/** One of a Skill's sentences, citing the cells of its figures, or else the sentence as the Skill gave it. */
function cited(text: string, { statements }: SkillCall, evidence: Evidence, ids: string[] = []): string {
  const own = {
    evidenceRefId: statements.meta.evidenceRefId,
    rowIndex: statements.data.rows.findIndex((row) => row[2] === text),
    column: 'text',
  };
  const citations = numbersIn(text).map((stated) =>
    citationText((stated.unit && sourceOf(stated, evidence, ids)) ?? own),
  );
  return [literal(text), distinct(citations).join('')].join(' ').trim();
}

const summaryOf = (call: SkillCall, evidence: Evidence): string =>
  cited(
    call.analysed.summary,
    call,
    evidence,
    distinct(call.analysed.metrics.map(({ evidenceRefId }) => evidenceRefId)),
  );

const bullet = (
  call: SkillCall,
  { message, suggestions = [], evidenceRefIds }: Diagnostic,
  evidence: Evidence,
): string =>
  [
    `- ${cited(message, call, evidence, evidenceRefIds)}`,
    ...suggestions.map((text) => `  - ${cited(text, call, evidence)}`),
  ].join('\n');

function changes({ comparison: { meta, data } }: Comparison, against: string): string[] {
  const size = (row: unknown[]): number => Math.abs(Number(row[6] ?? 0));
  // The Skill's first metric is its headline.
  const [first, ...others] = [...data.rows.entries()];
  const rows = first
    ? [first, ...others.filter(([, row]) => row[5] !== 0).sort(([, a], [, b]) => size(b) - size(a))]
    : [];
  return rows.slice(0, MAX.changes).map(([rowIndex, [, label, unit, current, reference, delta]]) => {
    const cite = (column: string): string =>
      citationText({ evidenceRefId: meta.evidenceRefId, rowIndex, column });
    const figure = (value: unknown, column: string, format = formatValue): string =>
      `${format(Number(value), String(unit))} ${cite(column)}`;
    const name = literal(String(label)) + (numbersIn(String(label)).length > 0 ? ` ${cite('label')}` : '');
    return `- ${name}: ${figure(current, 'current')} ${against} ${figure(reference, 'reference')}, ${figure(delta, 'delta', formatChange)}`;
  });
}

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [`## ${title}`, lines.join('\n')] : [];

export interface WriteUp {
  /** The Skills that answer the question. */
  main: SkillCall[];
  details?: SkillCall[];
  /** Names from the trace, each with the place that it resolved to. */
  resolved?: { name: string; place: string }[];
}

export function writeUp(
  { evidence, comparisons }: Inquiry,
  { main, details = [], resolved = [] }: WriteUp,
  language: Language,
): string {
  const words = WORDING[language];
  const measured = main.filter(hasMeasured);
  if (measured.length === 0)
    return [words.cannotAnswer, ...distinct(main.map((call) => summaryOf(call, evidence)))].join('\n\n');

  const said = new Set(measured.map(({ analysed }) => analysed.summary));
  const isNew = ({ message }: Diagnostic): boolean => !said.has(message) && Boolean(said.add(message));
  const bullets = (calls: SkillCall[], pick: (call: SkillCall) => Diagnostic[], most = Infinity): string[] =>
    calls.flatMap((call) =>
      pick(call)
        .slice(0, most)
        .filter(isNew)
        .map((diagnostic) => bullet(call, diagnostic, evidence)),
    );
  const compared = comparisons.flatMap((comparison) => changes(comparison, words.against));

  return [
    ...measured.map((call) => summaryOf(call, evidence)),
    ...(measured.some((call) => findingsOf(call).length > 0) ? [] : [words.nothingWrong]),
    ...section(
      words.comparison,
      comparisons.length === 0
        ? []
        : compared.length > 0
          ? [...compared, '', words.oneRunEach]
          : [words.noComparison],
    ),
    ...section(words.findings, bullets(measured, findingsOf, MAX.findings)),
    ...section(
      words.closerLook,
      details
        .filter(hasMeasured)
        .flatMap((call) => [summaryOf(call, evidence), ...bullets([call], findingsOf, MAX.details)]),
    ),
    ...section(
      words.inSource,
      resolved.slice(0, MAX.places).map(({ name, place }) => `- "${literal(name)}": ${literal(place)}`),
    ),
    ...section(words.limits, [
      ...bullets(main, ({ analysed }) => analysed.diagnostics.filter(isGap)),
      ...(words.skillLanguage ? [`- ${words.skillLanguage}`] : []),
    ]),
  ].join('\n\n');
}

export function comparisonSection(
  { comparisons }: Inquiry,
  language: Language,
): ComparisonSection | undefined {
  const words = WORDING[language];
  if (comparisons.length === 0) return undefined;
  return {
    source: 'compare_skill',
    title: words.comparison,
    markdown:
      comparisons.flatMap((comparison) => changes(comparison, words.against)).join('\n') ||
      words.noComparison,
    limitations: [words.oneRunEach],
    evidencePack: comparisons.map(({ comparison }) => comparison.meta.evidenceRefId),
  };
}
