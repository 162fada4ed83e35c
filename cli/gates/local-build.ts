import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { MappingSummary } from '../../schemas/generated/common.js';
import type { Analyser } from '../../services/analysis/analyser.js';
import { startAnalysis, type Analysis } from '../../services/analysis/analysis.js';
import type { Catalog } from '../../services/analysis/skills/catalog.js';
import { traceKey } from '../../services/analysis/skills/envelope.js';
import type { Analysed } from '../../services/analysis/skills/present.js';
import { assembleBuild, type BuildContents, type BuildFile } from '../../services/gates/core/index.js';
import type { Config } from '../../services/platform/config.js';
import { CodedError } from '../../services/platform/errors.js';
import { buildFilesWith } from '../local-files.js';
import { localMapping, localTrace, type LocalMapping, type LocalTrace } from '../local-trace.js';

const MAX_FILES = 20_000;

export interface LocalBuilds {
  analyser: Analyser;
  /** A folder may be read again when it has grown. Its old traces are not analysed twice. */
  read(path: string, mapping?: string): Promise<BuildContents>;
}

function localBuilds(analysis: Analysis, scratch: string, maxBytes: number): LocalBuilds {
  const traces = new Map<string, LocalTrace>();
  const idsByPath = new Map<string, string>();
  const mappings = new Map<string, LocalMapping>();
  const results = new Map<string, Promise<Analysed>>();

  function traceWith(traceId: string): LocalTrace {
    const trace = traces.get(traceId);
    if (!trace) throw new CodedError('trace_not_found', `There is no trace ${traceId}.`);
    return trace;
  }

  const analyser: Analyser = {
    concurrency: analysis.engine.concurrency,
    catalog: () => Promise.resolve(analysis.catalog),
    analyse(traceId, skillId, params) {
      const plan = analysis.plan(skillId, params);
      const run = async (): Promise<Analysed> => traceWith(traceId).analyse(plan);
      const result = results.get(traceId + plan.cacheKey) ?? run();
      results.set(traceId + plan.cacheKey, result);
      return result;
    },
  };

  /** What a ZIP holds is unpacked under names of our own. A trace or mapping stays there, to be read again. */
  async function stage(content: AsyncIterable<Uint8Array>) {
    const path = join(scratch, randomUUID());
    await pipeline(content, createWriteStream(path));
    return { path, discard: async () => (idsByPath.has(path) ? undefined : rm(path)) };
  }

  async function store({ path }: BuildFile): Promise<string> {
    const known = idsByPath.get(path);
    if (known) return known;
    const trace = await localTrace(analysis, path);
    // Of a ZIP that is read again, the first copy will do.
    if (traces.has(trace.sha256) && dirname(path) === scratch) return trace.sha256;
    traces.set(trace.sha256, trace);
    idsByPath.set(path, trace.sha256);
    return trace.sha256;
  }

  async function storeMapping({ filename, path }: BuildFile): Promise<MappingSummary> {
    const mapping = await localMapping(path, filename);
    if (!mappings.has(mapping.sha256)) {
      mappings.set(mapping.sha256, mapping);
      idsByPath.set(path, mapping.sha256);
    }
    return mapping.summary;
  }

  /** The trace gets another id, since it may stand on both sides with a mapping each. */
  async function attachMapping(traceSha256: string, { sha256: mappingSha256 }: MappingSummary) {
    const traceId = traceKey({ traceSha256, mappingSha256 });
    if (!traces.has(traceId))
      traces.set(
        traceId,
        await localTrace(analysis, traceWith(traceSha256).path, mappings.get(mappingSha256)),
      );
    return { traceId, fit: traceWith(traceId).quality.mappingFit };
  }

  const intake = {
    stage,
    store,
    storeMapping,
    attachMapping,
    analyser,
    maxBytes,
    maxFiles: MAX_FILES,
    tenantId: 'local',
  };
  return { analyser, read: (path, mapping) => assembleBuild(buildFilesWith(path, mapping), intake) };
}

/** Reads builds from this machine, with an engine and a scratch folder that last as long as `work`. */
export async function withLocalBuilds<T>(
  config: Config,
  catalog: Catalog,
  work: (builds: LocalBuilds) => Promise<T>,
): Promise<T> {
  const analysis = await startAnalysis(config.engine, catalog);
  const scratch = await mkdtemp(join(tmpdir(), 'tracehound-'));
  try {
    return await work(localBuilds(analysis, scratch, config.maxUploadBytes));
  } finally {
    await analysis.engine.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
