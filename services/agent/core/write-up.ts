// Words what the Skills found, with no model.
import type { ComparisonSection } from '../../../schemas/generated/agent/results.js';
import type { Diagnostic } from '../../../schemas/generated/skills.js';
import { agreement, citationText, type Citation, type Evidence } from '../../analysis/evidence/citations.js';
import { numbersIn, type Stated } from '../../analysis/evidence/numbers.js';
import { formatChange, formatValue } from '../../analysis/format.js';
import { isCaveat } from '../../analysis/skills/caveats.js';
import { distinct } from '../../platform/collections.js';
import type { Comparison, SkillCall } from './fieldwork.js';
import { namedFigures } from './figures.js';
import { findingsOf, hasMeasured, remarksOf } from './findings.js';
import type { Inquiry } from './inquiry.js';
import { Said } from './repetition.js';
import { mismatchesOf, trendsOf, verdictOf } from './verdict.js';
import { WORDING, type Language } from './wording.js';

type Words = (typeof WORDING)[Language];

const MAX = { findings: 6, details: 3, remarks: 3, changes: 6, places: 5, rowsSearched: 50 };

/** Text from a trace as Markdown that shows just that text. */
export const literal = (text: string): string =>
  text.replaceAll(/\s+/g, ' ').replaceAll(/[\\`*[\]<]/g, '\\$&');

/** A Skill's names for its metrics and findings. The built-in Skills fill its gaps, since it may call them. */
function namesOf({ workbench }: Inquiry, { analysed }: SkillCall, words: Words): Map<string, string> {
  const builtIn = workbench.catalog.all().filter((skill) => workbench.catalog.isBuiltIn(skill));
  const skills = [...builtIn, workbench.catalog.get(analysed.skillId)];
  const names = skills.flatMap((skill) => Object.entries(words.namesIn(skill)));
  return new Map(names.map(([key, name]) => [key, literal(name)]));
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

/** A Skill's statement, or the `shown` part of it, citing the cells of its figures or else the statement itself. */
function cited(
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
  return [literal(shown), distinct(citations).join('')].join(' ').trim();
}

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
  const [message] = line(name ? `- **${name}**：` : '- ', found.message, found.evidenceRefIds);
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
  const news = said.add(said.newsIn(summary));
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
      literal(String(label)) + (numbersIn(String(label)).length > 0 ? ` ${cite('label')}` : '');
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
  /** Cited figures that the question names. They come first. */
  asked?: string[];
  /** Stands in place of the verdict. */
  opening?: string;
  /** Further lines under Limits. */
  limits?: string[];
  /** Names from the trace, each with the place that it resolved to. Absent if no source was selected. */
  resolved?: { name: string; place: string }[];
}

export function writeUp(
  inquiry: Inquiry,
  { main, details = [], resolved, asked = [], asksForAFact, opening, limits = [] }: WriteUp,
  language: Language,
): string {
  const { evidence } = inquiry;
  const comparisons = inquiry.comparisons.filter(({ current }) => [...main, ...details].includes(current));
  const words = WORDING[language];
  const measured = main.filter(hasMeasured);
  if (measured.length === 0)
    return [words.cannotAnswer, ...distinct(main.map((call) => summaryOf(call, evidence)))].join('\n\n');

  const said = new Said();
  const summaries = measured.flatMap((call) => {
    const shown = said.add(call.analysed.summary);
    const figures = namedFigures(inquiry, call, namesOf(inquiry, call, words));
    return [
      ...(figures.length > 0 ? [`${figures.join('，')}。`] : []),
      ...(shown ? [summaryOf(call, evidence, shown)] : []),
    ];
  });
  const bullets = (calls: SkillCall[], pick: (call: SkillCall) => Diagnostic[], most = Infinity): string[] =>
    calls.flatMap((call) =>
      pick(call)
        .slice(0, most)
        .flatMap((found) => bullet(call, found, inquiry, said, words)),
    );
  const verdict = opening ?? verdictOf(inquiry, measured, comparisons, language) ?? [];
  const compared = [
    ...distinct(
      comparisons.flatMap(mismatchesOf).map((pair) => `- ${pair.map(literal).join(` ${words.against} `)}`),
    ),
    ...comparisons.flatMap((comparison) => changes(comparison, inquiry, words)),
  ];

  return [
    ...asked,
    ...(asksForAFact && comparisons.length === 0 ? [summaries, verdict] : [verdict, summaries]).flat(),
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
            .map(({ name, place }) => `- "${literal(name)}": ${literal(place)}`),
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
