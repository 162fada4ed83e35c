// One record of a run, as a replay lists and exports it.
import type { ReplayCategory } from '../../../schemas/generated/replay/replay.js';

export const CATEGORY_OF = {
  message: 'messages',
  conclusion: 'messages',
  verdict: 'messages',
  finding: 'messages',
  tool_call: 'tools',
  tool_result: 'tools',
  evidence: 'tools',
  configuration: 'configuration',
  approval: 'configuration',
  session: 'configuration',
  report: 'files',
  file: 'files',
  event: 'runtime',
} as const satisfies Record<string, ReplayCategory>;

export type RecordKind = keyof typeof CATEGORY_OF;

export interface ReplayRecord {
  id: string;
  category: ReplayCategory;
  kind: RecordKind;
  /** A role, a tool's name, a table's title or an event's type. */
  label: string;
  harness?: string;
  session_id?: string;
  agent_id?: string;
  status?: string;
  recorded_at?: string;
  /** Its line in the log. Of several revisions, the one on the highest line is the latest. */
  sequence?: number;
  revision_key?: string;
  /** Shared by a call and its results, and by the parts of a conclusion. */
  invocation?: string;
  evidence_id?: string;
  /** It is left out with whatever has one of these as its category, invocation or evidence id. */
  rests_on?: string[];
  media_type: 'text/plain' | 'application/json' | 'text/html';
  body: string;
  redacted?: true;
  /** The address of the log line that it came from. Only the line's first record carries the text. */
  raw_ref?: string;
  raw?: string;
}
