import type { TraceFile } from '../analysis/engine/session.js';
import { traceMapping } from '../mappings/core/index.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import type { TraceRow } from './queries.js';

/** A stored trace and its mapping, as the engine takes them. */
export function storedFile(blobs: Blobs, row: TraceRow): TraceFile {
  const blob = (sha256: string) => {
    const key = { tenantId: row.tenant_id, sha256 };
    return { ...key, path: blobs.path(key) };
  };
  return {
    ...blob(row.sha256),
    sizeBytes: row.size_bytes,
    mapping: row.mapping_sha256 === null ? undefined : traceMapping(blob(row.mapping_sha256), blobs.withFile),
  };
}
