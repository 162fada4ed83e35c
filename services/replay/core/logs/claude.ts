import type { Row } from '../../../analysis/skills/rows.js';
import { callEntry, proseOf, resultEntry, rowOf, textOf, type LineReader, type LogEntry } from './entries.js';

const BOOKKEEPING = ['queue-operation', 'file-history-snapshot', 'progress'];
const SESSION_HOOKS = ['SessionStart', 'SessionEnd', 'SubagentStart', 'SubagentStop', 'Stop'];

export const isClaudeLine = (line: Row): boolean =>
  Boolean(textOf(line.sessionId) ?? (textOf(line.hook_event_name) && textOf(line.session_id)));

function hookEntry(line: Row, event: string): LogEntry | undefined {
  const { tool_use_id: id, tool_name: name } = line;
  switch (event) {
    case 'PreToolUse':
      return callEntry(id, name, line.tool_input);
    case 'PostToolUse':
      return resultEntry(id, line.tool_response, false);
    case 'PostToolUseFailure':
      return resultEntry(id, line.error, true);
    case 'UserPromptSubmit':
      return { kind: 'message', label: 'user', body: proseOf(line.prompt) };
    case 'PermissionRequest':
      return { kind: 'approval', label: textOf(name) ?? event, callId: textOf(id), body: line };
    default:
      return SESSION_HOOKS.includes(event) ? { kind: 'session', label: event, body: line } : undefined;
  }
}

function turnEntries(line: Row, role: string): LogEntry[] {
  const { content } = rowOf(line.message);
  const blocks = Array.isArray(content) ? content.map(rowOf) : [{ text: proseOf(content) }];
  const said = blocks.filter(({ type }) => type !== 'tool_use' && type !== 'tool_result');
  const isThinking = said.every(({ type }) => type === 'thinking' || type === 'redacted_thinking');
  const message: LogEntry = {
    kind: 'message',
    label: isThinking ? 'reasoning' : role,
    key: textOf(line.uuid),
    body: proseOf(said),
  };
  const tools = blocks.flatMap((block) => {
    if (block.type === 'tool_use') return callEntry(block.id, block.name, block.input);
    if (block.type !== 'tool_result') return [];
    return resultEntry(block.tool_use_id, proseOf(block.content), block.is_error === true);
  });
  return said.length > 0 ? [message, ...tools] : tools;
}

function transcriptEntries(line: Row, type: string): LogEntry[] | undefined {
  const whole = { label: textOf(line.subtype) ?? type, key: textOf(line.uuid), body: line };
  switch (type) {
    case 'user':
    case 'assistant':
      return turnEntries(line, type);
    case 'summary':
      return [{ kind: 'message', label: 'summary', body: proseOf(line.summary) }];
    case 'permission-mode':
    case 'mode':
      return [{ kind: 'configuration', ...whole }];
    case 'system':
    case 'attachment':
      return [{ kind: line.subtype === 'init' ? 'configuration' : 'session', ...whole }];
    default:
      return BOOKKEEPING.includes(type) ? [] : undefined;
  }
}

/** Claude Code's transcripts and hook logs. */
export function claudeReader(): LineReader {
  const known: Row = {};

  /** Every line repeats these, so only a change is worth a record. */
  function changedSettings({ cwd, version, message }: Row): LogEntry[] {
    const changes = Object.entries({ cwd, version, model: rowOf(message).model }).filter(
      ([name, value]) => textOf(value) && value !== known[name],
    );
    if (changes.length === 0) return [];
    const body = Object.fromEntries(changes);
    Object.assign(known, body);
    return [{ kind: 'configuration', label: Object.keys(body).join(', '), body }];
  }

  return (line) => {
    const hook = textOf(line.hook_event_name);
    if (hook) {
      const entry = hookEntry(line, hook);
      return entry && { sessionId: textOf(line.session_id), channel: 'hooks', entries: [entry] };
    }
    const entries = transcriptEntries(line, textOf(line.type) ?? '');
    return (
      entries && {
        sessionId: textOf(line.sessionId),
        agentId: textOf(line.agentId),
        entries: entries.length > 0 ? [...changedSettings(line), ...entries] : [],
      }
    );
  };
}
