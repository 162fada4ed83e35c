// Whether "slower", "fell" or "快了" agrees with the sign of a difference.
import { unitIn, type CitedCell } from '../../../analysis/evidence/citations.js';
import { unitOf, type Stated } from '../../../analysis/evidence/numbers.js';
import { meaningsOf } from './meaning.js';
import type { Phrase } from './phrases.js';
import { isDirection, isFree, termsOf } from './vocabulary.js';

/** 1 for up and -1 for down. NaN where the words or the cells leave it open. */
export type Sign = number;

/** 1 if more of it is worse, as of a time. */
function badnessOf(cell: CitedCell, stated: Stated): Sign {
  // A change in percent has the direction of its row's metric.
  const ofRow = cell.row[cell.envelope.data.columns.indexOf('unit')]?.toString();
  const { dimension } = (ofRow ? unitOf({ name: '', type: 'number' }, ofRow) : unitIn(cell)) ?? {};
  const terms = meaningsOf(cell, stated)[0]?.terms;
  if (dimension === 'time' || dimension === 'size') return 1;
  if (terms?.has('fps')) return -1;
  return ['jank', 'anr'].some((term) => terms?.has(term)) ? 1 : NaN;
}

/** Which way the words say that the cell's measure went. Nothing if they do not say. */
export function signSaid({ clause }: Phrase, stated: Stated, cell: CitedCell): Sign | undefined {
  const signs = termsOf(clause)
    .filter(isDirection)
    .map((term) => {
      if (term === 'up' || term === 'down') return term === 'up' ? 1 : -1;
      return badnessOf(cell, stated) * (term === 'slower' || term === 'worse' ? 1 : -1);
    });
  return new Set(signs).size > 1 ? NaN : signs[0];
}

/** The first of the terms that the sentence speaks of, and does not merely compare with. */
function spokenOf(sentence: string, terms: string[]): string | undefined {
  const said = termsOf(sentence).filter((term) => term === 'than' || terms.includes(term));
  return said.find((term, index) => term !== 'than' && said[index - 1] !== 'than');
}

/** -1 for "the reference is faster", which says the opposite of "it is faster than the reference". */
export function viewpointOf({ sentence }: Phrase): Sign {
  const said = termsOf(
    sentence.replaceAll(/(?:\bfrom|\bover|从) ?(?:the )?(?=reference|baseline|基线|基准)/gi, 'than '),
  );
  const before = said.slice(0, Math.max(0, said.findIndex(isDirection)));
  if (!before.includes('reference') || before.includes('former')) return 1;
  const subject = spokenOf(before.join(' '), ['reference', 'current']);
  if (subject !== 'reference') return 1;
  // "The reference took 200 ms, and this trace is faster" names both.
  return before.includes('current') && !before.includes('than') ? NaN : -1;
}

const isReference = ({ envelope, column }: CitedCell): boolean =>
  envelope.meta.traceSide === 'reference' || column.name === 'reference';

export interface Operand {
  cell: CitedCell;
  /** The words before the figure that states it, if one does. */
  before?: string;
}

/** 1 if the sentence compares `a` with `b`, and -1 if `b` with `a`. */
export function orderOf(a: Operand, b: Operand, phrase: Phrase, stated: Stated): Sign {
  const [isFromA, isFromB] = [a, b].map(({ before = '' }) => /(?:\bfrom|\bthan|从|比) ?$/i.test(before));
  const [from, to] = isFromA ? [a, b] : [b, a];
  // Nothing went from the current trace to its reference.
  if (
    isFromA !== isFromB &&
    isReference(to.cell) &&
    !isReference(from.cell) &&
    /(?:from|从) ?$/i.test(from.before ?? '')
  )
    return 0;
  if (isFromA !== isFromB) return isFromB ? 1 : -1;
  if (isReference(a.cell) !== isReference(b.cell))
    return (isReference(b.cell) ? 1 : -1) * viewpointOf(phrase);
  const [ofA = [], ofB = []] = [a, b].map(({ cell }) => meaningsOf(cell, stated)[0]?.needs.flat() ?? []);
  const only = (own: string[], other: string[]): string[] =>
    own.filter((term) => !other.includes(term) && !isFree(term));
  const telling = [...only(ofA, ofB), ...only(ofB, ofA)];
  // Without "than", either of the two may be the one that is longer.
  if (!termsOf(phrase.clause).includes('than') && !/[x×倍]|times|^ after/.test(phrase.after)) return NaN;
  const subject = spokenOf(phrase.clause, telling);
  return subject === undefined ? NaN : ofA.includes(subject) ? 1 : -1;
}

/** It gives the size of a change, as in "60 ms slower", "rose by 60 ms" or "慢了 60 毫秒". */
export function isAnAmount({ before, after }: Phrase): boolean {
  const [next = ''] = termsOf(/^[x×倍]?\s*(?:times )?[\p{L}]*/u.exec(after)?.[0] ?? '');
  const isAfterAVerb =
    isDirection(termsOf(before).at(-1) ?? '') &&
    !/(?:\b(?:to|from|at|than)|[到至从为,:(，：（]) ?$/i.test(before);
  return (
    (isDirection(next) && !/[到至] ?$/.test(after)) ||
    isAfterAVerb ||
    /\bby (?:about |roughly )?$/i.test(before)
  );
}
