import { availableParallelism, totalmem } from 'node:os';
import { integer, MAX_TIMER_MS, MIB, section, setting, size, text } from './kinds.js';

const machineMemory = Math.min(totalmem(), process.constrainedMemory() || Infinity);

const SETTINGS = {
  SMARTPERFETTO_ENGINE_THREADS: setting(
    integer(1, 256),
    availableParallelism(),
    'How many traces are worked on at once. There is at most one thread per 256 MiB of engine memory.',
    'the number of cores',
  ),
  SMARTPERFETTO_ENGINE_MEMORY_MB: setting(
    integer(128),
    Math.max(128, Math.floor(machineMemory / 2 / MIB)),
    'The memory for all loaded traces together.',
    "half of the machine's or container's memory",
  ),
  SMARTPERFETTO_TRACE_MEMORY_MB: setting(
    integer(40, 4096),
    4096,
    'The memory for one loaded trace and its query.',
  ),
  SMARTPERFETTO_QUERY_TIMEOUT_MS: setting(
    integer(1, MAX_TIMER_MS),
    60_000,
    'How long one query may run. Waiting for a thread does not count.',
  ),
  SMARTPERFETTO_LOAD_TIMEOUT_MS: setting(
    integer(1, MAX_TIMER_MS),
    600_000,
    'How long loading one trace may take.',
  ),
  SMARTPERFETTO_QUERY_MAX_ROWS: setting(integer(1), 200_000, 'The most rows that one query may return.'),
  SMARTPERFETTO_QUERY_MAX_BYTES: setting(size, 32 * MIB, 'The largest result of one query.', '32mb'),
  SMARTPERFETTO_VIEWERS_PER_TENANT: setting(
    integer(0, 1000),
    8,
    'How many viewers one tenant may have open on one server.',
  ),
  TRACE_PROCESSOR_PATH: setting(
    text,
    undefined,
    'A native trace_processor_shell, for built-in Skills: on a server, for traces that are too large for the Wasm engine, and in analyze, batch, gate and ab, for all.',
  ),
};

export const engine = section(SETTINGS, (values) => ({
  engine: {
    threads: values.SMARTPERFETTO_ENGINE_THREADS,
    memoryBytes: values.SMARTPERFETTO_ENGINE_MEMORY_MB * MIB,
    traceMemoryBytes: values.SMARTPERFETTO_TRACE_MEMORY_MB * MIB,
    queryTimeoutMs: values.SMARTPERFETTO_QUERY_TIMEOUT_MS,
    loadTimeoutMs: values.SMARTPERFETTO_LOAD_TIMEOUT_MS,
    maxResultRows: values.SMARTPERFETTO_QUERY_MAX_ROWS,
    maxResultBytes: values.SMARTPERFETTO_QUERY_MAX_BYTES,
    viewersPerTenant: values.SMARTPERFETTO_VIEWERS_PER_TENANT,
    nativePath: values.TRACE_PROCESSOR_PATH,
    /** Only for a command on the user's own files: the shell has no sandbox. */
    prefersNative: false,
  },
}));
