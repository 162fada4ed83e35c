// Words what the Skills found, with no model.
import type { ComparisonSection } from '../../../schemas/generated/agent/results.js';
import type { Diagnostic } from '../../../schemas/generated/skills.js';
import { agreement, citationText, type Citation, type Evidence } from '../../analysis/evidence/citations.js';
import { numbersIn, type Stated } from '../../analysis/evidence/numbers.js';
import { formatChange, formatValue } from '../../analysis/format.js';
import { isCaveat, isGap } from '../../analysis/skills/caveats.js';
import { distinct } from '../../platform/collections.js';
import { escapeMarkdown } from '../../platform/text.js';
import { findingInChinese, gapInChinese, subjectInChinese } from './chinese.js';
import type { Comparison, SkillCall } from './fieldwork.js';
import { namedFigures } from './figures.js';
import { findingsOf, hasFindings, hasMeasured, isUnchecked, remarksOf } from './findings.js';
import type { Inquiry } from './inquiry.js';
import { Said } from './repetition.js';
import { mismatchesOf, trendsOf, verdictOf } from './verdict.js';
import { WORDING, type Language } from './wording.js';

type Words = (typeof WORDING)[Language];

const MAX = { findings: 6, details: 3, remarks: 3, changes: 6, places: 5, rowsSearched: 50 };

/** A Skill's names for its metrics and findings. The built-in Skills fill its gaps, since it may call them. */
function namesOf({ workbench }: Inquiry, { analysed }: SkillCall, words: Words): Map<string, string> {
  const builtIn = workbench.catalog.all().filter((skill) => workbench.catalog.isBuiltIn(skill));
  const skills = [...builtIn, workbench.catalog.get(analysed.skillId)];
  const names = skills.flatMap((skill) => Object.entries(words.namesIn(skill)));
  return new Map(names.map(([key, name]) => [key, escapeMarkdown(name)]));
}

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

/** Cites the `shown` part of a Skill's statement: the cells of its figures, or else the statement itself. */
function sourcesOf(
  text: string,
  shown: string,
  { statements }: SkillCall,
  evidence: Evidence,
  ids: string[] = [],
): string {
  const own = {
    evidenceRefId: statements.meta.evidenceRefId,
    rowIndex: statements.data.rows.findIndex((row) => row[2] === text),
    column: 'text',
  };
  const citations = numbersIn(shown).map((stated) =>
    citationText((stated.unit && sourceOf(stated, evidence, ids)) ?? own),
  );
  return distinct(citations).join('');
}

const cited: typeof sourcesOf = (text, shown, ...rest) =>
  `${escapeMarkdown(shown)} ${sourcesOf(text, shown, ...rest)}`.trim();

export const summaryOf = (call: SkillCall, evidence: Evidence, shown = call.analysed.summary): string =>
  cited(
    call.analysed.summary,
    shown,
    call,
    evidence,
    distinct(call.analysed.metrics.map(({ evidenceRefId }) => evidenceRefId)),
  );

/** The analyst takes the closer look itself. */
const POINTS_AT_A_DETAIL = /^Run \w+_detail\b/;

function bullet(call: SkillCall, found: Diagnostic, inquiry: Inquiry, said: Said, words: Words): string[] {
  const line = (start: string, text: string, ids?: string[]): string[] => {
    const shown = said.add(text);
    return shown ? [`${start}${cited(text, shown, call, inquiry.evidence, ids)}`] : [];
  };
  const name = namesOf(inquiry, call, words).get(found.id);
  // A fault that has no Chinese name is quoted, and not lost.
  if (!words.quotesSkills && (name || isGap(found) || found.severity === 'info')) {
    const gist = isGap(found) ? gapInChinese(inquiry, call, found) : name && findingInChinese(name, found);
    const shown = gist && said.add(gist);
    return shown
      ? [`- ${shown} ${sourcesOf(found.message, shown, call, inquiry.evidence, found.evidenceRefIds)}`.trim()]
      : [];
  }
  const [message] = line(`- ${words.quotation}`, found.message, found.evidenceRefIds);
  if (!message) return [];
  const advice = (found.suggestions ?? []).filter((text) => !POINTS_AT_A_DETAIL.test(text));
  return [message, ...advice.flatMap((text) => line('  - ', text))];
}

/** Only what the first look did not show. */
function closerLook(call: SkillCall, inquiry: Inquiry, said: Said, words: Words): string[] {
  const { summary } = call.analysed;
  const fresh = findingsOf(call)
    .filter(({ message }) => said.isNews(message))
    .slice(0, MAX.details);
  const bullets = fresh.flatMap((found) => bullet(call, found, inquiry, said, words));
  const news = words.quotesSkills && said.add(said.newsIn(summary));
  return [...(news ? [`- ${summaryOf(call, inquiry.evidence, news)}`] : []), ...bullets];
}

function changes(compared: Comparison, inquiry: Inquiry, words: Words): string[] {
  const names = namesOf(inquiry, compared.current, words);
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
      escapeMarkdown(String(label)) + (numbersIn(String(label)).length > 0 ? ` ${cite('label')}` : '');
    return `- ${name}: ${figure(current, 'current')} ${words.against} ${figure(reference, 'reference')}, ${figure(delta, 'delta', formatChange)}`;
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
  const { evidence } = inquiry;
  const comparisons = inquiry.comparisons.filter(({ current }) => [...main, ...details].includes(current));
  const words = WORDING[language];
  const measured = main.filter(hasMeasured);
  const lackOf = (call: SkillCall): string =>
    words.quotesSkills
      ? summaryOf(call, evidence)
      : gapInChinese(inquiry, call, call.analysed.diagnostics.find(isGap));
  if (measured.length === 0) return [words.cannotAnswer, ...distinct(main.map(lackOf))].join('\n\n');

  const said = new Said();
  const summaries = measured.flatMap((call) => {
    const figures = namedFigures(inquiry, call, namesOf(inquiry, call, words));
    if (figures.length > 0) return [`${figures.join('，')}${subjectInChinese(call)}。`];
    const shown = said.add(call.analysed.summary);
    // A Skill with no Chinese labels can only be quoted.
    return shown ? [words.quotation + summaryOf(call, evidence, shown)] : [];
  });
  const bullets = (calls: SkillCall[], pick: (call: SkillCall) => Diagnostic[], most = Infinity): string[] =>
    calls.flatMap((call) =>
      pick(call)
        .slice(0, most)
        .flatMap((found) => bullet(call, found, inquiry, said, words)),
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
  // With no sentence of the Skill's to say what is wrong, its findings' names do.
  const faults = distinct(
    measured.flatMap((call) => findingsOf(call).map(({ id }) => namesOf(inquiry, call, words).get(id))),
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
    ...comparisons.flatMap((comparison) => changes(comparison, inquiry, words)),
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
      details.filter(hasMeasured).flatMap((call) => closerLook(call, inquiry, said, words)),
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
      ...[...limits, words.skillLanguage].filter(Boolean).map((limit) => `- ${limit}`),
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
      comparisons.flatMap((comparison) => changes(comparison, inquiry, words)).join('\n') ||
      words.noComparison,
    limitations: [words.oneRunEach],
    evidencePack: comparisons.map(({ comparison }) => comparison.meta.evidenceRefId),
  };
}
