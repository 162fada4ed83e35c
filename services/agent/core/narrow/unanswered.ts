// Holds a measurement against its question, word by word and by the type of its answer.
import { partsOf } from '../../../platform/names.js';
import { ENTITIES, type Measured } from '../measure/index.js';
import { unresolvedCompounds } from './compounds.js';
import { cannotAnswer, quoted, wantingOtherUnits } from './doubts.js';
import { isFlagged, type Token } from './meaning.js';
import { singular } from './name-fit.js';
import type { Reading } from './reading.js';
import { describesAScreen } from './subject.js';
import { Cells, type Voice } from './voice.js';
import { isSo } from './yes-or-no.js';

/** The words that were passed over where they could change the answer. */
function weightyWords(
  tokens: Token[],
  { ignored, ask, request }: Reading,
  { summary, selection }: Measured,
): string[] {
  // A word that stands in a name of the answer is accounted for.
  const names = [selection.process, selection.thread, ...(selection.name?.names ?? [])].flatMap((name) =>
    partsOf(name ?? ''),
  );
  // No word can pick another of a slice that ran once.
  const isTheOnlyOne =
    request.entity === 'slice' &&
    ask !== 'whether' &&
    ask !== 'count' &&
    tokens.some(({ name, isGuess }) => name && !isGuess) &&
    new Cells(summary).row.count === 1;
  const isWeighty = ({ text, isAside }: Token, at: number): boolean => {
    const describesTheSubject = Boolean(tokens[at + 1]?.entity ?? tokens[at + 1]?.name);

    const picksTheOnlyOne = isTheOnlyOne && describesAScreen(tokens, at);
    return describesTheSubject || !(isAside === true || picksTheOnlyOne || text.endsWith('ly'));
  };
  if (isFlagged(tokens, 'judges', 'complains', 'breakdown')) return [];
  return tokens
    .filter(
      (token, at) =>
        ignored.includes(token.text) &&
        !names.includes(singular(token.text.toLowerCase())) &&
        isWeighty(token, at),
    )
    .map(({ text }) => text);
}

function unitsOf({ selection, summary, rows, request }: Measured): string[] {
  const columns = [summary, rows].flatMap((table) => table?.display.columns ?? []);
  const hasShare = columns.some(({ type }) => type === 'percentage');
  // A counter's samples are not the things that it counts.
  const isCountable = ENTITIES[request.entity].shape !== 'level';
  return [selection.unit, ...(hasShare ? ['%'] : []), ...(isCountable ? ['count'] : [])];
}

/** The sentence that says what the measurement leaves unanswered, if anything. */
export function unansweredIn(
  tokens: Token[],
  reading: Reading,
  result: Measured,
  voice: Voice,
): string | undefined {
  const { ask, test, request } = reading;
  const { fn, percentile } = result.aggregate;
  const isLeftOut = (token: Token): boolean =>
    (token.ask === 'who' && ask === 'who' && !result.rows) ||
    // "多少" is both "how many" and "how much".
    (token.ask === 'amount' && ask === 'amount' && fn === 'count' && token.text !== '多少') ||
    (token.percentile !== undefined && token.percentile !== percentile) ||
    // That some slice's name has the word is no yes.
    (ask === 'whether' &&
      token.hint === 'slice' &&
      token.isGuess === true &&
      token.takenFor !== undefined &&
      !test);
  const words = [
    ...(request.entity === 'slice' ? unresolvedCompounds(tokens) : []),
    ...weightyWords(tokens, reading, result),
    ...tokens.filter(isLeftOut).map(({ text }) => text),
    ...(ask === 'when' ? [] : wantingOtherUnits(tokens, unitsOf(result))),
  ];
  if (words.length > 0) return cannotAnswer(words, voice);

  // A slice that only mentions the splash screen does not last as long as that is shown.
  const mentioned =
    result.selection.name?.isMention &&
    tokens.find(({ name, takenFor }) => takenFor && name === request.name);
  if (mentioned) {
    const name = quoted([mentioned.text], voice);
    return voice.say(
      `I cannot answer that directly: no slice is named ${name}. What follows is about those that only mention it.`,
      `无法直接回答：没有名为 ${name} 的切片。以下是名称中提到它的切片。`,
    );
  }
  const givesTheFact = request.entity === 'device' && !test;
  return ask === 'whether' && !givesTheFact && isSo(reading, result) === undefined
    ? voice.say(
        'I cannot answer that with a yes or a no. This is the nearest figure.',
        '无法回答是或否。以下是最接近的数据。',
      )
    : undefined;
}
