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
import { toAnalysed, type Analysed } from '../../services/analysis/skills/present.js';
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

  /** An id is a `traceKey`, since one trace may stand on both sides with a mapping each. */
  function traceWith(traceId: string): LocalTrace {
    const [sha256 = '', mappingSha256 = ''] = traceId.split('+');
    const trace = traces.get(sha256);
    if (!trace) throw new CodedError('trace_not_found', `There is no trace ${traceId}.`);
    return { ...trace, mapping: mappings.get(mappingSha256) };
  }

  const analyser: Analyser = {
    concurrency: analysis.engine.concurrency,
    catalog: () => Promise.resolve(analysis.catalog),
    analyse(traceId, skillId, params) {
      const plan = analysis.plan(skillId, params);
      const run = async (): Promise<Analysed> => {
        const trace = traceWith(traceId);
        return toAnalysed(await plan.run(trace), trace.quality);
      };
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

  async function warningsWith(
    traceSha256: string,
    { sha256: mappingSha256 }: MappingSummary,
  ): Promise<string[]> {
    return (await analysis.inspect(traceWith(traceKey({ traceSha256, mappingSha256 })))).warnings;
  }

  const intake = {
    stage,
    store,
    storeMapping,
    warningsWith,
    analyser,
    maxBytes,
    maxFiles: MAX_FILES,
    tenantId: 'local',
  };

  async function read(path: string, mapping?: string): Promise<BuildContents> {
    const build = await assembleBuild(buildFilesWith(path, mapping), intake);
    for (const iteration of build.benchmarks.flatMap(({ iterations }) => iterations))
      iteration.traceId &&= traceKey({
        traceSha256: iteration.traceId,
        mappingSha256: build.mapping?.sha256,
      });
    return build;
  }

  return { analyser, read };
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
