import type { ErrorCode } from '../../services/platform/error-codes.js';

const ENGINE: ErrorCode[] = [
  'unreadable_trace',
  'query_timeout',
  'memory_limit_exceeded',
  'result_too_large',
  'engine_crashed',
  'TRACE_PROCESSOR_RAM_BUDGET_EXCEEDED',
  'shutting_down',
  'storage_unavailable',
];

/** The codes that operations of several files meet by the same means. An `x-errors` can name a set. */
export const SETS: Record<string, (ErrorCode | Record<string, number>)[]> = {
  /** It loads a file into the engine, and queries it. */
  $engine: ENGINE,
  /** The same for a stored trace, which an external trace processor may hold. */
  $trace: [...ENGINE, 'trace_not_found', 'local_mode_only', 'trace_processor_unreachable'],
  /** It queues a run. */
  $run: ['MONTHLY_RUN_QUOTA_EXCEEDED', 'CONCURRENT_RUN_QUOTA_EXCEEDED', 'too_many_runs'],
  /** It checks that a session of the agent has its trace, model and sources. */
  $session: [
    'AI_DISABLED',
    'TRACE_NOT_UPLOADED',
    'PROVIDER_NOT_FOUND',
    'provider_secret_unreadable',
    'not_supported',
    'ANALYSIS_CONTEXT_CHANGED_RESTART_REQUIRED',
    'ANALYSIS_CONTEXT_CODEBASE_NOT_FOUND',
    'ANALYSIS_CONTEXT_SOURCE_NOT_FOUND',
    'ANALYSIS_CONTEXT_CODEBASE_ROOT_UNAVAILABLE',
    'ANALYSIS_CONTEXT_CODEBASE_NOT_CONSENTED',
    'ANALYSIS_CONTEXT_SOURCE_UNAVAILABLE',
    { FEATURE_DISABLED: 409 },
  ],
  /** It takes a question for the agent, with its options. */
  $question: [
    'QUERY_REQUIRED',
    'QUERY_TOO_LARGE',
    'INVALID_ANALYZE_OPTIONS',
    'INVALID_SELECTION_CONTEXT',
    'INVALID_SMART_SELECTION',
    'INVALID_ANALYSIS_SOURCE_ALLOWLIST',
    'ANALYSIS_SOURCE_ALLOWLIST_TOO_LARGE',
    'SMART_ACTION_REQUIRES_SMART_PRESET',
    'SMART_SELECTION_REQUIRES_SMART_PRESET',
    'UNSUPPORTED_ANALYSIS_MODE',
    'UNSUPPORTED_ANALYZE_PRESET',
    'UNSUPPORTED_CODE_AWARE_MODE',
    'UNSUPPORTED_OUTPUT_LANGUAGE',
    'UNSUPPORTED_RUNTIME_CONTROL',
    'UNSUPPORTED_SMART_ACTION',
    'session_full',
  ],
};
