import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { Analysis } from '../analysis/analysis.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import { COUNTERS } from '../platform/counters.js';
import type { Queue } from '../platform/queue.js';

export interface Observed {
  analysis: Analysis;
  blobs: Blobs;
  queue: Queue;
}

const HELP = {
  queue_jobs_waiting: 'Runs that wait for a worker, in the whole cluster.',
  queue_jobs_active: 'Runs that are being worked on, in the whole cluster.',
  queue_oldest_wait_seconds: 'How long the longest-waiting run has waited.',
  engine_threads: 'Threads that one tenant can use at once. There is one more, for a tenant that has none.',
  engine_threads_busy: 'Threads at work.',
  engine_waiting: 'Analyses and queries that wait for a thread or for memory.',
  engine_loaded_traces: 'Traces in memory.',
  engine_memory_bytes: 'What running work may use and loaded traces hold.',
  engine_memory_budget_bytes: 'The most that this may be.',
  file_cache_bytes: "Local copies of the bucket's files.",
};

let hasProcessMetrics = false;

/** The metrics of this moment, in Prometheus's text format. One that cannot be read now is left out. */
export async function scrape(
  { analysis: { engine }, blobs }: Observed,
  jobs: Awaited<ReturnType<Queue['load']>> | undefined,
): Promise<string> {
  // They watch the event loop and the collector, which a process that nobody scrapes is spared.
  if (!hasProcessMetrics) collectDefaultMetrics({ register: COUNTERS });
  hasProcessMetrics = true;

  const pool = engine.load();
  const values: Record<keyof typeof HELP, number | undefined> = {
    queue_jobs_waiting: jobs?.waiting,
    queue_jobs_active: jobs?.active,
    queue_oldest_wait_seconds: jobs?.oldestWaitSeconds,
    engine_threads: engine.concurrency,
    engine_threads_busy: pool.busy,
    engine_waiting: pool.waiting,
    engine_loaded_traces: pool.loaded,
    engine_memory_bytes: pool.committedBytes,
    engine_memory_budget_bytes: pool.budgetBytes,
    file_cache_bytes: blobs.copies?.bytes,
  };
  const registry = Registry.merge([COUNTERS]);
  for (const [name, help] of Object.entries(HELP)) {
    const value = values[name as keyof typeof HELP];
    if (value !== undefined)
      new Gauge({ name: `tracehound_${name}`, help, registers: [registry] }).set(value);
  }
  return registry.metrics();
}
