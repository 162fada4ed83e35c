// A batch on local files, for the command and for MCP.
import pMap from 'p-map';
import type { BatchInput } from '../../schemas/generated/batches.js';
import type { Analyser } from '../../services/analysis/analyser.js';
import type { Analysis } from '../../services/analysis/analysis.js';
import type { Row } from '../../services/analysis/skills/rows.js';
import {
  aggregate,
  analyseEntry,
  batchStatus,
  checkGroupBy,
  explainSlowTail,
  type BatchView,
} from '../../services/batches/core/index.js';
import { localTrace, mappingIfGiven } from '../local-trace.js';

/** Knows a trace by its path, and keeps none loaded. */
export async function fileAnalyser(analysis: Analysis, mappingPath?: string): Promise<Analyser> {
  const mapping = await mappingIfGiven(mappingPath);
  return {
    concurrency: analysis.engine.concurrency,
    catalog: () => Promise.resolve(analysis.catalog),
    async analyse(path, skillId, params) {
      const trace = await localTrace(analysis, path, mapping);
      return trace
        .analyse(analysis.plan(skillId, params))
        .finally(() => analysis.engine.unload(trace.tenantId, [trace.sha256]));
    },
  };
}

export async function localBatch(
  analyser: Analyser,
  input: { skillId: string; params: Row; groupBy?: string[] },
  files: BatchInput[],
  { onFinished, signal }: { onFinished?: (name: string) => void; signal?: AbortSignal },
): Promise<BatchView> {
  const { skillId, params, groupBy = [] } = input;
  checkGroupBy(groupBy, files);
  const toEntry = async (file: BatchInput) => {
    const { entry } = await analyseEntry(file, () => analyser.analyse(file.label, skillId, params));
    onFinished?.(file.filename ?? '');
    return entry;
  };
  const perTrace = await pMap(files, toEntry, { concurrency: analyser.concurrency, signal });
  const slowTail = await explainSlowTail(perTrace, params, analyser);
  return {
    status: batchStatus(perTrace.map(({ status }) => status)),
    input,
    perTrace,
    aggregate: { ...aggregate(perTrace, files.length, groupBy), slowTail },
  };
}
