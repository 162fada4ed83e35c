// What an archive holds. The exporter, the verifier and the viewer all read this.
import type { ReplayCategory, ReplaySelectionSummary } from '../../../schemas/generated/replay/replay.js';

export const INVENTORY_PATH = 'export-inventory.json';
export const SELECTION_PATH = 'record-selection.json';
export const CATALOG_PATH = 'assets/catalog.js';
export const MAX_REPLAY_BYTES = 1280 << 20;
export const MAX_REPLAY_RECORDS = 1_000_000;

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

export type ExclusionReason =
  | 'outside_scope'
  | 'excluded_record'
  | 'excluded_category'
  | 'linked_record_excluded'
  | 'evidence_not_included';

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

export type KeptRecord = ReplayRecord & {
  body_ref: string;
  superseded?: true;
  raw_withheld?: 'shared_raw_record_excluded';
};

/** Stands where a record was left out. */
export type Gap = Pick<ReplayRecord, 'id' | 'category' | 'kind' | 'evidence_id'> & {
  reason: ExclusionReason;
};

export type ArchivedRecord = KeptRecord | Gap;

export const isKept = (record: ArchivedRecord): record is KeptRecord => 'body' in record;

export interface ReplayCatalog {
  run: { id: string; kind: string; status: string; created_at: string };
  exported_at: string;
  summary: Omit<ReplaySelectionSummary, 'warnings' | 'selection'>;
  scope: string;
  omissions: Record<string, number>;
  /** Each hash is of the gzip data within the script. */
  chunks: { path: string; sha256: string }[];
}

// Pages on file:// cannot fetch, so data comes as scripts.
export const catalogScript = (catalog: ReplayCatalog): string =>
  `replayCatalog = ${JSON.stringify(catalog)};\n`;
export const chunkScript = (base64: string): string => `replayChunk = "${base64}";\n`;
export const catalogIn = (script: string): ReplayCatalog =>
  JSON.parse(script.slice('replayCatalog = '.length, -2)) as ReplayCatalog;
export const base64In = (script: string): string => script.slice('replayChunk = "'.length, -3);
