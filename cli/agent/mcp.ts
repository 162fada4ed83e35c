import { once } from 'node:events';
import { statSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import Type from 'typebox';
import { openTrace, type OpenTrace } from '../../services/agent/core/index.js';
import { startAnalysis } from '../../services/analysis/analysis.js';
import { checkRules } from '../../services/gates/core/index.js';
import { mcpServer, type McpHost } from '../../services/mcp/core/index.js';
import { loadConfig } from '../../services/platform/config.js';
import { CodedError } from '../../services/platform/errors.js';
import { traceInputs } from '../batches/files.js';
import { fileAnalyser, localBatch } from '../batches/local-batch.js';
import { withLocalBuilds } from '../gates/local-build.js';
import { localGate } from '../gates/local-gate.js';
import { cannotRead } from '../local-files.js';
import { localQuery } from '../local-query.js';
import { localSkills } from '../local-skills.js';
import { localTrace, mappingIfGiven } from '../local-trace.js';
import type { SkillOptions } from '../skill-options.js';
import { LineTransport } from './mcp-transport.js';

const MAX = { listed: 200, folders: 20_000, remembered: 100 };
const TRACE_NAME = /(\.(perfetto-trace|pftrace|[ac]?trace|systrace|hprof|pb)|perf\.data)(\.gz)?$/i;

const path = (description: string) => Type.String({ minLength: 1, maxLength: 4096, description });
const SCHEMAS = {
  trace: path("A trace file's path."),
  listing: Type.Object({ folder: Type.Optional(path('Where to look. Default: the project.')) }),
  side: path("The path of Macrobenchmark's output folder, a ZIP of it or its benchmarkData.json."),
  many: Type.Object({
    paths: Type.Array(
      path('A trace file, or a folder with traces in or below it. Each gets the tag "folder".'),
      { minItems: 1, maxItems: 1000 },
    ),
  }),
};

/** Newest first, since the trace that matters was just recorded. */
async function tracesUnder(root: string): Promise<object> {
  const traces = [];
  const folders = [root];
  let isAllRead = true;
  for (const [index, folder] of folders.entries()) {
    if (index === MAX.folders) break;
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
      if (folder === root) throw cannotRead('trace_not_found', root, error);
      isAllRead = false;
      return [];
    });
    for (const entry of entries) {
      const trace = join(folder, entry.name);
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) folders.push(trace);
      const file = TRACE_NAME.test(entry.name) && (await stat(trace).catch(() => undefined));
      if (file && file.isFile())
        traces.push({ trace, size: file.size, modifiedAt: file.mtime.toISOString() });
    }
  }
  return {
    traces: traces.sort((a, b) => b.modifiedAt.localeCompare(a.modifiedAt)).slice(0, MAX.listed),
    isComplete: isAllRead && traces.length <= MAX.listed && folders.length <= MAX.folders,
  };
}

async function versionOf(path: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  return `${found?.size}:${found?.ctimeMs}`;
}

/** Standard output carries the protocol, so nothing else may be printed there. */
export async function mcp(root: string, options: SkillOptions): Promise<void> {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new CodedError('invalid_parameter', `${root} is not a folder.`);
  await mappingIfGiven(options.mapping);
  const config = loadConfig();
  const { catalog } = await localSkills(options);
  const analysis = await startAnalysis(config.engine, catalog);
  const opened = new LRUCache<string, OpenTrace>({ max: MAX.remembered });

  /** A file is hashed again once it has been written again. */
  async function open(name: string): Promise<OpenTrace> {
    const file = resolve(root, name);
    const key = `${await versionOf(file)}:${await versionOf(options.mapping ?? '')}:${file}`;
    const load = async () => localTrace(analysis, file, await mappingIfGiven(options.mapping));
    const trace = opened.get(key) ?? openTrace(analysis, { ...(await load()), id: file });
    opened.set(key, trace);
    return trace;
  }

  const host: McpHost<typeof SCHEMAS.listing, typeof SCHEMAS.side, typeof SCHEMAS.many> = {
    schemas: SCHEMAS,
    open: async (trace, reference) => ({
      catalog,
      current: trace ? await open(trace) : undefined,
      reference: reference ? await open(reference) : undefined,
    }),
    listTraces: ({ folder = '.' }) => tracesUnder(resolve(root, folder)),
    async runBatch({ paths, skillId, params = {}, groupBy }, signal) {
      const others = options.mapping === undefined ? [] : [resolve(options.mapping)];
      const files = await traceInputs(
        paths.map((name) => resolve(root, name)),
        others,
        config.batches.maxTraces,
      );
      analysis.plan(skillId, params);
      return localBatch(await fileAnalyser(analysis, options.mapping), { skillId, params, groupBy }, files, {
        signal,
      });
    },
    runQuery: ({ paths, ...question }, signal) =>
      localQuery(
        analysis.engine,
        config.engine,
        { ...question, paths: paths.map((name) => resolve(root, name)) },
        { mapping: options.mapping, signal },
      ),
    async runGate({ baseline, candidate, rules, ...rest }) {
      checkRules(rules);
      const sides = [resolve(root, baseline), resolve(root, candidate)] as const;
      const { gate, skipped } = await withLocalBuilds(config, catalog, (builds) =>
        localGate(builds, sides, { ...rest, rule: rules, mapping: options.mapping }),
      );
      return { ...gate, skipped };
    },
    onFault: console.error,
  };

  const server = await mcpServer(host);
  try {
    await Promise.all([
      once(process.stdin, 'end'),
      server.connect(new LineTransport(process.stdin, process.stdout)),
    ]);
  } finally {
    await server.close();
    await analysis.engine.close();
  }
}
