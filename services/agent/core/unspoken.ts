// A keyword leads a question to a Skill, whose summary may yet say nothing of what was asked.
import { keywordsOf } from '../../analysis/skills/definition.js';
import { matchIntent, stem } from '../../analysis/skills/intent.js';
import { distinct } from '../../platform/collections.js';
import { escapeMarkdown } from '../../platform/text.js';
import { sayIn, skillSayIn } from './chinese/index.js';
import { isDirection, isFree, termsOf } from './claims/vocabulary.js';
import type { SkillCall } from './fieldwork.js';
import { namedFigures } from './figures.js';
import type { Inquiry } from './inquiry.js';
import { isFlagged, type Token, type Voice } from './narrow/index.js';
import { asksInGeneral } from './question-kind.js';

/** A Skill lists first the names of its whole subject, and then those of its parts and neighbours. */
const MAIN_KEYWORDS = { en: 4, zh: 3 };
const HAN = /\p{sc=Han}/u;
/** An adverb, or one Chinese character. */
const NAMES_NOTHING = /ly$|^\p{sc=Han}$|^[^\p{L}\p{N}]*$/u;
/** In the story of a symptom, verbs seldom name what is asked about, and Chinese is not cut into words to tell them by. */
const IS_A_VERB = /(?:ed|ing)$|\p{sc=Han}/u;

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
  const said = [analysed.skillId, analysed.skillName, analysed.summary, ...main];
  if (!isChinese) return said;
  const summary = skillSayIn('zh-CN', catalog, analysed.skillId)(analysed.summary);
  if (summary !== analysed.summary) return [...said, summary];
  // Only a summary that has no Chinese is preceded by its metrics, under their Chinese names.
  const measured = analysed.metrics.filter(({ value }) => value !== null);
  return [...said, ...measured.flatMap(({ key }) => skill.translations?.zh?.[key] ?? [])];
}

export interface Unspoken {
  /** They led to one of the Skills, whose summary says nothing of them. */
  keywords: Token[];
  /** Nothing knows them, or the trace has them as names that the Skills did not look at. */
  strangers: Token[];
}

/** The question's words that these Skills' summaries do not speak of. A question that wants a cause may find them in a finding too. */
export function unspokenOf(
  inquiry: Inquiry,
  query: string,
  tokens: Token[],
  calls: SkillCall[],
  isJudged: boolean,
): Unspoken {
  const findings = isJudged
    ? calls.flatMap(({ analysed }) => analysed.diagnostics.map(({ message }) => message))
    : [];
  const said = [...calls.flatMap((call) => spokenOf(inquiry, call, HAN.test(query))), ...findings].join(
    ' , ',
  );
  const spoken = new Set([...termsOf(said), ...termsOf(said.toLowerCase())].map(stem));
  const ran = inquiry.skillCalls.map(({ analysed }) => inquiry.workbench.catalog.get(analysed.skillId));
  const matched = matchIntent(query, distinct(ran)).flatMap(({ matched }) => matched);
  const keywords = new Set(
    matched.flatMap((keyword) => [...termsOf(keyword), ...keyword.split(/\W+/)]).map(stem),
  );
  const isKeyword = ({ text }: Token): boolean => termsOf(text).some((term) => keywords.has(stem(term)));
  const isSpoken = (term: string): boolean => spoken.has(stem(term)) || isFree(term) || isDirection(term);
  // A word that the grammar has a meaning for is a way of asking, or is judged by the reading.
  const narrows = ({ fn, filter: { thread = 'main', process = 'all' } = {} }: Token): boolean =>
    thread !== 'main' ||
    !['all', 'app'].includes(process) ||
    fn === 'percentile' ||
    fn === 'min' ||
    (fn === 'avg' && !isFlagged(tokens, 'rate'));
  const isLoose = (token: Token): boolean =>
    Boolean(token.unknown ?? token.isBound) || (!isJudged && narrows(token));
  const loose = tokens.filter(
    (token) => isLoose(token) && !asksInGeneral(token.text) && !termsOf(token.text).every(isSpoken),
  );
  const namesSomething = ({ text }: Token): boolean =>
    !NAMES_NOTHING.test(text) && !(isJudged && IS_A_VERB.test(text));
  return {
    keywords: loose.filter(isKeyword),
    strangers: loose.filter((token) => !isKeyword(token) && namesSomething(token)),
  };
}

/** The metrics in `unit` whose labels, in either language, have all these words. */
export function figuresAbout(
  inquiry: Inquiry,
  voice: Voice,
  words: string[],
  unit: string,
  calls: SkillCall[],
): string[] {
  const terms = termsOf(words.join(' , '));
  const hasTerms = (name: string): boolean =>
    terms.every((term) => termsOf(name).map(stem).includes(stem(term)));
  return calls.flatMap((call) => {
    const { translations } = inquiry.workbench.catalog.get(call.analysed.skillId);
    const labels = call.analysed.metrics
      .filter((metric) => metric.unit === unit && !/\d/.test(metric.label))
      .flatMap(({ key, label }) => {
        const chinese = translations?.zh?.[key] ?? sayIn('zh-CN')(label);
        const shown = voice.say(`${escapeMarkdown(label)}:`, `${escapeMarkdown(chinese)}：`);
        return [label, chinese].some(hasTerms) ? [[key, shown] as const] : [];
      });
    const figures = namedFigures(inquiry, call, new Map(labels));
    return voice.isChinese ? figures.map((figure) => voice.sentence(figure)) : figures;
  });
}
