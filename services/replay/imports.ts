import { Readable } from 'node:stream';
import { sql } from 'kysely';
import type { ReplayImport } from '../../schemas/generated/replay/replay.js';
import { can, type Actor } from '../access/index.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import { explainFullDisk, type StagedBlob } from '../platform/blobs/staging.js';
import { groupBy } from '../platform/collections.js';
import type { Database, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import { LARGE_BYTES, type Turns } from '../platform/turns.js';
import { admitBytes } from '../quotas/index.js';
import { countRun, deleteRuns, extendRun, findRun, insertEndedRun, runsOf, type Run } from '../runs/index.js';
import type { Upload } from '../traces/index.js';
import {
  areLittle,
  convertLargeLogs,
  convertLogs,
  IMPORT_LIMITS,
  importTooLarge,
  linesIn,
  type Converted,
  type LogFile,
} from './core/logs/import.js';

const ROWS_AT_ONCE = 500;
const LITTLE_BYTES = LARGE_BYTES / 4;

export interface ImportDependencies {
  db: Database;
  blobs: Blobs;
  longTurns: Turns;
}

async function receive(uploads: AsyncIterable<Upload>, stage: Blobs['stage']): Promise<LogFile[]> {
  const files: LogFile[] = [];
  let bytes = 0;
  async function* counted(content: Upload['content']): Upload['content'] {
    for await (const chunk of content) {
      if ((bytes += chunk.length) > IMPORT_LIMITS.bytes) throw importTooLarge();
      yield chunk;
    }
  }
  for await (const { filename, content } of uploads) {
    if (files.length === IMPORT_LIMITS.files) throw importTooLarge();
    files.push({ filename, path: (await stage(counted(content))).path });
  }
  if (files.length === 0) throw new CodedError('missing_file', 'Send each log in the field "file".');
  return files;
}

/** The actor's oldest import that has one of these sessions, or else a new one. */
async function runFor(tx: Tx, actor: Actor, sessionKeys: string[]): Promise<Run> {
  // One user's imports take turns, or two at once would each add the same lines.
  await sql`SELECT pg_advisory_xact_lock(hashtext(${fingerprint(['import', actor.tenantId, actor.userId])}))`.execute(
    tx,
  );
  const earlier = await runsOf(tx, 'import')
    .where('user_id', '=', actor.userId)
    .where('id', 'in', tx.selectFrom('replay_lines').select('run_id').where('session_key', 'in', sessionKeys))
    .orderBy('created_at')
    .limit(1)
    .executeTakeFirst();
  return earlier ?? insertEndedRun(tx, actor, 'import');
}

/** Which of these lines the run has, and whether the logs are only longer copies of those that it was given before. */
async function overlap(tx: Tx, runId: string, { sessions, lines }: Converted) {
  const stored = tx
    .selectFrom('replay_lines')
    .where('run_id', '=', runId)
    .where('session_key', 'in', [...sessions.keys()]);
  const repeated = await stored
    .select('digest')
    .where(
      sql<boolean>`digest IN (SELECT unnest(string_to_array(${lines.map(({ digest }) => digest).join(' ')}, ' ')))`,
    )
    .execute();
  const counts = await stored
    .select((row) => [
      row.fn.countAll<number>().as('lines'),
      row.fn.count<number>('session_key').distinct().as('sessions'),
    ])
    .executeTakeFirstOrThrow();
  return {
    known: new Set(repeated.map(({ digest }) => digest)),
    hasOnlyGrown: counts.sessions === sessions.size && counts.lines === repeated.length,
  };
}

/** Returns the run, and how many records it gained. */
async function store(
  tx: Tx,
  actor: Actor,
  converted: Converted,
  rowsPath: string,
  signal: AbortSignal,
): Promise<[string, number]> {
  const run = await runFor(tx, actor, [...converted.sessions.keys()]);
  const { known, hasOnlyGrown } = await overlap(tx, run.id, converted);
  const unseen = converted.lines.filter(({ digest }) => !known.has(digest) && known.add(digest));
  if (unseen.length === 0) return [run.id, 0];
  // A run lists its records session by session.
  const inOrder = [...groupBy(unseen, ({ sessionKey }) => sessionKey).values()].flat();
  const ids = new Map(inOrder.map((line) => [line, ++run.last_event_id]));

  const rows: { run_id: string; id: number; session_key: string; digest: string; data: string }[] = [];
  let [place, records, bytes, writtenBytes] = [0, 0, 0, 0];
  async function flush(): Promise<void> {
    signal.throwIfAborted();
    if (rows.length > 0) await tx.insertInto('replay_lines').values(rows.splice(0)).execute();
    writtenBytes = bytes;
  }
  for await (const data of linesIn(rowsPath)) {
    const line = converted.lines[place++];
    const id = line && ids.get(line);
    if (!id) continue;
    records += line.recordCount;
    bytes += Buffer.byteLength(data);
    rows.push({ run_id: run.id, id, session_key: line.sessionKey, digest: line.digest, data });
    if (rows.length === ROWS_AT_ONCE || bytes - writtenBytes > LARGE_BYTES) await flush();
  }
  await flush();
  await extendRun(tx, run, bytes);
  // Last, since they lock the workspace.
  if (!hasOnlyGrown) await countRun(tx, actor);
  await admitBytes(tx, actor, bytes);
  return [run.id, records];
}

/** Stores all of the logs or none. They wait on disk, and large ones are read and stored a few imports at a time. */
export async function importLogs(
  { db, blobs, longTurns }: ImportDependencies,
  actor: Actor,
  uploads: AsyncIterable<Upload>,
  signal: AbortSignal,
): Promise<Omit<ReplayImport, 'success'>> {
  const scratch: StagedBlob[] = [];
  const stage: Blobs['stage'] = (content) =>
    blobs.stage(content).then((staged) => (scratch.push(staged), staged));
  try {
    const files = await receive(uploads, stage);
    const { path } = await stage(Readable.from([]));
    const isLittle = await areLittle(files, LITTLE_BYTES);
    const work = async () => {
      const caller = { tenantId: actor.tenantId, signal };
      const converted = await (
        isLittle ? convertLogs(files, path) : convertLargeLogs(caller, files, path)
      ).catch(explainFullDisk);
      const [id, added] = await db.scoped(actor, (tx) => store(tx, actor, converted, path, signal));
      return {
        run: { id, sessions: [...converted.sessions.values()] },
        added_records: added,
        logs: converted.logs,
      };
    };
    return await (isLittle ? work() : longTurns.during(actor.tenantId, work, signal));
  } finally {
    for (const staged of scratch) await staged.discard();
  }
}

/** A preview that was made of it stays as it is. */
export const removeImport = (db: Database, actor: Actor, id: string): Promise<void> =>
  db.scoped(actor, async (tx) => {
    const run = await findRun(tx, 'import', id);
    if (!run || (run.user_id !== actor.userId && !can(actor, 'trace:delete_any')))
      throw new CodedError('replay_run_not_found', 'You have no such import in this workspace.');
    await deleteRuns(tx, [id]);
  });
