// Reads a question, with the trace's names and the session's earlier questions.
import { ENTITIES, type Window } from '../measure/index.js';
import { bindNames } from './binding.js';
import { measuredBy, type Desk } from './desk.js';
import { followUpOf, onlyAsks, type Earlier } from './follow-up.js';
import { isFlagged, type Token } from './meaning.js';
import { readingOf, type Reading } from './reading.js';
import { entityOf, withUntracedWork } from './subject.js';
import { tokensOf } from './tokens.js';
import { Cells } from './voice.js';

/** How far back a chain of follow-ups is read. */
const MAX_CHAIN = 4;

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
  const { reading, isFollowUp } = queries.length > 0 ? await understand(desk, queries, given) : {};
  // "Is that a big core?" tests the row before it, and does not replace it.
  if (isFollowUp && reading?.ask === 'whether') return earlierOf(desk, queries.slice(0, -1), given);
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
  const mayFollow =
    isFlagged(typed, 'refers', 'continues') || !typed.some((token) => token.entity && !onlyAsks(token));
  const earlier = mayFollow ? await earlierOf(desk, queries.slice(-MAX_CHAIN, -1), given) : undefined;
  const continues = isFlagged(typed, 'continues');
  const bound = await bindNames(typed, desk.names, continues ? earlier?.reading.request.entity : undefined);
  // In "how much did it free?" the subject is the last answer's, whatever a slice is called.
  const isVerb = ({ isGuess, name }: Token): boolean =>
    Boolean(earlier && isGuess && name && !continues && isFlagged(typed, 'refers'));
  const read = bound.map((token): Token => (isVerb(token) ? { text: token.text, unknown: 'word' } : token));
  const tokens = earlier && isFlagged(typed, 'refers') ? read : withUntracedWork(read);
  const named = entityOf(tokens);
  if (named === 'several') return { tokens };
  const entity =
    named ??
    (tokens.some(({ unknown, text }) => unknown === 'code' && !/^\d/.test(text)) ? 'slice' : undefined);
  const wantsParts =
    isFlagged(tokens, 'judges', 'breakdown') &&
    (!entity || entity === earlier?.reading.request.entity) &&
    !tokens.some(({ name, filter }) => name ?? filter?.thread);
  const followUp =
    earlier &&
    (wantsParts
      ? { ...earlier.reading, ask: undefined, field: undefined, listed: 1 }
      : followUpOf(tokens, entity, earlier));
  if (followUp) return { tokens, reading: within(followUp, given), isFollowUp: true };
  return { tokens, reading: entity && within(readingOf(tokens, entity), given) };
}
