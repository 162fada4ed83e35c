import type { Quality } from '../../schemas/generated/common.js';
import { CodedError } from '../platform/errors.js';
import type { Session } from './engine/session.js';
import type { FileEnding } from './engine/trace-file.js';

/** What a trace can hold, and where the engine puts it. */
const CONTENTS = {
  slices: 'slice',
  scheduling: 'sched',
  frame_timeline: 'actual_frame_timeline_slice',
  binder: "slice WHERE category = 'binder'",
  counters: 'counter',
  cpu_frequency: "track WHERE type = 'cpu_frequency'",
  cpu_samples:
    'perf_sample UNION ALL SELECT 1 FROM cpu_profile_stack_sample UNION ALL SELECT 1 FROM instruments_sample',
  method_calls: "track WHERE type = 'art_method_tracing'",
  aggregated_profile: '__intrinsic_aggregate_sample',
  java_heap: 'heap_graph_object',
  native_heap: 'heap_profile_allocation',
  logcat: 'android_logs',
  dumpstate: 'android_dumpstate',
  window_hierarchy: 'surfaceflinger_layers_snapshot UNION ALL SELECT 1 FROM __intrinsic_windowmanager',
  process_names: 'process WHERE name IS NOT NULL AND pid != 0',
};

const SURVEY = `SELECT
  (SELECT trace_type FROM __intrinsic_trace_file ORDER BY is_container, size DESC LIMIT 1),
  EXISTS (SELECT 1 FROM __intrinsic_trace_file WHERE trace_type IN ('zip', 'tar')),
  trace_end() > trace_start(),
  ${Object.values(CONTENTS)
    .map((source) => `EXISTS (SELECT 1 FROM ${source})`)
    .join(', ')}`;

/** The engine rates overwritten buffers as mere information, and one kind of configuration as loss. */
const PROBLEMS = `SELECT name, sum(value), severity != 'error' FROM stats
  WHERE value > 0 AND name NOT GLOB 'config_*' AND (severity IN ('data_loss', 'error')
    OR name IN ('traced_buf_chunks_overwritten', 'traced_buf_chunks_discarded', 'ftrace_cpu_overrun_delta'))
  GROUP BY name ORDER BY name`;

const LOSS_REMEDIES: [RegExp, string][] = [
  [/^ftrace/, 'Raise ftrace_config.buffer_size_kb, lower drain_period_ms, or record fewer events.'],
  [/^traced_buf/, 'Raise buffers.size_kb, or record with write_into_file.'],
  [/^perf_/, 'Sample less often, or raise ring_buffer_pages.'],
  [/^heapprofd/, 'Raise shmem_size_bytes or the sampling interval.'],
];

const HPROF_END_RECORD = /,[^]{4}\0{4}$/;

/** How each format ends when it is whole. The engine itself refuses a gzip, JSON or perf file that is cut short. */
const IS_CUT_SHORT: Record<string, (ending: FileEnding) => boolean> = {
  proto: ({ insidePacket }) => insidePacket,
  systrace: ({ isMarkup, tail }) => !(isMarkup ? /<\/html>\s*$/i : /\n$/).test(tail),
  art_hprof: ({ tail }) => !HPROF_END_RECORD.test(tail),
};

const FORMATS =
  'Send a Perfetto trace, systrace or atrace text, Chrome JSON, a heap dump, a method trace or a simpleperf recording, plain, gzipped or in a ZIP that holds only traces.';

/** Causes and remedies, by the engine's complaint or by the format in which it found nothing. */
const REFUSALS: [RegExp, string][] = [
  [/^empty$/, 'The file is empty. Check that the recording finished and was copied from the device.'],
  [/ERR:fmt/, `The file is in no trace format that the engine knows. ${FORMATS}`],
  [/^archive:|incomplete|Premature end/, 'The file is truncated or damaged. Copy it from its source again.'],
  [
    /Failed to decompress/,
    'Its compressed data is damaged or has stray bytes after it, as `adb shell atrace -z` can leave it. Record without -z, or with `adb exec-out`.',
  ],
  [
    /^nothing in systrace$/,
    'The file looks like text or HTML but holds no event that the engine can read. Early systrace pages keep theirs in a script variable (linuxPerfData): save those lines as a text file, or record again with Perfetto.',
  ],
  [
    /^nothing in (zip|tar)$/,
    'The archive is truncated, or holds no trace. Create it again, or send the trace itself.',
  ],
  [
    /^nothing in/,
    `The file holds no trace events: it is cut short, is no trace, or was recorded with no data source. ${FORMATS}`,
  ],
];

/** Turns the engine's complaint into a refusal that names the cause and the remedy. */
export function refusal(complaint: string): CodedError {
  const cause = REFUSALS.find(([pattern]) => pattern.test(complaint))?.[1];
  const message = cause ?? `The file is damaged, or is no trace. Copy it from its source again. ${FORMATS}`;
  return new CodedError('unreadable_trace', message, { details: complaint });
}

/** Judges a loaded trace. The engine loads empty and truncated files without an error, so we look. */
export async function assessQuality(session: Session): Promise<Quality> {
  const [type, isArchive, spansTime, ...found] = (await session.query(SURVEY)).rows[0] ?? [];
  const format = String(type);
  const contents = Object.keys(CONTENTS).filter((_name, index) => found[index]);
  if (!spansTime && contents.every((name) => name === 'process_names')) throw refusal(`nothing in ${format}`);

  const truncated = !isArchive && (IS_CUT_SHORT[format]?.(session.ending) ?? false);
  const problems = (await session.query(PROBLEMS)).rows;
  const warnings = problems.map(([name, count, isLoss]) => {
    if (!isLoss) return `The engine could not read some events (${name}: ${count}).`;
    const remedy = LOSS_REMEDIES.find(([pattern]) => pattern.test(String(name)))?.[1];
    return `Events were lost (${name}: ${count}). ${remedy ?? ''}`.trim();
  });
  if (truncated)
    warnings.unshift(
      'The file is cut short: it ends in the middle of a record, or its last line has no line end. If that is not how it was saved, copy it again.',
    );
  if (
    !contents.includes('process_names') &&
    !contents.includes('method_calls') &&
    (contents.includes('slices') || contents.includes('scheduling'))
  ) {
    warnings.push(
      'The trace has no process names, so apps are known only by their windows and threads. Record linux.process_stats with scan_all_processes_on_start.',
    );
  }
  return { format, truncated, dataLoss: problems.some(([, , isLoss]) => isLoss), contents, warnings };
}
