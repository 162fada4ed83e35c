import type { QuotedPassage, ReplayPreview } from '../../../schemas/generated/replay/replay.js';
import { unescapeHtml } from '../../analysis/html/html.js';
import { linkKey } from '../../analysis/records/drafts.js';
import type { ReplayRecord } from '../../analysis/records/record.js';
import { parsedOrText } from '../../platform/nesting.js';
import { Sieve } from './sieve.js';
import { MAX_EXAMPLES } from './tally.js';
import { PASSAGE_LENGTH, Windows } from './windows.js';

const MAX_PASSAGES = 1000;
const MAX_SHOWN_LENGTH = 2000;
/** JSON in a string of JSON in a log line. */
const MAX_ESCAPE_DEPTH = 4;
const ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g;

/** The texts of a record, by its id, or of a file, by its path. */
export interface Haystack {
  id: string;
  texts: string[];
}

export type Quotations = Pick<ReplayPreview, 'quoted_passages' | 'unlisted_quotations'>;

/** Of JSON, the strings and rows of numbers count. Its punctuation and field names are in every record. */
function* passagesIn(value: unknown, depth = 0): Generator<string> {
  if (typeof value === 'string') {
    if (value.length < PASSAGE_LENGTH) return;
    yield value;
    const inner = depth < MAX_ESCAPE_DEPTH && value.includes('\\') ? parsedOrText(value) : value;
    if (inner !== value) yield* passagesIn(inner, depth + 1);
  } else if (Array.isArray(value) && value.some((cell) => typeof cell === 'number')) {
    yield JSON.stringify(value);
    for (const cell of value) yield* passagesIn(cell, depth);
  } else if (typeof value === 'object' && value !== null) {
    for (const [name, member] of Object.entries(value)) {
      if (name.length >= PASSAGE_LENGTH) yield name;
      yield* passagesIn(member, depth);
    }
  }
}

/** The text, what it says as a page, and what it says once each layer of JSON escapes is undone. */
function* readingsOf(text: string): Generator<string> {
  const asPage = unescapeHtml(text);
  if (asPage !== text) yield asPage;
  for (let [reading, depth] = [text, 0]; ; depth++) {
    yield reading;
    const plainer = reading.replaceAll(ESCAPE, (escape) => JSON.parse(`"${escape}"`) as string);
    if (plainer === reading || depth === MAX_ESCAPE_DEPTH) return;
    reading = plainer;
  }
}

function addExample(examples: string[], id: string): void {
  if (examples.length < MAX_EXAMPLES && !examples.includes(id)) examples.push(id);
}

/**
 * Memory is bounded: when the excluded text outgrows the table, the archive is searched for that much, and then again
 * for the next part.
 */
async function findExactly(
  excluded: AsyncIterable<Haystack>,
  excludedLength: number,
  archive: () => AsyncIterable<Haystack>,
): Promise<Quotations> {
  const windows = new Windows(excludedLength);
  const owners: string[] = [];
  const passages = new Map<string, QuotedPassage>();
  let unlisted = 0;

  function report(text: string, id: string, sources: Set<number>): void {
    const key = linkKey(text);
    if (!passages.has(key) && passages.size < MAX_PASSAGES) {
      // A copy, as a slice would keep the whole body alive.
      const shown = structuredClone(text.slice(0, MAX_SHOWN_LENGTH));
      passages.set(key, { text: shown, length: text.length, excluded_records: [], included_records: [] });
    }
    const passage = passages.get(key);
    if (!passage) return void unlisted++;
    addExample(passage.included_records, id);
    for (const owner of sources) addExample(passage.excluded_records, owners[owner] ?? '');
  }

  function search(text: string, id: string): void {
    let run: { first: number; last: number; sources: Set<number> } | undefined;
    const close = (): void =>
      run && report(text.slice(run.first, run.last + PASSAGE_LENGTH), id, run.sources);
    windows.find(text, (start, owner) => {
      if (run?.last !== start - 1) {
        close();
        run = { first: start, last: start, sources: new Set() };
      }
      run.last = start;
      run.sources.add(owner);
    });
    close();
  }

  async function searchArchive(): Promise<void> {
    for await (const { id, texts } of archive())
      for (const text of texts) for (const reading of readingsOf(text)) search(reading, id);
  }

  for await (const { id, texts } of excluded) {
    const owner = owners.push(id) - 1;
    for (let rest of texts) {
      while (rest.length >= PASSAGE_LENGTH) {
        const room = Math.min(windows.capacity - windows.size, rest.length);
        windows.add(rest.slice(0, room + PASSAGE_LENGTH - 1), owner);
        rest = rest.slice(room);
        if (windows.size < windows.capacity) continue;
        await searchArchive();
        windows.clear();
      }
    }
  }
  if (windows.size > 0) await searchArchive();
  return { quoted_passages: [...passages.values()], unlisted_quotations: unlisted };
}

/** Finds what excluded records say in the rest of the archive. Only what passes a sieve is searched exactly. */
export async function findQuotations(
  excluded: () => AsyncIterable<ReplayRecord>,
  excludedLength: number,
  archive: (only?: ReadonlySet<string>) => AsyncIterable<Haystack>,
): Promise<Quotations> {
  const sieve = new Sieve(excludedLength);
  const textsOf = ({ body, media_type }: ReplayRecord): string[] => [
    ...passagesIn(media_type === 'application/json' ? parsedOrText(body) : body),
  ];
  async function* suspectParts(): AsyncGenerator<Haystack> {
    for await (const record of excluded())
      yield { id: record.id, texts: textsOf(record).flatMap((text) => sieve.suspectParts(text)) };
  }

  const suspects = new Set<string>();
  for await (const record of excluded()) for (const text of textsOf(record)) sieve.add(text);
  for await (const { id, texts } of excludedLength > 0 ? archive() : [])
    for (const text of texts)
      for (const reading of readingsOf(text)) if (sieve.meet(reading)) suspects.add(id);
  if (suspects.size === 0) return { quoted_passages: [], unlisted_quotations: 0 };

  let length = 0;
  for await (const { texts } of suspectParts()) for (const text of texts) length += text.length;
  return findExactly(suspectParts(), length, () => archive(suspects));
}
