import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { TraceFile } from '../services/analysis/index.js';
import { CodedError, messageOf } from '../services/platform/errors.js';

/** A file on this machine, as the engine takes it. */
export async function localTrace(path: string): Promise<TraceFile> {
  try {
    const file = await stat(path);
    if (!file.isFile()) throw new Error('it is not a file');
    const hash = createHash('sha256');
    await pipeline(createReadStream(path), hash);
    return { tenantId: 'local', sha256: hash.digest('hex'), sizeBytes: file.size, path };
  } catch (error) {
    throw new CodedError('trace_not_found', `Cannot read ${path}: ${messageOf(error)}.`);
  }
}
