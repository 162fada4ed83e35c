// Starts PGlite so that it flushes, finds room in the reserve, and stops when it cannot go on.
import { existsSync, fsyncSync, writeSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { PGlite, type postgresMod } from '@electric-sql/pglite';
import { flushFolder, flushFolderSync, flushTree, freeBytes, isNoRoom, MIB } from '../../disk.js';
import { messageOf } from '../../errors.js';
import { databaseIn, hasDatabase } from './folder.js';
import { openReserve, reserveIn, type Reserve } from './reserve.js';

const SETTINGS = {
  // PGlite's fdatasync does nothing, and its posix_fallocate takes no room.
  wal_sync_method: 'fsync',
  file_extend_method: 'write_zeros',
  // The segment in use and the next.
  min_wal_size: '32MB',
  max_wal_size: '32MB',
  // The system's file cache does as well, and gives its memory back.
  shared_buffers: '32MB',
  // There are no replicas, so rewriting a table need not log its copy.
  wal_level: 'minimal',
  max_wal_senders: '0',
  log_min_messages: 'fatal',
  log_line_prefix: '',
};
const START_PARAMETERS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
];
/** The status with which PGlite leaves a statement that has failed in the ordinary way. */
const STATEMENT_FAILED = 100;
const NEW_DATABASE_BYTES = 48 * MIB;

/** The part of Emscripten's NODEFS that is changed here. A folder's stream has no `nfd`. */
interface NodeFs {
  tryFSOperation: <T>(operation: () => T) => T;
  realPath(node: unknown): string;
  stream_ops: {
    fsync(stream: { nfd?: number; node: unknown }): number;
    write(stream: { nfd: number }, bytes: Int8Array, offset: number, length: number, at: number): number;
  };
}

export interface Postgres {
  pglite: PGlite;
  reserve: Reserve;
  /** To all its files, since it started. */
  readonly writtenBytes: number;
}

/** A first start takes seconds. Neither a kill nor a power cut may leave half a database behind. */
async function initialise(dataDir: string): Promise<void> {
  const draft = `${databaseIn(dataDir)}.new`;
  await rm(draft, { recursive: true, force: true });
  if (freeBytes(dataDir) < NEW_DATABASE_BYTES) throw new Error('No space left on device');
  await (await PGlite.create(draft)).close();
  await flushTree(draft);
  await rename(draft, databaseIn(dataDir));
}

/** `crash` is called from inside Postgres, when its memory can no longer be trusted. */
export async function startPostgres(dataDir: string, crash: (reason: string) => never): Promise<Postgres> {
  if (!hasDatabase(dataDir)) await initialise(dataDir);
  // Whatever made a database and no reserve has not flushed it either.
  else if (!existsSync(reserveIn(dataDir))) await flushTree(databaseIn(dataDir));
  await flushFolder(dataDir);
  const reserve = openReserve(dataDir);
  let isRecovering = true;
  let writtenBytes = 0;

  function withRoom<T>(operation: () => T): T {
    for (;;) {
      try {
        return operation();
      } catch (error) {
        if (!isNoRoom(error) || !reserve.draw(isRecovering)) throw error;
      }
    }
  }

  function adaptFiles(module: postgresMod.PostgresMod): void {
    const files = module.NODEFS as unknown as NodeFs;
    const { tryFSOperation } = files;
    files.tryFSOperation = (operation) => tryFSOperation(() => withRoom(operation));
    files.stream_ops.fsync = ({ nfd, node }) => {
      // Never repeated: a flush that has failed may have dropped the bytes, and the next would succeed.
      tryFSOperation(() => (nfd === undefined ? flushFolderSync(files.realPath(node)) : fsyncSync(nfd)));
      return 0;
    };
    files.stream_ops.write = ({ nfd }, bytes, offset, length, at) => {
      // A disk that fills in mid-write takes a part and reports no error.
      for (let done = 0; done < length;)
        done += files.tryFSOperation(() => writeSync(nfd, bytes, offset + done, length - done, at + done));
      writtenBytes += length;
      return length;
    };
  }

  const pglite = await PGlite.create(databaseIn(dataDir), {
    startParams: START_PARAMETERS,
    onStderr: (line) => /^(FATAL|PANIC): /.test(line) && crash(line),
    extensions: {
      // An extension is the one hook that runs before recovery does.
      files: {
        name: 'files',
        setup: (_pglite, options: postgresMod.PostgresMod) =>
          Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, adaptFiles] } }),
      },
    },
  });
  isRecovering = false;

  // PGlite ignores whatever else is thrown here, and calls it again for ever.
  const { _PostgresMainLoopOnce: step } = pglite.Module;
  pglite.Module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if ((error as { status?: unknown }).status === STATEMENT_FAILED) throw error;
      crash(messageOf(error));
    }
  };

  return {
    pglite,
    reserve,
    get writtenBytes() {
      return writtenBytes;
    },
  };
}
