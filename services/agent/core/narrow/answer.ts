// Measures what a narrow question asks, and says how it was read.
import { FIT } from '../../../platform/names.js';
import { ENTITIES, type Measured } from '../measure/index.js';
import { askedOf } from './asked.js';
import { measuredBy, type Desk } from './desk.js';
import { CERTAINTY, doubtsOf, quoted } from './doubts.js';
import { partsOf } from './lost-time.js';
import { isFlagged, type Token } from './meaning.js';
import type { Reading } from './reading.js';
import { refusalOf } from './refusals.js';
import { statementOf } from './statement.js';
import { unansweredIn } from './unanswered.js';
import { Cells, type Voice } from './voice.js';

export interface NarrowAnswer {
  paragraphs: string[];
  /** The paragraph that answers the question, if one does. */
  lead?: string;
  certainty: number;
}

function restated(reading: Reading, measured: Measured, doubts: string[], voice: Voice): string {
  const { ask } = reading;
  const subject = askedOf(reading, measured, voice);
  const asked =
    ask === 'when'
      ? voice.say(`the time of ${subject}, from the trace's start`, `${subject}距 trace 开始的时间`)
      : subject;
  return voice.sentence(
    voice.say(`I read this as ${asked}`, `理解为：${asked}`),
    reading.request.entity === 'slice' &&
      measured.selection.name?.isAlias &&
      voice.say('since the trace has that work only as a part of this', '因为 trace 只把这项工作记录在其中'),
    ...doubts,
  );
}

/** A question that names no process may mean the app or the device, so the other reading is given too. */
async function otherScope(desk: Desk, reading: Reading, result: Measured): Promise<string[]> {
  const { entity, filter = {}, aggregate } = reading.request;
  const isAmbiguous =
    ['slice', 'binder', 'lock', 'gc'].includes(entity) &&
    !filter.thread &&
    aggregate.by !== 'process' &&
    reading.field !== 'process' &&
    !reading.test;
  if (!isAmbiguous || (filter.process ?? 'all') !== 'all') return [];
  const process = result.selection.process ? 'all' : 'app';
  const other = await measuredBy(desk, { ...reading.request, filter: { ...filter, process } });
  const [ours, theirs] = [result, other].map((one) => one && new Cells(one.summary).row.count);
  if (!other || !theirs || theirs === ours) return [];
  return statementOf(
    { ...reading, ask: reading.ask === 'whether' ? undefined : reading.ask, listed: 1 },
    other,
    desk.voice,
  ).slice(0, 1);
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
  if (result.outcome !== 'measured') {
    const isWhole = reading.ignored.length === 0;
    const refusal = refusalOf(result, voice, reading.ask === 'whether' && !reading.test && isWhole);
    // With a word passed over, what the trace lacks may not be what was asked about.
    const words = quoted(reading.ignored, voice);
    const doubt = voice.say(
      `I passed over ${words}, so that may not be what you asked.`,
      `未能理解 ${words}，因此这不一定是你要问的。`,
    );
    return { paragraphs: isWhole ? refusal : [...refusal, doubt], certainty: 0 };
  }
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

  // Words that were taken for some name by chance, and that then match nothing, were misread.
  const guesses = tokens.filter(({ isGuess }) => isGuess);
  if (count === 0 && (guesses.length > 1 || guesses[0]?.takenFor)) return undefined;

  const unanswered = unansweredIn(tokens, reading, result, voice);
  // A yes or a no to a part of the question would be taken for one to all of it.
  const told = unanswered && reading.ask === 'whether' ? { ...reading, ask: undefined } : reading;
  const [lead = '', ...rest] = statementOf(told, result, voice);
  const row = Cells.all(result.rows)[reading.rank - 1]?.row;
  const parts = wantsParts && row ? await partsOf(desk, row) : [];
  const other = await otherScope(desk, told, result);
  const figures = [
    lead,
    ...parts,
    ...(rest[0]?.startsWith('- ') ? [...rest, ...other] : [...other, ...rest]),
  ];
  // A zero is no sure answer if a plain word was taken for a thread that it only partly names.
  const { thread } = result.selection;
  const asTaken = tokens.map((token) =>
    count === 0 && token.isGuess && token.filter?.thread && thread?.toLowerCase() !== token.text.toLowerCase()
      ? { ...token, takenFor: thread }
      : token,
  );
  const doubts = doubtsOf(asTaken, unanswered ? [] : reading.ignored, voice);
  const asRead = restated(told, result, doubts, voice);
  if (unanswered)
    return { paragraphs: [unanswered, ...figures, asRead], certainty: CERTAINTY.ofAnotherQuestion };
  return doubts.length === 0 && (result.selection.name?.fit ?? FIT.exact) > FIT.slip
    ? { paragraphs: [...figures, asRead], lead, certainty: 1 }
    : { paragraphs: [asRead, ...figures], lead, certainty: CERTAINTY.unsure };
}
