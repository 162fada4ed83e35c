import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import {
  assembleBuild,
  filesInZip,
  type Analysed,
  type Analyser,
  type Analysis,
  type BuildContents,
  type BuildFile,
} from '../services/analysis/index.js';
import { CodedError, messageOf } from '../services/platform/errors.js';
import { localTrace, type LocalTrace } from './local-trace.js';

type LocalFile = BuildFile & { path?: string };

/** The files in a folder and below it, or the one file that the path names. */
export async function filesUnder(path: string): Promise<{ filename: string; path: string }[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [{ filename: basename(path), path }];
    const entries = await readdir(path, { recursive: true, withFileTypes: true });
    const paths = entries
      .filter((entry) => !entry.isDirectory())
      .map((entry) => join(entry.parentPath, entry.name));
    return paths.sort().map((file) => ({ filename: relative(path, file), path: file }));
  } catch (error) {
    throw new CodedError('empty_build', `Cannot read ${path}: ${messageOf(error)}.`);
  }
}

/** Reads builds from this machine. Traces from a ZIP are unpacked into `scratch`, under names of our own. */
export function localBuilds(
  analysis: Analysis,
  scratch: string,
  maxBytes: number,
): { analyser: Analyser; read(path: string): Promise<BuildContents> } {
  const traces = new Map<string, LocalTrace>();
  const results = new Map<string, Promise<Analysed>>();

  const analyser: Analyser = {
    concurrency: analysis.engine.concurrency,
    analyse(traceId, skillId, params) {
      const plan = analysis.plan(skillId, params);
      const run = async (): Promise<Analysed> => {
        const trace = traces.get(traceId);
        if (!trace) throw new CodedError('trace_not_found', `There is no trace ${traceId}.`);
        return trace.analyse(plan);
      };
      const result = results.get(traceId + plan.cacheKey) ?? run();
      results.set(traceId + plan.cacheKey, result);
      return result;
    },
  };

  async function store(file: LocalFile): Promise<string> {
    const path = file.path ?? join(scratch, randomUUID());
    if (!file.path) await pipeline(file.content(), createWriteStream(path));
    const trace = await localTrace(analysis, path);
    traces.set(trace.sha256, trace);
    return trace.sha256;
  }

  async function* files(path: string): AsyncGenerator<LocalFile> {
    for (const file of await filesUnder(path)) {
      if (/\.zip$/i.test(file.filename)) yield* filesInZip(file.path, file.filename, maxBytes);
      else yield { ...file, content: () => createReadStream(file.path) };
    }
  }

  return { analyser, read: (path) => assembleBuild(files(path), store, analyser) };
}
