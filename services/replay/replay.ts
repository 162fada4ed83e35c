import type { ReplayImport, ReplayRecordPage } from '../../schemas/generated/replay/replay.js';
import type { Actor } from '../access/index.js';
import type { Upload } from '../traces/index.js';
import { importLogs, removeImport, type ImportDependencies } from './imports.js';
import { startPreviews, type PreviewDependencies, type Previews } from './previews.js';
import { listRecords, type RecordQuery } from './records.js';

export interface Replay {
  previews: Previews;
  records(
    actor: Actor,
    runId: string,
    query: RecordQuery,
    signal: AbortSignal,
  ): Promise<Omit<ReplayRecordPage, 'success'>>;
  importLogs(
    actor: Actor,
    files: AsyncIterable<Upload>,
    signal: AbortSignal,
  ): Promise<Omit<ReplayImport, 'success'>>;
  removeImport(actor: Actor, runId: string): Promise<void>;
  close(): Promise<void>;
}

export async function startReplay(dependencies: PreviewDependencies & ImportDependencies): Promise<Replay> {
  const previews = await startPreviews(dependencies);
  return {
    previews,
    records: (...args) => listRecords(dependencies, ...args),
    importLogs: (...args) => importLogs(dependencies, ...args),
    removeImport: (actor, runId) => removeImport(dependencies.db, actor, runId),
    close: () => previews.close(),
  };
}
