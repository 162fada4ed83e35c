import type { RecordKind } from '../../../analysis/records/record.js';
import { isRow, type Row } from '../../../analysis/skills/rows.js';

/** What a line of a coding agent's log says. */
export interface LogEntry {
  kind: RecordKind;
  label: string;
  body: unknown;
  /** Later entries of the same kind with this key are its revisions. By default, the line's place. */
  key?: string;
  callId?: string;
  status?: string;
}

export interface LogLine {
  sessionId?: string;
  agentId?: string;
  /** One session can have several logs. */
  channel?: 'hooks';
  /** Of a kind that an earlier release did not store. It must not move the places of the lines that it did. */
  isAddition?: boolean;
  entries: LogEntry[];
}

/** Reads one file's lines in order. Undefined for a line that it does not know. */
export type LineReader = (line: Row) => LogLine | undefined;

export const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;

export const rowOf = (value: unknown): Row => (isRow(value) ? value : {});

/** Content is a string or a list of blocks. A block with no text, such as an image, is named. */
export function proseOf(content: unknown): string {
  if (!Array.isArray(content))
    return typeof content === 'string' ? content : content == null ? '' : JSON.stringify(content);
  const textIn = ({ text, thinking, type }: Row): string =>
    typeof text === 'string' ? text : (textOf(thinking) ?? `[${textOf(type) ?? 'block'}]`);
  return content.map((block: unknown) => textOf(block) ?? textIn(rowOf(block))).join('\n\n');
}

export const callEntry = (id: unknown, name: unknown, body: unknown): LogEntry => ({
  kind: 'tool_call',
  label: textOf(name) ?? '',
  key: textOf(id),
  callId: textOf(id),
  status: 'proposed',
  body,
});

export const resultEntry = (id: unknown, body: unknown, isError: boolean): LogEntry => ({
  ...callEntry(id, '', body ?? ''),
  kind: 'tool_result',
  status: isError ? 'error' : 'returned',
});
