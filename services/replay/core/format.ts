// What an archive holds. The exporter, the verifier and the viewer all read this.
import type { ReplayRecord } from '../../analysis/records/record.js';
import type { ReplaySelectionSummary } from '../../../schemas/generated/replay/replay.js';

export const INVENTORY_PATH = 'export-inventory.json';
export const SELECTION_PATH = 'record-selection.json';
export const CATALOG_PATH = 'assets/catalog.js';
export const MAX_REPLAY_BYTES = 1280 << 20;
export const MAX_REPLAY_RECORDS = 1_000_000;

export type ExclusionReason =
  | 'outside_scope'
  | 'excluded_record'
  | 'excluded_category'
  | 'linked_record_excluded'
  | 'evidence_not_included';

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
