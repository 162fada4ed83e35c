import { isRow, type Row } from '../../../analysis/skills/rows.js';
import { parsedOrText } from '../../../platform/nesting.js';
import { callEntry, proseOf, resultEntry, rowOf, textOf, type LineReader, type LogEntry } from './entries.js';

export const isCodexLine = (line: Row): boolean => line.type === 'session_meta' && isRow(line.payload);

const said = (label: string, content: unknown): LogEntry[] => [
  { kind: 'message', label, body: proseOf(content) },
];

const whole =
  (kind: LogEntry['kind']) =>
  (payload: Row, type: string): LogEntry[] => [{ kind, label: textOf(payload.type) ?? type, body: payload }];

const call = (payload: Row): LogEntry[] => [
  callEntry(
    payload.call_id,
    payload.name ?? payload.type,
    payload.input ?? payload.action ?? parsedOrText(payload.arguments),
  ),
];

const hasFailed = ({ is_error, isError, status, exit_code }: Row): boolean =>
  is_error === true ||
  isError === true ||
  ['error', 'failed', 'cancelled'].includes(textOf(status) ?? '') ||
  (typeof exit_code === 'number' && exit_code !== 0);

/** Plain output is not interpreted: "Exit code: 1" may be what a command printed. */
function result(payload: Row): LogEntry[] {
  const output = parsedOrText(payload.output);
  const isError = [payload, rowOf(output), rowOf(rowOf(output).metadata)].some(hasFailed);
  return [resultEntry(payload.call_id, output, isError)];
}

/** These tools have no name in the log. One that OpenAI's server ran has an id, and no call id. */
const callOf = (name: string, { call_id, id }: Row, body: unknown): LogEntry[] => [
  callEntry(call_id ?? id, name, body ?? {}),
];

const resultOf = (label: string, payload: Row, body: unknown): LogEntry[] => [
  { ...resultEntry(payload.call_id ?? payload.id, body, hasFailed(payload)), label },
];

function searched(payload: Row): LogEntry[] {
  const { query, action, results } = payload;
  return resultOf('web_search', payload, { query, action, results });
}

/** Newer logs have these in place of events. The other kinds repeat a `response_item`. */
function completed({ item }: Row): LogEntry[] | undefined {
  const { type, action, text } = rowOf(item);
  if (type === 'WebSearch' || (type === 'Extension' && isRow(action))) return searched(rowOf(item));
  return type === 'Plan' ? said('plan', text) : undefined;
}

type Readers = Map<string, (payload: Row, type: string) => LogEntry[] | undefined>;

const READERS: Readers = new Map(
  Object.entries({
    session_meta: whole('configuration'),
    turn_context: whole('configuration'),
    compacted: whole('session'),
    'response_item/message': ({ role, content }: Row) => said(textOf(role) ?? 'assistant', content),
    'response_item/reasoning': ({ summary, content }: Row) =>
      said('reasoning', [summary ?? [], content ?? []].flat()),
    'response_item/function_call': call,
    'response_item/custom_tool_call': call,
    'response_item/local_shell_call': call,
    'response_item/function_call_output': result,
    'response_item/custom_tool_call_output': result,
    'response_item/local_shell_call_output': result,
    'event_msg/user_message': ({ message }: Row) => said('user', message),
    'event_msg/agent_message': ({ message }: Row) => said('assistant', message),
    'event_msg/agent_reasoning': ({ text }: Row) => said('reasoning', text),
    'event_msg/task_started': whole('session'),
    'event_msg/task_complete': whole('session'),
    'event_msg/turn_aborted': whole('session'),
    'event_msg/context_compacted': whole('session'),
    'event_msg/token_count': () => [],
  }),
);

/** A kind of line that is read from now on belongs here too: see `LogLine.isAddition`. */
const ADDITIONS: Readers = new Map(
  Object.entries({
    'response_item/web_search_call': (payload: Row) => callOf('web_search', payload, payload.action),
    'response_item/tool_search_call': (payload: Row) => callOf('tool_search', payload, payload.arguments),
    'response_item/tool_search_output': (payload: Row) => resultOf('tool_search', payload, payload.tools),
    'response_item/image_generation_call': (payload: Row) =>
      callOf('image_generation', payload, payload.revised_prompt),
    'response_item/agent_message': ({ content }: Row) => said('agent', content),
    'event_msg/web_search_end': searched,
    'event_msg/item_completed': completed,
    'event_msg/agent_reasoning_raw_content': ({ text }: Row) => said('reasoning', text),
    'event_msg/thread_rolled_back': whole('session'),
    'event_msg/error': whole('session'),
  }),
);

/** Codex's rollouts. A fork repeats its parent's `session_meta`, so only the first one names the session. */
export function codexReader(): LineReader {
  let sessionId: string | undefined;
  return (line) => {
    const [type, payload] = [textOf(line.type) ?? '', rowOf(line.payload)];
    if (type === 'session_meta') sessionId ??= textOf(payload.id);
    const kind = `${type}/${textOf(payload.type)}`;
    const entries = (READERS.get(type) ?? READERS.get(kind) ?? ADDITIONS.get(kind))?.(payload, type);
    return entries && { sessionId, isAddition: ADDITIONS.has(kind), entries };
  };
}
