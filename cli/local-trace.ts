import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { MappingSummary, Quality } from '../schemas/generated/common.js';
import { startAnalysis, type Analysis, type Plan, type RunOptions } from '../services/analysis/analysis.js';
import type { TraceFile, TraceMapping } from '../services/analysis/engine/session.js';
import type { Catalog } from '../services/analysis/skills/catalog.js';
import { toAnalysed, type Analysed } from '../services/analysis/skills/present.js';
import { checkMapping, traceMapping } from '../services/mappings/core/index.js';
import type { Config } from '../services/platform/config.js';
import type { ErrorCode } from '../services/platform/error-codes.js';
import { cannotRead, readableFile } from './local-files.js';

export async function hashedFile(path: string, ifUnreadable: ErrorCode): Promise<TraceFile> {
  const { size } = await readableFile(path, ifUnreadable);
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash).catch((error: unknown) => {
    throw cannotRead(ifUnreadable, path, error);
  });
  return { tenantId: 'local', sha256: hash.digest('hex'), sizeBytes: size, path };
}

/** An analysis for a command that runs Skills on the user's own files. */
export const startLocalAnalysis = (limits: Config['engine'], catalog: Catalog): Promise<Analysis> =>
  startAnalysis({ ...limits, prefersNative: true }, catalog);

export type LocalMapping = TraceMapping & { summary: MappingSummary };

/** Refuses a file that is no R8 mapping. */
export async function localMapping(path: string, filename = path): Promise<LocalMapping> {
  const file = await hashedFile(path, 'invalid_mapping');
  return { ...traceMapping(file), summary: await checkMapping(file, filename) };
}

export const mappingIfGiven = async (path: string | undefined): Promise<LocalMapping | undefined> =>
  path ? localMapping(path) : undefined;

/** A file on this machine that the engine has accepted as a trace. */
export interface LocalTrace extends TraceFile {
  filename: string;
  quality: Quality;
  analyse(plan: Plan, options?: RunOptions): Promise<Analysed>;
}

export async function inspectedTrace(analysis: Analysis, file: TraceFile): Promise<LocalTrace> {
  const quality = await analysis.inspect(file);
  return {
    ...file,
    filename: basename(file.path),
    quality,
    analyse: async (plan, options) => toAnalysed(await plan.run(file, options), quality),
  };
}

export const localTrace = async (
  analysis: Analysis,
  path: string,
  mapping?: TraceMapping,
): Promise<LocalTrace> =>
  inspectedTrace(analysis, { ...(await hashedFile(path, 'trace_not_found')), mapping });
