// A keyword leads a question to a Skill, whose summary may yet say nothing of what was asked.
import { keywordsOf } from '../../analysis/skills/definition.js';
import { matchIntent } from '../../analysis/skills/intent.js';
import { distinct } from '../../platform/collections.js';
import { escapeMarkdown } from '../../platform/text.js';
import { isDirection, isFree, termsOf } from './claims/vocabulary.js';
import type { SkillCall } from './fieldwork.js';
import { namedFigures } from './figures.js';
import type { Inquiry } from './inquiry.js';
import type { Token } from './narrow/index.js';
import { asksInGeneral } from './question-kind.js';

/** A Skill lists first the names of its whole subject, and then those of its parts and neighbours. */
const MAIN_KEYWORDS = { en: 4, zh: 3 };
const HAN = /\p{sc=Han}/u;
/** Verbs and adverbs seldom name what is asked for. */
const NAMES_NOTHING = /(?:ed|ing|ly)$|\p{sc=Han}|^\W*$/u;

function spokenOf(
  { workbench: { catalog } }: Inquiry,
  { analysed }: SkillCall,
  isChinese: boolean,
): string[] {
  const skill = catalog.get(analysed.skillId);
  const keywords = keywordsOf(skill);
  const main = [
    ...keywords.filter((keyword) => !HAN.test(keyword)).slice(0, MAIN_KEYWORDS.en),
    ...keywords.filter((keyword) => HAN.test(keyword)).slice(0, MAIN_KEYWORDS.zh),
  ];
  const measured = analysed.metrics.filter(({ value }) => value !== null);
  const labels = isChinese ? measured.flatMap(({ key }) => skill.translations?.zh?.[key] ?? []) : [];
  return [analysed.skillId, analysed.skillName, analysed.summary, ...main, ...labels];
}

/** The question's subjects that these Skills' summaries do not speak of. */
export function unspokenOf(inquiry: Inquiry, query: string, tokens: Token[], calls: SkillCall[]): string[] {
  const spoken = new Set(
    termsOf(calls.flatMap((call) => spokenOf(inquiry, call, HAN.test(query))).join(' , ')),
  );
  const ran = inquiry.skillCalls.map(({ analysed }) => inquiry.workbench.catalog.get(analysed.skillId));
  const keywords = matchIntent(query, distinct(ran)).flatMap(({ matched }) => matched);
  // A word that the grammar has a meaning for is a way of asking, or is judged by the reading.
  const loose = tokens.filter(
    (token) => token.unknown ?? token.isBound ?? Object.keys(token).join() === 'text',
  );
  const isKeyword = ({ text }: Token): boolean =>
    termsOf(text).some((term) => keywords.some((keyword) => termsOf(keyword).includes(term)));
  const isSubject = (token: Token): boolean =>
    isKeyword(token) || (Boolean(token.unknown ?? token.isBound) && !NAMES_NOTHING.test(token.text));
  const isSpoken = (term: string): boolean => spoken.has(term) || isFree(term) || isDirection(term);
  return loose
    .filter((token) => isSubject(token) && !asksInGeneral(token.text) && !termsOf(token.text).every(isSpoken))
    .map(({ text }) => text);
}

/** The metrics in `unit` whose labels have all these words. */
export function figuresAbout(inquiry: Inquiry, words: string[], unit: string, calls: SkillCall[]): string[] {
  const terms = termsOf(words.join(' , '));
  return calls.flatMap((call) => {
    const labels = call.analysed.metrics
      .filter((metric) => metric.unit === unit && !/\d/.test(metric.label))
      .filter(({ label }) => terms.every((term) => termsOf(label).includes(term)))
      .map(({ key, label }) => [key, `${escapeMarkdown(label)}:`] as const);
    return namedFigures(inquiry, call, new Map(labels));
  });
}
