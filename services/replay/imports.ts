import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { sql } from 'kysely';
import type { ReplayImport, ReplayLog, ReplaySession } from '../../schemas/generated/replay.js';
import type { Actor } from '../access/index.js';
import { readAgentLog, type ImportedLine } from '../analysis/index.js';
import { asId, type Database, type Tx } from '../platform/db/index.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import { admitRun } from '../quotas/index.js';
import type { Upload } from '../traces/index.js';
import { IMPORT_KIND } from './run-log.js';

const MAX_BYTES = 128 << 20;
const MAX_FILES = 1000;
const MAX_SESSIONS = 1000;
const MAX_RECORDS = 200_000;
const ROWS_AT_ONCE = 500;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

const tooLarge = (): CodedError =>
  new CodedError(
    'agent_log_too_large',
    `One import takes 128 MiB, ${MAX_FILES} files, ${MAX_SESSIONS} sessions and ${MAX_RECORDS} records. Send the logs in several.`,
  );

async function unpacked(filename: string, content: Buffer, maxOutputLength: number): Promise<Buffer> {
  if (!content.subarray(0, 2).equals(GZIP_MAGIC)) return content;
  return promisify(gunzip)(content, { maxOutputLength }).catch((error: Error) => {
    if (error instanceof RangeError) throw tooLarge();
    throw new CodedError('unreadable_agent_log', `${filename} is a damaged gzip file: ${error.message}.`);
  });
}

async function readAll(files: AsyncIterable<Upload>) {
  const logs: ReplayLog[] = [];
  const bySession = new Map<string, { session: ReplaySession; lines: ImportedLine[] }>();
  let [bytes, records] = [0, 0];
  for await (const { filename, content } of files) {
    const chunks: Uint8Array[] = [];
    for await (const chunk of content) {
      if ((bytes += chunk.length) > MAX_BYTES) throw tooLarge();
      chunks.push(chunk);
    }
    const sent = Buffer.concat(chunks);
    const text = await unpacked(filename, sent, MAX_BYTES - bytes + sent.length);
    bytes += text.length - sent.length;
    const { log, lines } = await readAgentLog(filename, text);
    for (const line of lines) {
      const name = `${line.session.harness}/${line.session.session_id}`;
      if (!bySession.get(name)?.lines.push(line))
        bySession.set(name, { session: line.session, lines: [line] });
    }
    if (logs.push(log) > MAX_FILES || (records += log.records) > MAX_RECORDS || bySession.size > MAX_SESSIONS)
      throw tooLarge();
  }
  if (logs.length === 0) throw new CodedError('missing_file', 'Send each log in the field "file".');
  if (records === 0)
    throw new CodedError('unreadable_agent_log', 'These logs hold no message, tool call or setting.');
  return {
    logs,
    sessions: [...bySession.values()].map((one) => ({ ...one, key: fingerprint(one.session) })),
  };
}

/** The actor's oldest import that has one of these sessions, or else a new one. */
async function runFor(
  tx: Tx,
  actor: Actor,
  sessionKeys: string[],
): Promise<{ id: string; last_event_id: number }> {
  // One user's imports take turns, or two at once would each add the same lines.
  await sql`SELECT pg_advisory_xact_lock(hashtext(${fingerprint([IMPORT_KIND, actor.tenantId, actor.userId])}))`.execute(
    tx,
  );
  const earlier = await tx
    .selectFrom('runs')
    .select(['id', 'last_event_id'])
    .where('user_id', '=', actor.userId)
    .where('id', 'in', tx.selectFrom('replay_lines').select('run_id').where('session_key', 'in', sessionKeys))
    .orderBy('created_at')
    .limit(1)
    .executeTakeFirst();
  if (earlier) return earlier;
  const now = new Date();
  const run = await tx
    .insertInto('runs')
    .values({
      ...{ id: `${IMPORT_KIND}-${randomUUID()}`, user_id: actor.userId, kind: IMPORT_KIND, input: '{}' },
      ...{ status: 'completed', started_at: now, completed_at: now },
    })
    .returning(['id', 'last_event_id'])
    .executeTakeFirstOrThrow();
  await admitRun(tx, actor);
  return run;
}

/** Stores all of the logs or none. */
export async function importLogs(
  db: Database,
  actor: Actor,
  files: AsyncIterable<Upload>,
): Promise<Omit<ReplayImport, 'success'>> {
  const { logs, sessions } = await readAll(files);
  const keys = sessions.map(({ key }) => key);
  return db.scoped(actor, async (tx) => {
    const run = await runFor(tx, actor, keys);
    const stored = await tx
      .selectFrom('replay_lines')
      .select('digest')
      .where('run_id', '=', run.id)
      .where('session_key', 'in', keys)
      .execute();
    const known = new Set(stored.map(({ digest }) => digest));
    const rows = [];
    let added = 0;
    for (const { key, lines } of sessions) {
      for (const { digest, data, recordCount } of lines) {
        if (known.has(digest)) continue;
        known.add(digest);
        added += recordCount;
        rows.push({ run_id: run.id, id: ++run.last_event_id, session_key: key, digest, data });
      }
    }
    for (let start = 0; start < rows.length; start += ROWS_AT_ONCE)
      await tx
        .insertInto('replay_lines')
        .values(rows.slice(start, start + ROWS_AT_ONCE))
        .execute();
    if (added > 0)
      await tx
        .updateTable('runs')
        .set({ last_event_id: run.last_event_id, completed_at: new Date() })
        .where('id', '=', run.id)
        .execute();
    return {
      run: { id: run.id, sessions: sessions.map(({ session }) => session) },
      added_records: added,
      logs,
    };
  });
}

/** A preview that was made of it stays as it is. */
export async function removeImport(db: Database, actor: Actor, id: string): Promise<void> {
  const { numDeletedRows } = await db.scoped(actor, (tx) =>
    tx
      .deleteFrom('runs')
      .where('id', '=', asId(id))
      .where('kind', '=', IMPORT_KIND)
      .where('user_id', '=', actor.userId)
      .executeTakeFirstOrThrow(),
  );
  if (numDeletedRows === 0n)
    throw new CodedError('replay_run_not_found', 'You have no such import in this workspace.');
}
