// Reads a narrow question, measures what it asks, and says so.
import { FIT } from '../../../platform/names.js';
import { literal } from '../../../platform/text.js';
import { ENTITIES, type Measured, type Window } from '../measure/index.js';
import { bindNames } from './binding.js';
import { measuredBy, type Desk } from './desk.js';
import { followUpOf, type Earlier } from './follow-up.js';
import { partsOf } from './lost-time.js';
import { isFlagged, type Token } from './meaning.js';
import { readingOf, type Reading } from './reading.js';
import { refusalOf } from './refusals.js';
import { Statement } from './statement.js';
import { entityOf } from './subject.js';
import { tokensOf } from './tokens.js';
import { Cells, type Voice } from './voice.js';

/** How far back a chain of follow-ups is read. */
const MAX_CHAIN = 4;
/** An answer that passed over some of the question's words. */
const UNSURE = 0.6;

/** What the caller chose beside the question's words. */
export interface Given {
  packageName?: string;
  window?: Window;
}

export interface Understanding {
  tokens: Token[];
  reading?: Reading;
  isFollowUp?: boolean;
}

export interface NarrowAnswer {
  paragraphs: string[];
  certainty: number;
}

function within(reading: Reading, { packageName, window }: Given): Reading {
  const { entity, filter = {} } = reading.request;
  const { fields, shape, isDeviceWide } = ENTITIES[entity];
  const isApps =
    filter.process === 'app' ||
    (!filter.process && (filter.thread ?? !isDeviceWide) && reading.request.aggregate.by !== 'process');
  const process =
    packageName && fields.process && isApps && entity !== 'counter'
      ? packageName
      : filter.process === 'app'
        ? (packageName ?? 'app')
        : filter.process;
  const span = window && shape !== 'fact' ? { ...window, ...reading.request.window } : reading.request.window;
  return { ...reading, request: { ...reading.request, filter: { ...filter, process }, window: span } };
}

/** A session keeps only its questions' words, so the earlier ones are read and measured again. */
async function earlierOf(desk: Desk, queries: string[], given: Given): Promise<Earlier | undefined> {
  const { reading } = queries.length > 0 ? await understand(desk, queries, given) : {};
  if (!reading || reading.unmet.length > 0) return undefined;
  const { aggregate, entity } = reading.request;
  const hasRows = Boolean(aggregate.by) || ['max', 'min', 'first', 'last'].includes(aggregate.fn);
  const result = await measuredBy(
    desk,
    hasRows ? reading.request : { ...reading.request, aggregate: { fn: 'max' } },
  );
  // "That" after a count or a sum is a row only if there was just one.
  const isOne =
    hasRows || (ENTITIES[entity].shape === 'event' && result && new Cells(result.summary).row.count === 1);
  return { reading, row: isOne ? Cells.all(result?.rows)[reading.rank - 1]?.row : undefined };
}

/** Reads the last of a session's questions. */
export async function understand(desk: Desk, queries: string[], given: Given): Promise<Understanding> {
  const words = tokensOf(queries.at(-1) ?? '');
  // "The busiest thread inside it" asks for no breakdown.
  const isRanked = words.some(({ fn, ask }) => fn ?? ask === 'count');
  const typed = words.map((token): Token =>
    isRanked && /^(inside|里面|内部)$/i.test(token.text) ? { text: token.text, flag: 'leads' } : token,
  );
  const mayFollow = isFlagged(typed, 'refers', 'continues') || !typed.some(({ entity }) => entity);
  const earlier = mayFollow ? await earlierOf(desk, queries.slice(-MAX_CHAIN, -1), given) : undefined;
  const continues = isFlagged(typed, 'continues');
  const bound = await bindNames(typed, desk.names, continues ? earlier?.reading.request.entity : undefined);
  // In "how much did it free?" the subject is the last answer's, whatever a slice is called.
  const isVerb = ({ isGuess, name }: Token): boolean =>
    Boolean(earlier && isGuess && name && !continues && isFlagged(typed, 'refers'));
  const tokens = bound.map((token): Token => (isVerb(token) ? { text: token.text, unknown: 'word' } : token));
  const named = entityOf(tokens);
  if (named === 'several') return { tokens };
  const entity =
    named ??
    (tokens.some(({ unknown, text }) => unknown === 'code' && !/^\d/.test(text)) ? 'slice' : undefined);
  const wantsParts =
    isFlagged(tokens, 'judges', 'breakdown') &&
    (!entity || entity === earlier?.reading.request.entity) &&
    !tokens.some(({ name }) => name);
  const followUp =
    earlier &&
    (wantsParts
      ? { ...earlier.reading, ask: undefined, field: undefined, listed: 1 }
      : followUpOf(tokens, entity, earlier));
  if (followUp) return { tokens, reading: within(followUp, given), isFollowUp: true };
  return { tokens, reading: entity && within(readingOf(tokens, entity), given) };
}

export const quoted = (words: string[], voice: Voice): string =>
  words.map((word) => `"${literal(word.replaceAll(/[\d.]+ ?/g, '… '))}"`).join(voice.say(', ', '、'));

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
      : given;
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

  const statement = new Statement(reading, result, voice);
  const [lead = '', ...rest] = statement.text;
  const row = Cells.all(result.rows)[reading.rank - 1]?.row;
  const parts = wantsParts && row ? await partsOf(desk, row) : [];
  const other = await otherScope(desk, reading, result);
  const isList = rest[0]?.startsWith('- ');
  return {
    paragraphs: [
      lead,
      ...parts,
      ...(isList ? [...rest, ...other] : [...other, ...rest]),
      restated(reading, statement, result, voice),
    ],
    certainty:
      reading.ignored.length > 0 || (result.selection.name?.fit ?? FIT.exact) < FIT.segments ? UNSURE : 1,
  };
}
