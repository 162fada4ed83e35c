import type { ReplayListedRecord, ReplayRecordPage } from '../../schemas/generated/replay/replay.js';
import type { Actor } from '../access/index.js';
import { toReplayRecord, type RecordDraft } from '../analysis/records/drafts.js';
import type { ReplayRecord } from '../analysis/records/record.js';
import { pick } from '../platform/collections.js';
import type { PageRequest } from '../platform/db/paging.js';
import { CodedError } from '../platform/errors.js';
import { kindOf, logOf, type Run, type RunEvent } from '../runs/index.js';
import { findReadableRun, IMPORTED_LINES, type SourceDependencies } from './readable-runs.js';

const EXCERPT_LENGTH = 200;
const CURSOR = /^(\d{1,9}):(\d{1,9})$/;

export type RecordQuery = PageRequest & Partial<Pick<ReplayRecord, 'harness' | 'session_id' | 'category'>>;

/** A record, as the `index`th of its event. */
interface Placed {
  eventId: number;
  index: number;
  record: ReplayRecord;
}

/** The run's input, as event 0. Its question is a message, and must not stay behind when that is excluded. */
const inputDraft = ({ kind, input }: Run): RecordDraft => ({
  kind: 'configuration',
  label: kind,
  body: { ...input, query: undefined },
});

export async function* recordsOf(
  { db, kinds }: SourceDependencies,
  actor: Actor,
  run: Run,
  signal: AbortSignal,
  fromEventId = 0,
): AsyncGenerator<Placed> {
  const replay = kindOf(kinds, run)?.replay;
  if (!replay) {
    const lines = logOf<{ id: number; data: ReplayRecord[] }>(db, actor, run, fromEventId, IMPORTED_LINES);
    for await (const { id, data } of lines)
      for (const [index, record] of data.entries()) yield { eventId: id, index, record };
    return;
  }
  const session = replay.sessionOf?.(run);
  // Should a trace's deletion shift a gate's records, an id that was listed before names nothing, not a neighbour.
  const placed = (draft: RecordDraft, eventId: number, index: number): Placed => ({
    eventId,
    index,
    record: toReplayRecord(
      { ...session, ...draft },
      run.id,
      eventId,
      index,
      draft.kind,
      draft.invocation ?? '',
    ),
  });
  if (fromEventId === 0) yield placed(inputDraft(run), 0, 0);
  const source = await replay.open(actor, run, signal);
  for await (const event of logOf<RunEvent>(db, actor, run, fromEventId)) {
    let index = 0;
    for await (const draft of source(event)) yield placed(draft, event.id, index++);
  }
}

const toListed = (record: ReplayRecord): ReplayListedRecord => ({
  ...pick(record, 'id', 'category', 'kind', 'label', 'harness', 'session_id', 'status'),
  ...pick(record, 'revision_key', 'invocation', 'evidence_id'),
  excerpt: record.body.slice(0, EXCERPT_LENGTH),
  bytes: Buffer.byteLength(record.body),
});

export async function listRecords(
  dependencies: SourceDependencies,
  actor: Actor,
  runId: string,
  { limit, cursor = '0:0', ...filter }: RecordQuery,
  signal: AbortSignal,
): Promise<Omit<ReplayRecordPage, 'success'>> {
  const run = await findReadableRun(dependencies, actor, runId);
  const [fromEventId, fromIndex = 0] = CURSOR.exec(cursor)?.slice(1).map(Number) ?? [];
  if (fromEventId === undefined)
    throw new CodedError(
      'invalid_request',
      'The cursor is not valid. Send the nextCursor of a page as it is.',
    );
  const isWanted = (record: ReplayRecord): boolean =>
    (['harness', 'session_id', 'category'] as const).every(
      (name) => (filter[name] ?? record[name]) === record[name],
    );

  const records: ReplayListedRecord[] = [];
  for await (const { eventId, index, record } of recordsOf(dependencies, actor, run, signal, fromEventId)) {
    signal.throwIfAborted();
    if ((eventId === fromEventId && index < fromIndex) || !isWanted(record)) continue;
    if (records.length === limit) return { records, nextCursor: `${eventId}:${index}` };
    records.push(toListed(record));
  }
  return { records };
}
