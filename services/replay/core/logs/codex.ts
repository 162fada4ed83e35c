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

const READERS = new Map<string, (payload: Row, type: string) => LogEntry[]>(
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

/** Codex's rollouts. A fork repeats its parent's `session_meta`, so only the first one names the session. */
export function codexReader(): LineReader {
  let sessionId: string | undefined;
  return (line) => {
    const [type, payload] = [textOf(line.type) ?? '', rowOf(line.payload)];
    if (type === 'session_meta') sessionId ??= textOf(payload.id);
    const read = READERS.get(type) ?? READERS.get(`${type}/${textOf(payload.type)}`);
    return read && { sessionId, entries: read(payload, type) };
  };
}
