// Which words of a line speak of which figure.
import { HIDDEN, type Stated } from '../../../analysis/evidence/numbers.js';
import { isFree, termsOf } from './vocabulary.js';

/** In each, `§` stands for a figure. */
export interface Phrase {
  /** The same number for the figures of one sentence, and of one clause. */
  sentenceId: number;
  clauseId: number;
  sentence: string;
  /** With the clauses around it that have no figure of their own. */
  clause: string;
  /** The words on each side, as far as the next figure or the clause's end. */
  before: string;
  after: string;
}

/** No true sentence about a figure needs more, and each figure reads its own. */
export const MAX_SENTENCE_LENGTH = 1000;
const SENTENCE_END = /(?<=[.!?])\s+|(?<=[。！？])/;
const CLAUSE_END = /(?<=[,;，；、|—])|(?= (?:and|but|while|whereas) )/;
/** It goes on about what the clause before it named. */
const HAS_NO_SUBJECT =
  /^\W*(?:(?:and|but|while|then|so|also) )*(?:or|it|this|that|which|they|took|ran|spent|cost|was|were|is|\w+ed)\b|^\P{L}*[并且它这]/iu;

const PREDICATE = / (?:took|ran|spent|cost|was|were|is|are|\w+ed) .*/;

export function phrasesOf(line: string, figures: Stated[]): Phrase[] {
  const marked = [...figures, undefined]
    .map((figure, index) => line.slice(figures[index - 1]?.end ?? 0, figure?.start).replaceAll('§', ' '))
    .join('§')
    .replaceAll(new RegExp(` ?${HIDDEN}+|[*\`\\\\]`, 'g'), '');
  let clauseId = 0;
  return marked.split(SENTENCE_END).flatMap((sentence, sentenceId) => {
    const clauses: string[] = [];
    let waiting = '';
    for (const part of sentence.split(CLAUSE_END)) {
      waiting += part;
      if (!part.includes('§')) continue;
      clauses.push(waiting);
      waiting = '';
    }
    clauses.push((clauses.pop() ?? '') + waiting);
    let subject = '';
    return clauses.flatMap((own) => {
      const pieces = own.split('§');
      const goesOn = HAS_NO_SUBJECT.test(own) || termsOf(own).every(isFree);
      const inherited = goesOn ? subject : '';
      subject = `${inherited} ${pieces[0] ?? ''}`.replace(PREDICATE, ' ').slice(0, MAX_SENTENCE_LENGTH);
      clauseId++;
      return pieces.slice(1).map((after, index) => ({
        sentenceId,
        clauseId,
        sentence,
        clause: inherited ? `${inherited.replace(/ (?:from|at) $/, '')}, ${own}` : own,
        before: pieces[index] ?? '',
        after,
      }));
    });
  });
}
