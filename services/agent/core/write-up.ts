// Words what the Skills found, with no model.
import type { ComparisonSection } from '../../../schemas/generated/agent/results.js';
import type { Diagnostic } from '../../../schemas/generated/skills.js';
import { citationText } from '../../analysis/evidence/citations.js';
import { numbersIn } from '../../analysis/evidence/numbers.js';
import { formatChange, formatValue } from '../../analysis/format.js';
import { isCaveat } from '../../analysis/skills/caveats.js';
import { distinct } from '../../platform/collections.js';
import { escapeMarkdown } from '../../platform/text.js';
import { sayIn } from './chinese/index.js';
import type { Comparison, SkillCall } from './fieldwork.js';
import { findingsOf, hasFindings, hasMeasured, isUnchecked, remarksOf } from './findings.js';
import type { Inquiry } from './inquiry.js';
import { bullet, closerLook, namesOf, summaryOf } from './quoting.js';
import { Said } from './repetition.js';
import { mismatchesOf, trendsOf, verdictOf } from './verdict.js';
import { WORDING, type Language } from './wording.js';

const MAX = { findings: 6, remarks: 3, changes: 6, places: 5 };

function changes(compared: Comparison, inquiry: Inquiry, language: Language): string[] {
  const { against } = WORDING[language];
  const names = namesOf(inquiry, compared.current, language);
  const { meta, data } = compared.comparison;
  const size = (row: unknown[]): number => Math.abs(Number(row[6] ?? 0));
  const trends = trendsOf(compared);
  const all = [...data.rows.entries()];
  // Those that the verdict rests on, then the largest changes.
  const main = all.filter(([, [key]]) => trends.has(String(key)));
  const changed = all.filter((entry) => !main.includes(entry) && entry[1][5] !== 0);
  const rows = [...main, ...changed.sort(([, a], [, b]) => size(b) - size(a))];
  return rows.slice(0, MAX.changes).map(([rowIndex, [key, label, unit, current, reference, delta]]) => {
    const cite = (column: string): string =>
      citationText({ evidenceRefId: meta.evidenceRefId, rowIndex, column });
    const figure = (value: unknown, column: string, format = formatValue): string =>
      `${format(Number(value), String(unit))} ${cite(column)}`;
    const name =
      names.get(String(key)) ??
      escapeMarkdown(sayIn(language)(String(label))) +
        (numbersIn(String(label)).length > 0 ? ` ${cite('label')}` : '');
    return `- ${name}: ${figure(current, 'current')} ${against} ${figure(reference, 'reference')}, ${figure(delta, 'delta', formatChange)}`;
  });
}

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [`## ${title}`, lines.join('\n')] : [];

export interface WriteUp {
  /** The Skills that answer the question. */
  main: SkillCall[];
  details?: SkillCall[];
  /** The question wants a figure or a name, which then comes before any verdict. */
  asksForAFact?: boolean;
  /** Only then may an all-clear come first. */
  asksForAVerdict?: boolean;
  /** Cited paragraphs that answer the question as it was put. They come first. */
  lead?: string[];
  /** Such paragraphs, to follow the summaries. */
  afterword?: string[];
  /** Stands in place of the verdict. */
  opening?: string;
  /** Further lines under Limits. */
  limits?: string[];
  /** Names from the trace, each with the place that it resolved to. Absent if no source was selected. */
  resolved?: { name: string; place: string }[];
}

export function writeUp(
  inquiry: Inquiry,
  {
    main,
    details = [],
    resolved,
    lead = [],
    afterword = [],
    asksForAFact,
    asksForAVerdict,
    opening,
    limits = [],
  }: WriteUp,
  language: Language,
): string {
  const comparisons = inquiry.comparisons.filter(({ current }) => [...main, ...details].includes(current));
  const words = WORDING[language];
  const measured = main.filter(hasMeasured);
  const lackOf = (call: SkillCall): string => summaryOf(inquiry, call, language);
  if (measured.length === 0) return [words.cannotAnswer, ...distinct(main.map(lackOf))].join('\n\n');

  const said = new Said();
  const summaries = measured.flatMap((call) => {
    const shown = said.add(call.analysed.summary);
    return shown ? [summaryOf(inquiry, call, language, shown)] : [];
  });
  const bullets = (calls: SkillCall[], pick: (call: SkillCall) => Diagnostic[], most = Infinity): string[] =>
    calls.flatMap((call) =>
      pick(call)
        .slice(0, most)
        .flatMap((found) => bullet(call, found, inquiry, said, language)),
    );
  const judged = verdictOf(inquiry, measured, comparisons, language);
  // An all-clear would be taken to cover the part that was not checked.
  const unchecked =
    comparisons.length === 0
      ? main.slice(0, measured.some(hasFindings) ? 1 : undefined).filter(isUnchecked)
      : [];
  const lacks =
    unchecked.length > 0
      ? [words.cannotAnswerAll, ...distinct(unchecked.filter((call) => !hasMeasured(call)).map(lackOf))]
      : [];
  const verdict =
    opening ?? (lacks.length > 0 || (lead.length > 0 && judged === words.nothingWrong) ? [] : (judged ?? []));
  // Findings have names only in Chinese.
  const faults = distinct(
    measured.flatMap((call) => findingsOf(call).map(({ id }) => namesOf(inquiry, call, language).get(id))),
  );
  const found =
    judged === undefined && !opening && faults.length > 0
      ? `${words.found}${faults.slice(0, MAX.remarks).join('、')}。`
      : verdict;
  const compared = [
    ...distinct(
      comparisons
        .flatMap(mismatchesOf)
        .map((pair) => `- ${pair.map(escapeMarkdown).join(` ${words.against} `)}`),
    ),
    ...comparisons.flatMap((comparison) => changes(comparison, inquiry, language)),
  ];

  return [
    ...lead,
    ...lacks,
    ...(!opening &&
    comparisons.length === 0 &&
    (asksForAFact || (verdict === words.nothingWrong && !asksForAVerdict))
      ? [summaries, found]
      : [found, summaries]
    ).flat(),
    ...afterword,
    ...section(
      words.comparison,
      comparisons.length === 0
        ? []
        : compared.length > 0
          ? [...compared, '', words.oneRunEach]
          : [words.noComparison],
    ),
    ...section(words.findings, bullets(measured, findingsOf, MAX.findings)),
    ...section(words.remarks, bullets(measured, remarksOf, MAX.remarks)),
    ...section(
      words.closerLook,
      details.filter(hasMeasured).flatMap((call) => closerLook(call, inquiry, said, language)),
    ),
    ...section(
      words.inSource,
      resolved?.length === 0
        ? [`- ${words.notInSource}`]
        : (resolved ?? [])
            .slice(0, MAX.places)
            .map(({ name, place }) => `- "${escapeMarkdown(name)}": ${escapeMarkdown(place)}`),
    ),
    ...section(words.limits, [
      ...bullets(main, ({ analysed }) => analysed.diagnostics.filter(isCaveat)),
      ...limits.map((limit) => `- ${limit}`),
    ]),
  ].join('\n\n');
}

export function comparisonSection(inquiry: Inquiry, language: Language): ComparisonSection | undefined {
  const { comparisons } = inquiry;
  const words = WORDING[language];
  if (comparisons.length === 0) return undefined;
  return {
    source: 'compare_skill',
    title: words.comparison,
    markdown:
      comparisons.flatMap((comparison) => changes(comparison, inquiry, language)).join('\n') ||
      words.noComparison,
    limitations: [words.oneRunEach],
    evidencePack: comparisons.map(({ comparison }) => comparison.meta.evidenceRefId),
  };
}
