import type { MappingSummary } from '../../../schemas/generated/common.js';
import type { TraceMapping } from '../../analysis/engine/session.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { survey, surveyAgain } from './tables.js';
import { ask, type MappingFile } from './thread.js';

const IS_PROTOBUF = `SELECT count() = 1 AND max(trace_type) = 'proto' FROM __intrinsic_trace_file`;

/** Reads a file that a user gave, and refuses one that is no mapping. */
export async function checkMapping(
  file: MappingFile & { sizeBytes: number },
  filename: string,
): Promise<MappingSummary> {
  const { classCount } = await ask(file).catch((error: unknown) => {
    if (!hasCode(error, 'invalid_mapping')) throw error;
    throw new CodedError(error.code, `${filename}: ${error.message}`);
  });
  return { filename, sha256: file.sha256, size: file.sizeBytes, classCount };
}

/** `withFile` runs its work while the file is at its path. */
export const traceMapping = (
  file: MappingFile,
  withFile = <T>(_file: MappingFile, work: () => Promise<T>): Promise<T> => work(),
): TraceMapping => ({
  sha256: file.sha256,

  async apply({ query, reload }) {
    const found = await survey(query);
    const { changes } = await withFile(file, () => ask(file, found));
    // Only a loaded trace tells which names the packet needs, and the engine takes packets only while it loads.
    if (changes?.packet && (await query(IS_PROTOBUF)).rows[0]?.[0]) {
      await reload(changes.packet);
      await surveyAgain(query);
    }
    await query(`${changes?.sql ?? ''} DROP TABLE _th_sightings;
      CREATE PERFETTO VIEW _th_mapping AS SELECT '${changes?.fit}' AS fit`);
  },
});
