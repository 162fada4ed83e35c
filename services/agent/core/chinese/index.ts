// Skills and tables are in English. This puts what an answer shows of them in its language.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { asItIs, type Say } from '../../../analysis/html/page.js';
import type { Catalog } from '../../../analysis/skills/catalog.js';
import { once } from '../../../platform/once.js';
import { packagePath } from '../../../platform/package-info.js';
import { joined, phrasesOf, sentencesOf, withoutStop, type Phrase, type Phrases } from './phrases.js';
import { inChinese } from './reading.js';

export type Language = 'en' | 'zh-CN';

const MAX = { sentences: 20, ownPhrases: 500 };

export const entriesIn = (file: 'sentences' | 'labels' | 'columns'): Phrases =>
  // Looking for a repeated key would take most of the time.
  parse(readFileSync(packagePath(`skills/translations/zh/${file}.yaml`), 'utf8'), {
    uniqueKeys: false,
  }) as Phrases;

const phrasesIn = (entries: Phrases): Phrase[] =>
  Object.entries(entries).flatMap((entry) => phrasesOf(...entry));

const builtIn = once(() => phrasesIn(entriesIn('sentences')));
/** In another's text, a phrase of few words may mean something else. */
const unmistakable = once(() =>
  builtIn().filter(({ isGeneral, values }) => !isGeneral || values.length === 0),
);
const labels = once(() => [...phrasesIn(entriesIn('labels')), ...unmistakable()]);
const columnWords = once(() => new Map(Object.entries(entriesIn('columns'))));

/** A sentence that is not wholly made of the phrases stays as it is. */
function translate(text: string, phrases: Phrase[], isTrusted: boolean): string {
  const sentences = sentencesOf(text.replaceAll(/\s+/g, ' '));
  const chinese = sentences.map((sentence, index) => {
    const found = index < MAX.sentences && inChinese(withoutStop(sentence), phrases, isTrusted);
    return found && found + (sentence.endsWith('.') ? '。' : '');
  });
  return chinese.some(Boolean)
    ? joined(sentences.flatMap((sentence, index) => [chinese[index] || sentence, ' ']))
    : text;
}

/** For a Skill's summary, findings and advice. Its own phrases come before the built-in ones. */
export function skillSayIn(language: Language, catalog: Catalog, skillId: string): Say {
  if (language === 'en') return asItIs;
  const skill = catalog.get(skillId);
  const isBuiltIn = catalog.isBuiltIn(skill);
  // A key with no space is that of a metric or a rule.
  const own = Object.entries(skill.translations?.zh ?? {}).filter(([key]) => key.includes(' '));
  const phrases = [
    ...phrasesIn(Object.fromEntries(own.slice(0, MAX.ownPhrases))),
    ...(isBuiltIn ? builtIn() : unmistakable()),
  ];
  return (text) => translate(text, phrases, isBuiltIn);
}

/** For titles, labels and notices. */
export const sayIn = (language: Language): Say =>
  language === 'en' ? asItIs : (text) => translate(text, labels(), false);

/** Chinese orders a compound as English does, so a column's name goes by its longest known runs of words. */
export function columnInChinese(words: string[]): string | undefined {
  for (let length = words.length; length > 0; length--) {
    const first = columnWords().get(words.slice(0, length).join(' '));
    const others = first && (length < words.length ? columnInChinese(words.slice(length)) : '');
    if (first && typeof others === 'string') return joined([first, ' ', others]);
  }
  return undefined;
}
