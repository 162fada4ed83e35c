// The check of an answer: each number against its cell, its arithmetic and, if a model wrote it, its sentence.
import { IS_A_CHANGE, type CitedCell, type Evidence } from '../../../analysis/evidence/citations.js';
import {
  checkClaims,
  type CheckedText,
  type CheckOptions,
  type Figure,
  type Reference,
  type Verdict,
} from '../../../analysis/evidence/claims.js';
import { compare, type Stated } from '../../../analysis/evidence/numbers.js';
import { groupBy } from '../../../platform/collections.js';
import { derive, type Derivation } from './arithmetic.js';
import type { Reading } from './change.js';
import { isAnAmount, type Operand } from './direction.js';
import { isAnEcho, isAnId, isConstant, isOwnQuery, trueUnitOf } from './own-query.js';
import { MAX_SENTENCE_LENGTH, phrasesOf, type Phrase } from './phrases.js';
import { UNCONFIRMED, type Reason } from './problems.js';
import { sentencesIn, wordingOf } from './quotations.js';
import { doubtAbout } from './sentence.js';
import { termsOf } from './vocabulary.js';

/** Each figure of a sentence is set against the others. */
const MAX_FIGURES = 24;

type Placed = Figure & { stated: Stated; phrase: Phrase; derivations: Derivation[] };

const cellsOf = (references: Reference[]): CitedCell[] => references.flatMap(({ cell }) => cell ?? []);
const holds = ({ support }: Verdict): boolean => support !== 'unsupported';
const refused = (figure: Placed, problem: Reason): Placed => ({ ...figure, support: 'unsupported', problem });

/** A column's name is the model's word too, so its query decides the unit. */
function inTrueUnit(figure: Placed): Placed {
  const { stated, references } = figure;
  if (figure.problem === 'missing' || stated.unit?.dimension !== 'time') return figure;
  if (cellsOf(references).some(isConstant)) return figure;
  const own = references.filter(
    ({ cell }) => cell && isOwnQuery(cell.envelope) && typeof cell.value === 'number',
  );
  const agreementWith = ({ cell }: Reference) => {
    const value = Number(cell?.value);
    const isChange = !stated.sign && IS_A_CHANGE.test(cell?.column.name ?? '');
    return compare(stated, isChange ? Math.abs(value) : value, cell && trueUnitOf(cell));
  };
  if (holds(figure))
    return own.some((one) => agreementWith(one) === 'different') ? refused(figure, 'wrong_unit') : figure;
  const [only] = references.length === 1 ? own : [];
  return only && agreementWith(only) === 'equal'
    ? { ...figure, support: 'verified', problem: undefined }
    : figure;
}

/** From its own citations, or else from those of the figures that its sentence states. */
function recomputed(figure: Placed, sentence: Placed[]): Placed {
  const { stated, phrase, cited, references } = figure;
  const isAValue = holds(figure) && !cellsOf(references).some(({ column }) => IS_A_CHANGE.test(column.name));
  if (figure.problem === 'missing' || (holds(figure) && !(isAValue && isAnAmount(phrase)))) return figure;
  const given = sentence.filter((other) => other !== figure && holds(other));
  const operandsOf = (some: Reference[]): Operand[] =>
    cellsOf(some).map((cell) => ({
      cell,
      before: given.find((other) =>
        cellsOf(other.references).some((one) => one.row === cell.row && one.column === cell.column),
      )?.phrase.before,
    }));
  const inSentence = [...given.flatMap((other) => other.references), ...cited];
  for (const from of [cited, inSentence]) {
    const derivations = derive(stated, phrase, operandsOf(from), from === cited);
    const used = derivations[0]?.operands.flatMap(({ cell }) => from.find((one) => one.cell === cell) ?? []);
    // Other cells that happen to give the same figure are no second reading.
    const alike = derivations.filter(({ operands }) =>
      operands.every(({ cell }) => used?.some((one) => one.cell === cell)),
    );
    if (used)
      return { ...figure, support: 'verified', problem: undefined, references: used, derivations: alike };
  }
  return figure;
}

function fromTheTrace(figure: Placed): Placed {
  const { stated, references } = figure;
  if (!holds(figure)) return figure;
  if (cellsOf(references).some(isConstant)) return refused(figure, 'constant_in_query');
  const isMeasure = stated.unit ?? stated.isCount;
  return isMeasure && cellsOf(references).some(isAnId) ? refused(figure, 'not_a_measurement') : figure;
}

export interface AnswerCheck extends Omit<CheckOptions, 'review'> {
  /** The built-in analyst makes its words from the cells' own, so only a model's can say something else. */
  isByModel: boolean;
}

export function checkAnswer(markdown: string, evidence: Evidence, options: AnswerCheck): CheckedText {
  const { isByModel, language = 'en' } = options;
  const quotable = isByModel ? sentencesIn(evidence) : undefined;

  function judged(sentence: Placed[]): Verdict[] {
    const isReadable =
      sentence.length <= MAX_FIGURES && (sentence[0]?.phrase.sentence.length ?? 0) <= MAX_SENTENCE_LENGTH;
    const direct = sentence.map(inTrueUnit);
    const figures = direct.map((figure) => fromTheTrace(isReadable ? recomputed(figure, direct) : figure));
    const readingOf = (figure: Placed): Reading => ({ ...figure, cells: cellsOf(figure.references) });
    const readings = figures.filter(holds).map(readingOf);
    const isTrusted = !quotable || quotable.has(wordingOf(sentence));
    return figures.map((figure): Verdict => {
      if (!holds(figure)) return figure;
      const isOwn = cellsOf(figure.references).some(({ envelope }) => isOwnQuery(envelope));
      const doubt = isTrusted
        ? undefined
        : isReadable
          ? doubtAbout(readingOf(figure), readings)
          : 'wording_unchecked';
      if (doubt === 'wrong_direction' || doubt === 'wrong_subject') return refused(figure, doubt);
      const isEcho = isByModel && cellsOf(figure.references).some(isAnEcho);
      const problem = isOwn
        ? 'own_query'
        : isEcho
          ? 'wording_unchecked'
          : (doubt ?? (figure.support === 'partial' && 'unit_unknown'));
      if (!problem) return figure;
      return { ...figure, support: 'partial', problem, mark: isByModel ? UNCONFIRMED[language] : undefined };
    });
  }

  function review(figures: Figure[], line: string): Verdict[] {
    const numbered = figures.filter(
      (figure): figure is Figure & { stated: Stated } => figure.stated !== undefined,
    );
    const placed = phrasesOf(
      line,
      numbered.map(({ stated }) => stated),
    ).flatMap((phrase, index): Placed[] => {
      const figure = numbered[index];
      return figure ? [{ ...figure, phrase, derivations: [] }] : [];
    });
    const verdicts = [...groupBy(placed, ({ phrase }) => String(phrase.sentenceId)).values()].flatMap(judged);
    let next = 0;
    return figures.map((figure) => {
      if (figure.stated) return verdicts[next++] ?? figure;
      // That a model's sentence holds a cell's text does not make the rest of it true.
      const quoted = termsOf(
        cellsOf(figure.references)
          .map(({ value }) => value)
          .join(' '),
      );
      const saysMore =
        isByModel &&
        figure.support === 'verified' &&
        (cellsOf(figure.references).some(isAnEcho) || termsOf(line).some((term) => !quoted.includes(term)));
      return saysMore ? { ...figure, support: 'inference' } : figure;
    });
  }

  return checkClaims(markdown, evidence, { ...options, review });
}
