import type { Actor } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import type { TraceFile } from '../analysis/engine/session.js';
import { CodedError } from '../platform/errors.js';
import type { TraceRow } from './queries.js';

const MAX_PORT = 65_535;

/** The id of an external trace names the port of the trace processor that holds it. */
export const rpcPortOf = (id: string): number | undefined =>
  Number(/^external-rpc-(\d+)-/.exec(id)?.[1]) || undefined;

/**
 * It has no file, so its id stands where a hash would. No blob has that name, and results are cached
 * only against blobs: the process may hold another trace by the next request.
 */
export function externalTrace(actor: Actor, id: string): TraceFile & { id: string; read(): Promise<never> } {
  // Checked at every use, since a server that took the registration may since have become a team's.
  if (!actor.isLocal) {
    throw new CodedError(
      'local_mode_only',
      'An external trace processor serves only direct requests in local mode. Upload the trace instead.',
    );
  }
  const noFile = new CodedError(
    'external_trace',
    'This trace is held by your own trace processor, so there is no file of it here.',
  );
  const file = { tenantId: actor.tenantId, sha256: id, sizeBytes: 0, path: '', rpcPort: rpcPortOf(id) };
  return { ...file, id, read: () => Promise.reject(noFile) };
}

/** Asks the trace processor what it holds, and returns the columns that say so. */
export async function externalRecord(
  actor: Actor,
  analysis: Analysis,
  port: number,
  signal?: AbortSignal,
): Promise<Pick<TraceRow, 'id' | 'sha256' | 'size_bytes' | 'analysis_version'> & { quality: string }> {
  const trace = externalTrace(actor, `external-rpc-${port}-${Date.now()}`);
  if (port > MAX_PORT) throw new CodedError('invalid_request', `A port is ${MAX_PORT} at most.`);
  const version = await analysis.engine.withTrace(trace, { signal }, (session) =>
    Promise.resolve(session.version),
  );
  const quality = await analysis.inspect(trace, signal);
  // The first warning about a file that is cut short says so, but we have not seen how this one ends.
  const warnings = [
    ...quality.warnings.slice(quality.truncated ? 1 : 0),
    `An external trace processor (${version}) holds this trace, so whether its file is complete was not checked.`,
  ];
  return {
    id: trace.id,
    sha256: trace.sha256,
    size_bytes: 0,
    analysis_version: analysis.version,
    quality: JSON.stringify({ ...quality, truncated: false, warnings }),
  };
}
