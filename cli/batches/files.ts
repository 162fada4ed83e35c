// Finds the traces at some paths, and what is known of each before it is read.
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { BatchInput } from '../../schemas/generated/batches.js';
import { reportsOfTraces } from '../../services/gates/core/index.js';
import { distinct } from '../../services/platform/collections.js';
import { CodedError } from '../../services/platform/errors.js';
import { plain } from '../terminal.js';

/** What else lies in a folder of traces: whatever is hidden, and Macrobenchmark's own output. */
const PASSED_OVER = /^(\.|additionaltestoutput\.)/i;
const NO_TRACE = /-(baseline|startup)-prof.*\.txt$|\.(md|csv|xml|png|mp4|apk)$/i;

/** A folder stands for the files in and below it. What cannot be listed is taken as a file, and so fails by itself. */
async function filesAt(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch(() => undefined);
  if (!entries) return [path];
  const found = entries
    .filter(({ name }) => !PASSED_OVER.test(name))
    .map(async (entry) => {
      if (entry.isDirectory()) return filesAt(join(path, entry.name));
      return NO_TRACE.test(entry.name) ? [] : [join(path, entry.name)];
    });
  return (await Promise.all(found)).flat().sort();
}

/** Each file's folder, as a path from the one that holds them all. That one goes by its own name. */
function folderNames(files: string[]): (file: string) => string {
  let root = dirname(files[0] ?? '');
  const isOutside = (file: string): boolean => relative(root, file).startsWith(`..${sep}`);
  while (files.some(isOutside)) root = dirname(root);
  return (file) => relative(root, dirname(file)).replaceAll(sep, '/') || basename(root);
}

/** `others` are files that may lie among the traces, such as the mapping or the report of an earlier run. */
export async function traceInputs(
  paths: string[],
  others: string[],
  maxTraces: number,
): Promise<BatchInput[]> {
  const found = distinct((await Promise.all(paths.map(filesAt))).flat()).filter(
    (file) => !others.includes(file),
  );
  const { tags, results, profilingPasses, problems } = await reportsOfTraces(
    found.map((path) => ({ path, filename: path })),
  );
  for (const problem of problems) console.error(`${plain(problem)} Its traces are tagged by their names.`);
  const files = found.filter(
    (file) => !results.has(file) && (paths.includes(file) || !profilingPasses.has(file)),
  );
  for (const file of profilingPasses)
    if (!paths.includes(file)) console.error(`Skipped ${plain(file)}, which is a profiling pass.`);

  if (files.length === 0)
    throw new CodedError('invalid_batch_trace_request', 'There is no trace in those folders.');
  if (files.length > maxTraces) {
    throw new CodedError(
      'invalid_batch_trace_limit',
      `There are ${files.length} traces, and a batch may have ${maxTraces}. Raise SMARTPERFETTO_BATCH_TRACE_MAX_TRACES.`,
    );
  }
  const folderOf = folderNames(files);
  return files.map((path, ordinal) => ({
    ordinal,
    source: 'local_file',
    label: path,
    filename: basename(path),
    tags: { ...tags.get(path), folder: folderOf(path) },
  }));
}
