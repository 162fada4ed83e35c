// Turns uploaded logs into a file of rows, line by line, so that a large import needs little memory.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { ReplayLog, ReplaySession } from '../../../../schemas/generated/replay/replay.js';
import { unpacked } from '../../../analysis/engine/unpack.js';
import { CodedError, hasCode } from '../../../platform/errors.js';
import { fingerprint } from '../../../platform/hash.js';
import { offload, type Caller } from '../../../platform/offload.js';
import { readAgentLog } from './file.js';
import { fromZstd, isZstd } from './zstd.js';

export const IMPORT_LIMITS = { bytes: 128 << 20, files: 1000, sessions: 1000, records: 200_000 };

export interface LogFile {
  filename: string;
  path: string;
}

export interface Converted {
  logs: ReplayLog[];
  sessions: Map<string, ReplaySession>;
  /** One for each line of the file of rows. */
  lines: { sessionKey: string; digest: string; recordCount: number }[];
}

export const importTooLarge = (): CodedError =>
  new CodedError(
    'agent_log_too_large',
    `One import takes 128 MiB, ${IMPORT_LIMITS.files} files, ${IMPORT_LIMITS.sessions} sessions and ${IMPORT_LIMITS.records} records. Send the logs in several.`,
  );

const contentOf = (path: string): AsyncIterable<Uint8Array> =>
  isZstd(path) ? fromZstd(path) : unpacked(path);

/** A file's text in blocks of whole lines. */
async function* blocksOf({ filename, path }: LogFile): AsyncGenerator<string> {
  let held: Uint8Array[] = [];
  try {
    for await (const chunk of contentOf(path)) {
      const end = chunk.lastIndexOf(0x0a) + 1;
      if (end > 0) yield Buffer.concat([...held, chunk.subarray(0, end)]).toString();
      held = [...(end > 0 ? [] : held), chunk.subarray(end)];
    }
  } catch (error) {
    if (!hasCode(error, 'unreadable_trace')) throw error;
    throw new CodedError(
      'unreadable_agent_log',
      `${filename} is a damaged compressed file (${error.message}).`,
    );
  }
  yield Buffer.concat(held).toString();
}

/** Unpacks without reading, to refuse too much at once. Stops at `enough`, or at a damaged file, where reading will stop too. */
async function unpackedBytes(files: LogFile[], enough: number): Promise<number> {
  let bytes = 0;
  try {
    for (const { path } of files)
      for await (const { length } of contentOf(path)) if ((bytes += length) > enough) return bytes;
  } catch (error) {
    if (!hasCode(error, 'unreadable_trace')) throw error;
  }
  return bytes;
}

/** Whether the server may convert these itself. See `fromZstd`. */
export const areLittle = async (files: LogFile[], bytes: number): Promise<boolean> =>
  !files.some(({ path }) => isZstd(path)) && (await unpackedBytes(files, bytes)) <= bytes;

export async function convertLogs(files: LogFile[], rowsPath: string): Promise<Converted> {
  if ((await unpackedBytes(files, IMPORT_LIMITS.bytes)) > IMPORT_LIMITS.bytes) throw importTooLarge();
  const converted: Converted = { logs: [], sessions: new Map(), lines: [] };
  let records = 0;
  async function* rows(): AsyncGenerator<string> {
    for (const file of files) {
      const reading = readAgentLog(file.filename, () => blocksOf(file));
      let next = await reading.next();
      for (; !next.done; next = await reading.next()) {
        const { session, digest, recordCount, data } = next.value;
        const sessionKey = fingerprint(session);
        converted.sessions.set(sessionKey, session);
        converted.lines.push({ sessionKey, digest, recordCount });
        if (
          (records += recordCount) > IMPORT_LIMITS.records ||
          converted.sessions.size > IMPORT_LIMITS.sessions
        )
          throw importTooLarge();
        yield `${data}\n`;
      }
      converted.logs.push(next.value);
    }
  }
  await pipeline(rows, createWriteStream(rowsPath, { flags: 'r+', highWaterMark: 1 << 20 }));
  if (records === 0)
    throw new CodedError('unreadable_agent_log', 'These logs hold no message, tool call or setting.');
  return converted;
}

/** The same in a process of its own. */
export const convertLargeLogs = (caller: Caller, files: LogFile[], rowsPath: string): Promise<Converted> =>
  offload(caller, importTooLarge, import.meta.url, { convertLogs }, files, rowsPath);

/** The rows that `convertLogs` wrote. Node's own line reader would hold a thousand of them ahead. */
export async function* linesIn(path: string): AsyncGenerator<string> {
  for await (const block of blocksOf({ filename: 'The import', path })) yield* block.split('\n').slice(0, -1);
}
