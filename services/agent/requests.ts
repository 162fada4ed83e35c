// What a request asks for, checked as far as the request alone allows.
import type {
  AnalyzeOptions,
  AnalyzeRequest,
  SelectionContext,
} from '../../schemas/generated/agent/sessions.js';
import type { ErrorCode } from '../platform/error-codes.js';
import { CodedError } from '../platform/errors.js';
import type { SmartRequest } from '../scenes/index.js';
import type { Question, TimeRange } from './core/question.js';

const MAX_QUERY_LENGTH = 50_000;
const MAX_CONTEXT_LENGTH = 200_000;
const RUNTIME_CONTROLS = [
  'maxRounds',
  'confidenceThreshold',
  'maxNoProgressRounds',
  'maxFailureRounds',
  'maxConcurrentTasks',
];
const ASKS_FOR_SCENES = /^\/scene\b|scene[ -]?(reconstruct|replay)|场景(还原|重建|回放)/i;
/** A question that only wants a figure. */
const ASKS_FOR_A_FACT =
  /^\s*(how (long|many|much)|what (is|was) the|which (app|device|process|version))\b|多少|多长/i;
const ASKS_FOR_A_CAUSE = /\b(why|cause|slow|analy[sz]e|fix|improve)|为什么|原因|分析|优化/i;

/** All that a job needs of its request. */
export interface Task extends Pick<Question, 'query' | 'mode' | 'packageName' | 'range'> {
  requestedMode: string;
  isLocal: boolean;
  selection?: SelectionContext;
  traceContext?: object[];
  blockedStrategyIds?: string[];
  smart?: Omit<SmartRequest, 'traceId'>;
}

declare module '../platform/db/stored.js' {
  interface Stored {
    pendingTask: Task;
  }
}

export function refuseIf(
  condition: unknown,
  code: ErrorCode,
  message: string,
  fields?: Record<string, unknown>,
): void {
  if (condition) throw new CodedError(code, message, fields);
}

function rangeOf(
  selection: SelectionContext | undefined,
  { timeRange }: AnalyzeOptions,
): TimeRange | undefined {
  const { kind, startNs, endNs, ts, dur = 0, eventId } = selection ?? {};
  if (kind === 'track_event') {
    refuseIf(
      ts === undefined || eventId === undefined,
      'INVALID_SELECTION_CONTEXT',
      'A track_event needs eventId and ts.',
    );
    return BigInt(dur) > 0n ? { start: String(ts), end: String(BigInt(ts ?? 0) + BigInt(dur)) } : undefined;
  }
  const [start, end] = selection ? [startNs, endNs] : [timeRange?.start, timeRange?.end];
  if (start !== undefined && end !== undefined && BigInt(start) < BigInt(end))
    return { start: String(start), end: String(end) };
  refuseIf(selection, 'INVALID_SELECTION_CONTEXT', 'An area needs startNs before endNs.');
  refuseIf(timeRange, 'INVALID_ANALYZE_OPTIONS', 'A timeRange needs start before end, in nanoseconds.');
  return undefined;
}

function smartOf({ options = {}, referenceTraceId, sessionId }: AnalyzeRequest): Task['smart'] {
  const { preset, smartAction, smartSelection, forceRefresh, generateTracks } = options;
  refuseIf(
    !preset && smartAction,
    'SMART_ACTION_REQUIRES_SMART_PRESET',
    'smartAction needs the preset "smart".',
  );
  refuseIf(
    !preset && smartSelection,
    'SMART_SELECTION_REQUIRES_SMART_PRESET',
    'smartSelection needs the preset "smart".',
  );
  refuseIf(
    preset && referenceTraceId,
    'SMART_COMPARISON_UNSUPPORTED',
    'A smart analysis takes no reference trace.',
  );
  refuseIf(
    preset && sessionId,
    'SMART_CONTINUATION_UNSUPPORTED',
    'A smart analysis starts a session of its own. Leave out sessionId.',
  );
  return (
    preset && { action: smartAction ?? 'preview', selection: smartSelection, forceRefresh, generateTracks }
  );
}

export function toTask(request: AnalyzeRequest, isLocal: boolean): Task {
  const { options = {}, traceContext } = request;
  const query = request.query.trim();
  const selection = request.selectionContext ?? options.selectionContext;
  const control = RUNTIME_CONTROLS.find((name) => name in options);
  refuseIf(!query, 'QUERY_REQUIRED', 'Send a question as "query".');
  refuseIf(
    query.length > MAX_QUERY_LENGTH,
    'QUERY_TOO_LARGE',
    `A question may have ${MAX_QUERY_LENGTH} characters.`,
  );
  refuseIf(
    JSON.stringify([traceContext, selection]).length > MAX_CONTEXT_LENGTH,
    'invalid_request',
    `traceContext and selectionContext may have ${MAX_CONTEXT_LENGTH} characters together.`,
  );
  refuseIf(
    control,
    'UNSUPPORTED_RUNTIME_CONTROL',
    `${control} is not the caller's to set. Use analysisMode, or the provider's tuning.`,
  );
  const { analysisMode = 'auto', packageName, blockedStrategyIds } = options;
  const isQuick =
    analysisMode === 'auto'
      ? ASKS_FOR_A_FACT.test(query) && !ASKS_FOR_A_CAUSE.test(query)
      : analysisMode === 'fast';
  return {
    query,
    isLocal,
    selection,
    traceContext,
    packageName,
    blockedStrategyIds,
    requestedMode: analysisMode,
    mode: isQuick ? 'quick' : 'full',
    range: rangeOf(selection, options),
    smart: smartOf(request),
  };
}

export const requireNoSceneRequest = ({ query, smart }: Task): void =>
  refuseIf(
    !smart && ASKS_FOR_SCENES.test(query),
    'SCENE_REPLAY_SEPARATED',
    'Scenes are reconstructed by POST /scene-reconstruct.',
  );
