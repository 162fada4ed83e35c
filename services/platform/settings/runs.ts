import { integer, MAX_TIMER_MS, section, setting } from './kinds.js';

const SETTINGS = {
  SMARTPERFETTO_BATCH_TRACE_MAX_TRACES: setting(
    integer(1),
    1000,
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
    'How many runs one process works on at once. Over all processes, a tenant may have a quarter as many in the background, as many again that requests wait for, and as many for the agent.',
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

export const runs = section(SETTINGS, (values) => ({
  batches: {
    maxTraces: values.SMARTPERFETTO_BATCH_TRACE_MAX_TRACES,
    maxSyncTraces: values.SMARTPERFETTO_BATCH_TRACE_API_SYNC_MAX_TRACES,
    maxInFlight: values.SMARTPERFETTO_BATCH_TRACE_API_MAX_IN_FLIGHT_RUNS,
  },
  runs: {
    concurrency: values.SMARTPERFETTO_RUN_CONCURRENCY,
    timeoutMs: values.SMARTPERFETTO_RUN_TIMEOUT_MS,
    heartbeatMs: values.SMARTPERFETTO_SSE_HEARTBEAT_MS,
  },
}));
