// Measures what a narrow question asks, and says how it was read.
import { FIT } from '../../../platform/names.js';
import { escapeMarkdown } from '../../../platform/text.js';
import { ENTITIES, type Measured } from '../measure/index.js';
import { measuredBy, type Desk } from './desk.js';
import { partsOf } from './lost-time.js';
import { isFlagged, type Token } from './meaning.js';
import type { Reading } from './reading.js';
import { refusalOf } from './refusals.js';
import { Statement } from './statement.js';
import { Cells, type Voice } from './voice.js';

/** An answer that passed over some of the question's words. */
const UNSURE = 0.6;

export interface NarrowAnswer {
  paragraphs: string[];
  certainty: number;
}

export const quoted = (words: string[], voice: Voice): string =>
  words.map((word) => `"${escapeMarkdown(word.replaceAll(/[\d.]+ ?/g, '… '))}"`).join(voice.say(', ', '、'));

function restated(reading: Reading, statement: Statement, { selection }: Measured, voice: Voice): string {
  const { ask, ignored } = reading;
  const asked =
    ask === 'when'
      ? voice.say(
          `the time of ${statement.subject}, from the trace's start`,
          `${statement.subject}距 trace 开始的时间`,
        )
      : statement.subject;
  return voice.sentence(
    voice.say(`I read this as ${asked}`, `理解为：${asked}`),
    reading.request.entity === 'slice' &&
      selection.name?.isAlias &&
      voice.say('since the trace has that work only as a part of this', '因为 trace 只把这项工作记录在其中'),
    ignored.length > 0 &&
      voice.say(
        `and am not sure of that, as I passed over ${quoted(ignored, voice)}`,
        `但未能理解 ${quoted(ignored, voice)}，因此不一定准确`,
      ),
  );
}

/** A question that names no process may mean the app or the device, so the other reading is given too. */
async function otherScope(desk: Desk, reading: Reading, result: Measured): Promise<string[]> {
  const { entity, filter = {}, aggregate } = reading.request;
  const isAmbiguous =
    ['slice', 'binder', 'lock', 'gc'].includes(entity) && !filter.thread && aggregate.by !== 'process';
  if (!isAmbiguous || (filter.process ?? 'all') !== 'all') return [];
  const process = result.selection.process ? 'all' : 'app';
  const other = await measuredBy(desk, { ...reading.request, filter: { ...filter, process } });
  const [ours, theirs] = [result, other].map((one) => one && new Cells(one.summary).row.count);
  if (!other || !theirs || theirs === ours) return [];
  return new Statement(
    { ...reading, ask: reading.ask === 'whether' ? undefined : reading.ask, listed: 1 },
    other,
    desk.voice,
  ).text.slice(0, 1);
}

/** Nothing if the tool refuses the reading. */
export async function answerNarrowly(
  desk: Desk,
  tokens: Token[],
  given: Reading,
): Promise<NarrowAnswer | undefined> {
  const { voice } = desk;
  const wantsParts = isFlagged(tokens, 'judges', 'breakdown');
  const { aggregate } = given.request;
  const reading: Reading =
    wantsParts && !aggregate.by && ['count', 'sum'].includes(aggregate.fn)
      ? { ...given, ask: undefined, request: { ...given.request, aggregate: { fn: 'max' } } }
      : { ...given, ask: wantsParts ? undefined : given.ask };
  const result = await desk.measure(reading.request);
  if (!result) return undefined;
  if (result.outcome !== 'measured')
    return { paragraphs: refusalOf(result, voice, reading.ask === 'whether' && !reading.test), certainty: 0 };
  const { entity, name } = reading.request;
  const { count, unfiltered_count: all = count } = new Cells(result.summary).row;
  // A fact that is missing, or a frame that is, is not a zero.
  if (
    count === 0 &&
    (entity === 'device' ||
      (entity === 'counter' && all === 0) ||
      (entity === 'frame' && all === 0 && (name ?? !reading.request.window)))
  )
    return {
      paragraphs: refusalOf(
        {
          outcome: 'not_recorded',
          lacks: entity === 'device' ? entity : 'rows',
          sources: name && entity === 'frame' ? undefined : ENTITIES[entity].sources,
        },
        voice,
      ),
      certainty: 0,
    };

  // Two words that were each taken for some name by chance, and that match nothing together, were misread.
  if (count === 0 && tokens.filter(({ isGuess }) => isGuess).length > 1) return undefined;

  // "Bitmap memory" is not all memory, so that is said before any figure.
  const qualifiers = tokens
    .filter(
      ({ text }, at) =>
        reading.ignored.includes(text) &&
        /^\w/.test(text) &&
        (tokens[at + 1]?.entity ?? tokens[at + 1]?.name),
    )
    .map(({ text }) => text);
  const statement = new Statement(reading, result, voice);
  const [lead = '', ...rest] = statement.text;
  const row = Cells.all(result.rows)[reading.rank - 1]?.row;
  const parts = wantsParts && row ? await partsOf(desk, row) : [];
  const other = await otherScope(desk, reading, result);
  const isUndecided = reading.ask === 'whether' && !reading.test && aggregate.by !== undefined;
  const isSure =
    !isUndecided && reading.ignored.length === 0 && (result.selection.name?.fit ?? FIT.exact) >= FIT.segments;
  const isList = rest[0]?.startsWith('- ');
  return {
    paragraphs: [
      ...(qualifiers.length > 0
        ? [
            voice.say(
              `I cannot answer the part ${quoted(qualifiers, voice)} of this question. This figure leaves it out.`,
              `无法回答问题中 ${quoted(qualifiers, voice)} 这一部分。以下数据未考虑该部分。`,
            ),
          ]
        : []),
      ...(isUndecided
        ? [
            voice.say(
              'I cannot answer that with a yes or a no. This is the nearest figure.',
              '无法回答是或否。以下是最接近的数据。',
            ),
          ]
        : []),
      lead,
      ...parts,
      ...(isList ? [...rest, ...other] : [...other, ...rest]),
      restated(reading, statement, result, voice),
    ],
    certainty: isSure ? 1 : UNSURE,
  };
}
