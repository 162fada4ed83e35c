import type { Actor } from '../access/index.js';
import { importLogs, removeImport, type ImportDependencies } from './imports.js';
import { startPreviews, type PreviewDependencies, type Previews } from './previews.js';
import { findReadableRun } from './readable-runs.js';
import { listRecords } from './records.js';

type Bound<Method> = Method extends (dependencies: never, ...args: infer Args) => infer Reply
  ? (...args: Args) => Reply
  : never;

export interface Replay {
  previews: Previews;
  /** A run that the actor may export. */
  run: Bound<typeof findReadableRun>;
  records: Bound<typeof listRecords>;
  importLogs: Bound<typeof importLogs>;
  removeImport(actor: Actor, runId: string): Promise<void>;
  close(): Promise<void>;
}

export async function startReplay(dependencies: PreviewDependencies & ImportDependencies): Promise<Replay> {
  const previews = await startPreviews(dependencies);
  return {
    previews,
    run: (...args) => findReadableRun(dependencies, ...args),
    records: (...args) => listRecords(dependencies, ...args),
    importLogs: (...args) => importLogs(dependencies, ...args),
    removeImport: (actor, runId) => removeImport(dependencies.db, actor, runId),
    close: () => previews.close(),
  };
}
