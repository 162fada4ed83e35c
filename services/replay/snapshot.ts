import { open } from 'node:fs/promises';
import type { Actor } from '../access/index.js';
import type { ReplayRecord } from '../analysis/records/record.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import { CodedError } from '../platform/errors.js';
import { MAX_REPLAY_BYTES, MAX_REPLAY_RECORDS } from './core/format.js';
import type { RunSnapshot } from './core/freeze.js';
import { outlineOf } from './core/selection.js';
import { findReadableRun, type SourceDependencies } from './readable-runs.js';
import { recordsOf } from './records.js';

const BLOCK_BYTES = 1 << 18;

/** Copies a run's records to a scratch file for as long as `use` takes, so that memory holds only their outlines. */
export async function withSnapshot<T>(
  dependencies: SourceDependencies & { blobs: Blobs },
  actor: Actor,
  runId: string,
  signal: AbortSignal,
  use: (snapshot: RunSnapshot) => Promise<T>,
): Promise<T> {
  const find = () => findReadableRun(dependencies, actor, runId);
  const run = await find();
  const outlines: RunSnapshot['outlines'] = [];
  const offsets = [0];

  async function* blocks(): AsyncGenerator<Buffer> {
    let [texts, end, written] = [[] as string[], 0, 0];
    for await (const { record } of recordsOf(dependencies, actor, run, signal)) {
      signal.throwIfAborted();
      const text = JSON.stringify(record);
      texts.push(text);
      offsets.push((end += Buffer.byteLength(text)));
      if (outlines.push(outlineOf(record)) > MAX_REPLAY_RECORDS || end > MAX_REPLAY_BYTES)
        throw new CodedError(
          'replay_too_large',
          `A replay holds ${MAX_REPLAY_RECORDS} records and 1,280 MiB, and this run has more.`,
        );
      if (end - written < BLOCK_BYTES) continue;
      yield Buffer.from(texts.join(''));
      [texts, written] = [[], end];
    }
    yield Buffer.from(texts.join(''));
    // Had the run been deleted meanwhile, its log would only have seemed to end.
    await find();
  }

  const spool = await dependencies.blobs
    .stage(blocks())
    .catch((error: unknown) => find().then(() => Promise.reject(error as Error)));
  try {
    const file = await open(spool.path);
    let [block, blockStart] = [Buffer.alloc(0), 0];
    async function read(index: number): Promise<ReplayRecord> {
      signal.throwIfAborted();
      const [start = 0, end = 0] = [offsets[index], offsets[index + 1]];
      if (start < blockStart || end > blockStart + block.length) {
        const length = Math.max(BLOCK_BYTES, end - start);
        const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, start);
        [block, blockStart] = [buffer.subarray(0, bytesRead), start];
      }
      return JSON.parse(block.toString('utf8', start - blockStart, end - blockStart)) as ReplayRecord;
    }
    const { id, kind, status, created_at } = run;
    const snapshot = { run: { id, kind, status, created_at: created_at.toISOString() }, outlines, read };
    return await use(snapshot).finally(() => file.close());
  } finally {
    await spool.discard();
  }
}
