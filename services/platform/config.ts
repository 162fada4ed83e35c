import { availableParallelism, totalmem } from 'node:os';
import { resolve } from 'node:path';
import bytes from 'bytes';
import envPaths from 'env-paths';
import { CodedError } from './errors.js';

const MIB = 1 << 20;
const MAX_TIMER_MS = 2 ** 31 - 1;

interface Kind<T> {
  expected: string;
  parse(text: string): T | undefined;
}

const text: Kind<string> = { expected: 'text', parse: (value) => value };

const integer = (min: number, max = Number.MAX_SAFE_INTEGER): Kind<number> => ({
  expected:
    max === Number.MAX_SAFE_INTEGER ? `a whole number from ${min}` : `a whole number from ${min} to ${max}`,
  parse: (value) => (/^\d+$/.test(value) && +value >= min && +value <= max ? +value : undefined),
});

const size: Kind<number> = {
  expected: 'a size such as 1048576 or 50mb',
  parse: (value) => (/^\d+(\.\d+)? *([kmg]?b)?$/i.test(value) && bytes.parse(value)) || undefined,
};

const oneOf = <T extends string>(...values: T[]): Kind<T> => ({
  expected: `one of ${values.join(', ')}`,
  parse: (value) => values.find((known) => known === value.toLowerCase()),
});

const flag: Kind<boolean> = {
  expected: 'true or false',
  parse(value) {
    if (/^(true|1|yes|on|enabled)$/i.test(value)) return true;
    return /^(false|0|no|off|disabled)$/i.test(value) ? false : undefined;
  },
};

export interface Setting<T> {
  kind: Kind<T>;
  fallback: T;
  description: string;
  /** How the docs state the default, where it depends on the machine. */
  shownDefault?: string;
}

const setting = <T, F extends T | undefined>(
  kind: Kind<T>,
  fallback: F,
  description: string,
  shownDefault?: string,
): Setting<T | F> => ({ kind, fallback, description, shownDefault });

const machineMemory = Math.min(totalmem(), process.constrainedMemory() || Infinity);

/** Every setting. docs/configuration.md is generated from this table. */
export const SETTINGS = {
  SMARTPERFETTO_BACKEND_PORT: setting(integer(0, 65535), 3000, 'The port to listen on; 0 picks a free one.'),
  SMARTPERFETTO_BACKEND_HOST: setting(
    text,
    '127.0.0.1',
    'The address to listen on. Anything but loopback needs `SMARTPERFETTO_API_KEY`.',
  ),
  SMARTPERFETTO_BACKEND_DATA_DIR: setting(
    text,
    envPaths('tracehound', { suffix: '' }).data,
    'Holds uploaded traces and the embedded database.',
    "`tracehound` in the user's data directory",
  ),
  DATABASE_URL: setting(
    text,
    undefined,
    'A PostgreSQL 15+ connection URL. Unset, the embedded database is used.',
  ),
  SMARTPERFETTO_API_KEY: setting(
    text,
    undefined,
    'The operator key, which holds every permission. Once it is set, calls without it get 401.',
  ),
  SMARTPERFETTO_ENTERPRISE: setting(flag, false, 'Refuse anonymous calls, even with no operator key.'),
  SMARTPERFETTO_LOG_LEVEL: setting(
    oneOf('debug', 'info', 'warn', 'error', 'silent'),
    'info',
    'Logs are JSON lines on standard output.',
  ),
  SMARTPERFETTO_SHUTDOWN_GRACE_MS: setting(
    integer(0, MAX_TIMER_MS),
    20_000,
    'How long requests in progress may go on after SIGTERM or SIGINT.',
  ),
  BODY_LIMIT: setting(size, 50 * MIB, 'The largest JSON request body.', '50mb'),
  SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES: setting(
    size,
    5 * 1024 * MIB,
    'The largest upload. A value under 16mb counts as 16mb.',
    '5gb',
  ),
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
  SMARTPERFETTO_BATCH_TRACE_MAX_TRACES: setting(
    integer(1),
    100,
    'The most traces in a batch that a request waits for, or on the command line.',
  ),
  SMARTPERFETTO_BATCH_TRACE_API_SYNC_MAX_TRACES: setting(
    integer(1),
    20,
    'The most traces in a batch that a request waits for. The lower of the two limits holds.',
  ),
  SMARTPERFETTO_BATCH_TRACE_API_MAX_IN_FLIGHT_RUNS: setting(
    integer(1),
    2,
    'How many requests one server lets wait for a batch at once. Further ones get 429.',
  ),
  SMARTPERFETTO_RUN_CONCURRENCY: setting(
    integer(2, 256),
    12,
    'How many runs one server works on at once. A tenant may have a quarter as many in the background, and as many again that requests wait for.',
  ),
  SMARTPERFETTO_RUN_TIMEOUT_MS: setting(
    integer(1, 82_800_000),
    21_600_000,
    'How long a run may take from its first start.',
  ),
  SMARTPERFETTO_SSE_HEARTBEAT_MS: setting(
    integer(10, MAX_TIMER_MS),
    15_000,
    'How long an event stream may be silent. Keep it under the idle limit of any proxy.',
  ),
};

type Name = keyof typeof SETTINGS;

export interface Config {
  http: { host: string; port: number; bodyLimitBytes: number; shutdownGraceMs: number };
  logLevel: string;
  dataDir: string;
  databaseUrl?: string;
  access: { operatorKey?: string; teamMode: boolean };
  maxUploadBytes: number;
  batches: { maxTraces: number; maxSyncTraces: number; maxInFlight: number };
  runs: { concurrency: number; timeoutMs: number; heartbeatMs: number };
  engine: {
    threads: number;
    memoryBytes: number;
    traceMemoryBytes: number;
    queryTimeoutMs: number;
    loadTimeoutMs: number;
    maxResultRows: number;
    maxResultBytes: number;
  };
}

/** Reads the environment. `overrides`, such as command-line flags, win over it. */
export function loadConfig(overrides: Partial<Record<Name, string>> = {}): Config {
  function read<N extends Name>(name: N): (typeof SETTINGS)[N]['fallback'] {
    const { kind, fallback } = SETTINGS[name];
    const raw = (overrides[name] ?? process.env[name])?.trim();
    if (!raw) return fallback;
    const value = kind.parse(raw);
    if (value !== undefined) return value;
    throw new CodedError('invalid_configuration', `${name} must be ${kind.expected}, not "${raw}".`);
  }

  const operatorKey = read('SMARTPERFETTO_API_KEY');
  return {
    http: {
      host: read('SMARTPERFETTO_BACKEND_HOST'),
      port: read('SMARTPERFETTO_BACKEND_PORT'),
      bodyLimitBytes: read('BODY_LIMIT'),
      shutdownGraceMs: read('SMARTPERFETTO_SHUTDOWN_GRACE_MS'),
    },
    logLevel: read('SMARTPERFETTO_LOG_LEVEL'),
    dataDir: resolve(read('SMARTPERFETTO_BACKEND_DATA_DIR')),
    databaseUrl: read('DATABASE_URL'),
    access: { operatorKey, teamMode: read('SMARTPERFETTO_ENTERPRISE') || operatorKey !== undefined },
    maxUploadBytes: Math.max(16 * MIB, read('SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES')),
    batches: {
      maxTraces: read('SMARTPERFETTO_BATCH_TRACE_MAX_TRACES'),
      maxSyncTraces: read('SMARTPERFETTO_BATCH_TRACE_API_SYNC_MAX_TRACES'),
      maxInFlight: read('SMARTPERFETTO_BATCH_TRACE_API_MAX_IN_FLIGHT_RUNS'),
    },
    runs: {
      concurrency: read('SMARTPERFETTO_RUN_CONCURRENCY'),
      timeoutMs: read('SMARTPERFETTO_RUN_TIMEOUT_MS'),
      heartbeatMs: read('SMARTPERFETTO_SSE_HEARTBEAT_MS'),
    },
    engine: {
      threads: read('SMARTPERFETTO_ENGINE_THREADS'),
      memoryBytes: read('SMARTPERFETTO_ENGINE_MEMORY_MB') * MIB,
      traceMemoryBytes: read('SMARTPERFETTO_TRACE_MEMORY_MB') * MIB,
      queryTimeoutMs: read('SMARTPERFETTO_QUERY_TIMEOUT_MS'),
      loadTimeoutMs: read('SMARTPERFETTO_LOAD_TIMEOUT_MS'),
      maxResultRows: read('SMARTPERFETTO_QUERY_MAX_ROWS'),
      maxResultBytes: read('SMARTPERFETTO_QUERY_MAX_BYTES'),
    },
  };
}
