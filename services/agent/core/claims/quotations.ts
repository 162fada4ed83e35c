// A Skill's own sentence, quoted whole, needs no check of its wording.
import type { Evidence } from '../../../analysis/evidence/citations.js';
import { numbersIn, type Stated } from '../../../analysis/evidence/numbers.js';
import { groupBy } from '../../../platform/collections.js';
import { phrasesOf, type Phrase } from './phrases.js';

/** The Skills' own sentences, with `§` for each figure, each followed by its figures. */
export function sentencesIn(evidence: Evidence): Set<string> {
  const texts = evidence
    .all()
    .filter(({ meta }) => meta.stepId === 'statements' && meta.traceSide !== 'reference')
    .flatMap(({ data }) => data.rows.map((row) => String(row[2])));
  return new Set(
    texts.flatMap((text) => {
      const numbers = numbersIn(text);
      const placed = phrasesOf(text, numbers).map((phrase, index) => ({ phrase, stated: numbers[index] }));
      return [...groupBy(placed, ({ phrase }) => String(phrase.sentenceId)).values()].map(wordingOf);
    }),
  );
}

export const wordingOf = (sentence: { phrase: Phrase; stated?: Stated }[]): string =>
  [
    sentence[0]?.phrase.sentence.replaceAll(/^[\s>-]+|[\s.]+$/g, ''),
    ...sentence.map(({ stated }) => stated?.text),
  ].join('\n');
