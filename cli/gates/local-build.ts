import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { MappingSummary } from '../../schemas/generated/common.js';
import type { Analyser } from '../../services/analysis/analyser.js';
import type { Analysis } from '../../services/analysis/analysis.js';
import type { TraceFile } from '../../services/analysis/engine/session.js';
import type { Catalog } from '../../services/analysis/skills/catalog.js';
import { traceKey } from '../../services/analysis/skills/envelope.js';
import type { Analysed } from '../../services/analysis/skills/present.js';
import {
  findFiles,
  measuredBuild,
  type BuildContents,
  type BuildFile,
  type Foreseen,
  type FoundFiles,
  type Visit,
} from '../../services/gates/core/index.js';
import { remembered } from '../../services/platform/collections.js';
import type { Config } from '../../services/platform/config.js';
import { CodedError } from '../../services/platform/errors.js';
import { createTurns } from '../../services/platform/turns.js';
import { buildFilesWith } from '../local-files.js';
import {
  hashedFile,
  inspectedTrace,
  localMapping,
  startLocalAnalysis,
  type LocalMapping,
  type LocalTrace,
} from '../local-trace.js';

const MAX_FILES = 20_000;

export interface LocalBuilds {
  analyser: Analyser;
  /** A folder may be read again when it has grown. Its old traces are not analysed twice. */
  find(path: string, mapping?: string): Promise<FoundFiles>;
  /** Keeps no trace loaded, so one loads again for each Skill that is not in `foreseen`, under its path. */
  measure(found: FoundFiles, foreseen: Map<string, Foreseen>): Promise<BuildContents>;
}

export function localBuilds(analysis: Analysis, scratch: string, maxBytes: number): LocalBuilds {
  const traces = new Map<string, LocalTrace>();
  const files = new Map<string, Promise<TraceFile>>();
  const loads = new Map<string, Promise<void>>();
  const keptPaths = new Set<string>();
  const afterMapping = new Map<string, Visit | undefined>();
  const { engine } = analysis;
  // Both sides share these, or one would take the thread on which the other's trace is loaded.
  const turns = createTurns(engine.concurrency, engine.concurrency);
  const mappings = new Map<string, LocalMapping>();
  const results = new Map<string, Promise<Analysed>>();

  function traceWith(traceId: string): LocalTrace {
    const trace = traces.get(traceId);
    if (!trace) throw new CodedError('trace_not_found', `There is no trace ${traceId}.`);
    return trace;
  }

  const analyser: Analyser = {
    concurrency: engine.concurrency,
    catalog: () => Promise.resolve(analysis.catalog),
    analyse(traceId, skillId, params) {
      const plan = analysis.plan(skillId, params);
      const run = async (): Promise<Analysed> => traceWith(traceId).analyse(plan, { isPassing: true });
      return remembered(results, traceId + plan.cacheKey, run);
    },
  };

  /** What a ZIP holds is unpacked under names of our own. A trace or mapping stays there, to be read again. */
  async function stage(content: AsyncIterable<Uint8Array>) {
    const path = join(scratch, randomUUID());
    await pipeline(content, createWriteStream(path));
    return { path, discard: async () => (keptPaths.has(path) ? undefined : rm(path)) };
  }

  const fileAt = (path: string) => remembered(files, path, () => hashedFile(path, 'trace_not_found'));

  /** Equal bytes are loaded once, whichever side, folder or ZIP has them. */
  async function load(file: TraceFile, visit?: Visit): Promise<string> {
    // With a mapping it gets another id, since it may stand on both sides with one each.
    const traceId = traceKey({ traceSha256: file.sha256, mappingSha256: file.mapping?.sha256 });
    await remembered(loads, traceId, () =>
      turns.during(file.tenantId, async () => {
        traces.set(traceId, await inspectedTrace(analysis, file));
        keptPaths.add(file.path);
        await visit?.(traceId, analyser);
        engine.unload(file.tenantId, [file.sha256]);
      }),
    );
    return traceId;
  }

  async function measure(found: FoundFiles, foreseen: Map<string, Foreseen>): Promise<BuildContents> {
    async function store({ path }: BuildFile): Promise<string> {
      const { build, gate } = foreseen.get(path) ?? {};
      const file = await fileAt(path);
      afterMapping.set(file.sha256, gate);
      return load(file, found.mappings.isEmpty ? gate : build);
    }
    return measuredBuild(found, { store, analyser });
  }

  async function storeMapping({ filename, path }: BuildFile): Promise<MappingSummary> {
    const mapping = await localMapping(path, filename);
    if (!mappings.has(mapping.sha256)) {
      mappings.set(mapping.sha256, mapping);
      keptPaths.add(path);
    }
    return mapping.summary;
  }

  async function attachMapping(traceSha256: string, { sha256: mappingSha256 }: MappingSummary) {
    const file = { ...(await fileAt(traceWith(traceSha256).path)), mapping: mappings.get(mappingSha256) };
    const traceId = await load(file, afterMapping.get(traceSha256));
    return { traceId, fit: traceWith(traceId).quality.mappingFit };
  }

  const finding = { stage, storeMapping, attachMapping, maxBytes, maxFiles: MAX_FILES, tenantId: 'local' };
  return { analyser, measure, find: (path, mapping) => findFiles(buildFilesWith(path, mapping), finding) };
}

/** Reads builds from this machine, with an engine and a scratch folder that last as long as `work`. */
export async function withLocalBuilds<T>(
  config: Config,
  catalog: Catalog,
  work: (builds: LocalBuilds) => Promise<T>,
): Promise<T> {
  const analysis = await startLocalAnalysis(config.engine, catalog);
  const scratch = await mkdtemp(join(tmpdir(), 'tracehound-'));
  try {
    return await work(localBuilds(analysis, scratch, config.maxUploadBytes));
  } finally {
    await analysis.engine.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
