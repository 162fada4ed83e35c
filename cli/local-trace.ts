import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Quality } from '../schemas/generated/common.js';
import type { Analysis, Plan } from '../services/analysis/analysis.js';
import type { TraceFile } from '../services/analysis/engine/session.js';
import { toAnalysed, type Analysed } from '../services/analysis/skills/present.js';
import { CodedError, messageOf } from '../services/platform/errors.js';

async function toTraceFile(path: string): Promise<TraceFile> {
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

/** A file on this machine that the engine has accepted as a trace. */
export interface LocalTrace extends TraceFile {
  filename: string;
  quality: Quality;
  analyse(plan: Plan): Promise<Analysed>;
}

export async function localTrace(analysis: Analysis, path: string): Promise<LocalTrace> {
  const file = await toTraceFile(path);
  const quality = await analysis.inspect(file);
  return {
    ...file,
    filename: basename(path),
    quality,
    analyse: async (plan) => toAnalysed(await plan.run(file), quality),
  };
}
