import type { ReplayLog, ReplaySession } from '../../../../schemas/generated/replay/replay.js';
import { linkKey, toReplayRecord } from '../../../analysis/records/drafts.js';
import type { ReplayRecord } from '../../../analysis/records/record.js';
import { CodedError } from '../../../platform/errors.js';
import { sha256 } from '../../../platform/hash.js';
import { claudeReader, isClaudeLine } from './claude.js';
import { codexReader, isCodexLine } from './codex.js';
import { rowOf, textOf, type LogEntry } from './entries.js';
import { jsonLines, redactedLine } from './lines.js';

const MAX_LINES = 500_000;
const MAX_RECORDS = 100_000;
const LINES_TO_RECOGNISE = 1000;
const MAX_ID_LENGTH = 512;

export interface ImportedLine {
  session: ReplaySession;
  /** Equal for the same line at the same place in the same log. */
  digest: string;
  recordCount: number;
  /** Its records, as JSON. */
  data: string;
}

/** The first line that names a session. Lines that name none belong to the last one that did, or to this. */
async function recognise(
  filename: string,
  content: AsyncIterable<string>,
): Promise<{ harness: ReplayLog['harness']; sessionId: string }> {
  for await (const { number, value = {} } of jsonLines(content)) {
    const sessionId = textOf(
      isCodexLine(value) ? rowOf(value.payload).id : (value.sessionId ?? value.session_id),
    );
    if (sessionId && isCodexLine(value)) return { harness: 'codex', sessionId };
    if (sessionId && isClaudeLine(value)) return { harness: 'claude', sessionId };
    if (number >= LINES_TO_RECOGNISE) break;
  }
  throw new CodedError(
    'unreadable_agent_log',
    `${filename} is not a Claude Code or Codex log: no line of it is a JSON object that names a session. Send a .jsonl file from ~/.claude/projects or ~/.codex/sessions.`,
  );
}

const timeOf = (value: unknown): string | undefined => new Date(textOf(value) ?? NaN).toJSON() ?? undefined;

/** Turns a log into records, with secrets redacted before anything is hashed. `blocks` gives its text in whole lines. */
export async function* readAgentLog(
  filename: string,
  blocks: () => AsyncIterable<string>,
): AsyncGenerator<ImportedLine, ReplayLog> {
  const first = await recognise(filename, blocks());
  const { harness } = first;
  const read = harness === 'codex' ? codexReader() : claudeReader();
  const counts = { records: 0, unknown_lines: 0, unreadable_lines: 0, redactions: 0 };
  const toolNames = new Map<string | undefined, string>();
  let [sessionId, placed, added, seen] = [first.sessionId, 0, 0, 0];

  for await (const { number, text, value } of jsonLines(blocks())) {
    const line = value && read(value);
    if (++seen > MAX_LINES || counts.records + (line?.entries.length ?? 0) > MAX_RECORDS) {
      throw new CodedError(
        'agent_log_too_large',
        `${filename} has more than ${MAX_LINES} lines or ${MAX_RECORDS} records. Split it.`,
      );
    }
    if (!line && text) counts[value ? 'unknown_lines' : 'unreadable_lines']++;
    if (!line || line.entries.length === 0) continue;

    sessionId = line.sessionId ?? sessionId;
    const session = { harness, session_id: sessionId.slice(0, MAX_ID_LENGTH) };
    const agent_id = line.agentId?.slice(0, MAX_ID_LENGTH);
    const source = linkKey(session, agent_id, line.channel);
    const raw = redactedLine(text, value);
    const raw_ref = `sha256:${sha256(raw.text)}`;
    const place = line.isAddition ? [placed, ++added] : ++placed;
    const digest = linkKey(source, place, raw_ref);

    const toRecord = ({ key, callId, ...entry }: LogEntry, index: number): ReplayRecord => {
      if (callId && entry.kind === 'tool_call') toolNames.set(callId, entry.label);
      const invocation = callId && linkKey(session, callId);
      const draft = {
        ...entry,
        ...session,
        agent_id,
        label: entry.label || (toolNames.get(callId) ?? ''),
        recorded_at: timeOf(value.timestamp),
        sequence: number,
        revision_key: linkKey(source, entry.kind, key ?? [place, index]),
        // An approval goes with its call, but a call does not go with its approval.
        ...(invocation && (entry.kind === 'approval' ? { rests_on: [invocation] } : { invocation })),
        raw_ref,
        raw: index === 0 ? raw.text : undefined,
      };
      return toReplayRecord(draft, digest, index);
    };
    const records = line.entries.map(toRecord);
    yield { session, digest, recordCount: records.length, data: JSON.stringify(records) };
    counts.records += records.length;
    counts.redactions += raw.hits;
  }
  const status = counts.unknown_lines + counts.unreadable_lines > 0 ? 'partial' : 'ok';
  return { filename, harness, status, ...counts };
}
