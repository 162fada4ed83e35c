import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import pMap from 'p-map';
import type { BatchInput } from '../schemas/generated/batches.js';
import { startAnalysis } from '../services/analysis/analysis.js';
import {
  aggregate,
  analyseEntry,
  batchAnswer,
  batchCsv,
  batchPage,
  batchStatus,
  measuredSpreads,
  typicalOrdinal,
  type BatchView,
} from '../services/batches/core/index.js';
import { distinct } from '../services/platform/collections.js';
import { loadConfig } from '../services/platform/config.js';
import { CodedError } from '../services/platform/errors.js';
import { localSkills } from './local-skills.js';
import { localTrace, mappingIfGiven } from './local-trace.js';
import { progressOf, saveIfAsked } from './output.js';
import { paramsOf, type SkillOptions } from './skill-options.js';
import { formatTable, plain, styled } from './terminal.js';

/** What else lies in a folder of traces, such as Macrobenchmark's own output. */
const NO_TRACE =
  /^\.|benchmarkData\.json$|^additionaltestoutput\.|-(baseline|startup)-prof.*\.txt$|\.(md|csv)$/i;

export interface BatchOptions extends SkillOptions {
  concurrency?: number;
  json?: boolean;
  html?: string;
  csv?: string;
}

/** A folder stands for the files in it. Anything else is taken as a file, and fails by itself if it is none. */
async function filesAt(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch(() => undefined);
  const names = entries
    ?.filter((entry) => !entry.isDirectory() && !NO_TRACE.test(entry.name))
    .map(({ name }) => name);
  return names?.sort().map((name) => join(path, name)) ?? [path];
}

function formatBatch(view: BatchView): string {
  const rows = measuredSpreads(view.perTrace, view.aggregate.metrics).map(
    ({ label, unit, count, min, p50, p90, max, outlierOrdinals }) => [
      label,
      unit,
      count,
      min,
      p50,
      p90,
      max,
      outlierOrdinals.map((ordinal) => `#${ordinal}`).join(' ') || null,
    ],
  );
  const outliers = new Set(view.aggregate.metrics.flatMap(({ outlierOrdinals }) => outlierOrdinals));
  const named = view.perTrace.filter(({ ordinal, error }) => error ?? outliers.has(ordinal));
  return [
    styled('bold', plain(batchAnswer(view))),
    rows.length > 0 &&
      formatTable(['metric', 'unit', 'traces', 'min', 'median', 'p90', 'max', 'outliers'], rows),
    named
      .map(
        ({ ordinal, input, error }) =>
          `  #${ordinal} ${plain(input.filename ?? '')}${error ? ` failed: ${plain(error)}` : ''}`,
      )
      .join('\n'),
    view.aggregate.limitations
      .map((limitation) => `  ${styled('yellow', '!')} ${plain(limitation)}`)
      .join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export async function batch(paths: string[], options: BatchOptions): Promise<void> {
  const config = loadConfig();
  const found = distinct((await Promise.all(paths.map((path) => filesAt(resolve(path))))).flat());
  // The mapping, or the report of an earlier run, may lie among the traces.
  const others = distinct([options.html, options.mapping]).map((path) => resolve(path));
  const files = found.filter((file) => !others.includes(file));
  if (files.length === 0)
    throw new CodedError('invalid_batch_trace_request', 'There is no trace in those folders.');
  if (files.length > config.batches.maxTraces) {
    throw new CodedError(
      'invalid_batch_trace_limit',
      `There are ${files.length} traces, and a batch may have ${config.batches.maxTraces}. Raise SMARTPERFETTO_BATCH_TRACE_MAX_TRACES.`,
    );
  }

  const { catalog, skillId = 'startup_analysis' } = await localSkills(options);
  const threads = options.concurrency ?? config.engine.threads;
  const analysis = await startAnalysis({ ...config.engine, threads }, catalog);
  try {
    const input = { skillId, params: paramsOf(options) };
    const plan = analysis.plan(input.skillId, input.params);
    const mapping = await mappingIfGiven(options.mapping);
    const analyseFile = async (path: string) => {
      const trace = await localTrace(analysis, path, mapping);
      return trace.analyse(plan).finally(() => analysis.engine.unload(trace.tenantId, [trace.sha256]));
    };
    const onFinished = progressOf(files.length);
    const toEntry = async (path: string, ordinal: number) => {
      const file: BatchInput = { ordinal, source: 'local_file', label: path, filename: basename(path) };
      const { entry } = await analyseEntry(file, () => analyseFile(path));
      onFinished(basename(path));
      return entry;
    };
    const perTrace = await pMap(files, toEntry, { concurrency: analysis.engine.concurrency });
    const view = {
      status: batchStatus(perTrace.map(({ status }) => status)),
      input,
      perTrace,
      aggregate: aggregate(perTrace, files.length),
    };
    if (view.status !== 'completed') process.exitCode = 1;
    console.log(
      options.json
        ? JSON.stringify({ success: view.status === 'completed', run: view }, null, 2)
        : formatBatch(view),
    );

    await saveIfAsked(options.csv, () => batchCsv(perTrace));
    // Analysing one trace again costs less than keeping the evidence of all.
    const ordinal = options.html === undefined ? undefined : typicalOrdinal(perTrace);
    const typical =
      ordinal === undefined ? undefined : { ordinal, analysed: await analyseFile(files[ordinal] ?? '') };
    await saveIfAsked(options.html, () => batchPage(view, typical));
  } finally {
    await analysis.engine.close();
  }
}
