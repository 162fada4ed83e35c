// A Skill's own sentences, as an answer shows them.
import type { Diagnostic } from '../../../schemas/generated/skills.js';
import { agreement, citationText, type Citation, type Evidence } from '../../analysis/evidence/citations.js';
import { numbersIn, type Stated } from '../../analysis/evidence/numbers.js';
import { distinct } from '../../platform/collections.js';
import { escapeMarkdown } from '../../platform/text.js';
import { skillSayIn } from './chinese/index.js';
import type { SkillCall } from './fieldwork.js';
import { namedFigures } from './figures.js';
import { findingsOf } from './findings.js';
import type { Inquiry } from './inquiry.js';
import type { Said } from './repetition.js';
import { WORDING, type Language } from './wording.js';

const MAX = { details: 3, rowsSearched: 50 };

/** A Skill's names for its metrics and findings. The built-in Skills fill its gaps, since it may call them. */
export function namesOf(
  { workbench }: Inquiry,
  { analysed }: SkillCall,
  language: Language,
): Map<string, string> {
  const builtIn = workbench.catalog.all().filter((skill) => workbench.catalog.isBuiltIn(skill));
  const skills = [...builtIn, workbench.catalog.get(analysed.skillId)];
  const names = skills.flatMap((skill) => Object.entries(WORDING[language].namesIn(skill)));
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

interface Quote {
  text: string;
  /** Nothing of it could be put in the answer's language. */
  isForeign: boolean;
}

/** The `shown` part of a Skill's statement, in the answer's language and with its citations. */
function quoteOf(
  { evidence, workbench }: Inquiry,
  call: SkillCall,
  language: Language,
  text: string,
  shown: string,
  ids?: string[],
): Quote {
  const said = skillSayIn(language, workbench.catalog, call.analysed.skillId)(shown);
  return {
    text: `${escapeMarkdown(said)} ${sourcesOf(text, said, call, evidence, ids)}`.trim(),
    isForeign: language !== 'en' && !/\p{sc=Han}/u.test(said),
  };
}

/** One that has no Chinese follows those of the Skill's figures that have a Chinese name. */
export function summaryOf(
  inquiry: Inquiry,
  call: SkillCall,
  language: Language,
  shown = call.analysed.summary,
): string {
  const ids = distinct(call.analysed.metrics.map(({ evidenceRefId }) => evidenceRefId));
  const { text, isForeign } = quoteOf(inquiry, call, language, call.analysed.summary, shown, ids);
  if (!isForeign) return text;
  const figures = namedFigures(inquiry, call, namesOf(inquiry, call, language));
  return `${figures.length > 0 ? `${figures.join('，')}。` : ''}${WORDING[language].quotation}${text}`;
}

/** The analyst takes the closer look itself. */
const POINTS_AT_A_DETAIL = /^Run \w+_detail\b/;

export function bullet(
  call: SkillCall,
  found: Diagnostic,
  inquiry: Inquiry,
  said: Said,
  language: Language,
): string[] {
  const fresh = (text: string, ids?: string[]): Quote[] => {
    const shown = said.add(text);
    return shown ? [quoteOf(inquiry, call, language, text, shown, ids)] : [];
  };
  const [message] = fresh(found.message, found.evidenceRefIds);
  if (!message) return [];
  const name = message.isForeign && namesOf(inquiry, call, language).get(found.id);
  const start = name ? `**${name}**：` : message.isForeign ? WORDING[language].quotation : '';
  const advice = (found.suggestions ?? []).filter((text) => !POINTS_AT_A_DETAIL.test(text));
  return [
    `- ${start}${message.text}`,
    ...advice.flatMap((one) => fresh(one)).map(({ text }) => `  - ${text}`),
  ];
}

/** Only what the first look did not show. */
export function closerLook(call: SkillCall, inquiry: Inquiry, said: Said, language: Language): string[] {
  const { summary } = call.analysed;
  const fresh = findingsOf(call)
    .filter(({ message }) => said.isNews(message))
    .slice(0, MAX.details);
  const bullets = fresh.flatMap((found) => bullet(call, found, inquiry, said, language));
  const news = said.add(said.newsIn(summary));
  return [...(news ? [`- ${summaryOf(inquiry, call, language, news)}`] : []), ...bullets];
}
