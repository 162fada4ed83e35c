import type { Readable } from 'node:stream';
import type {
  ReplayFile,
  ReplayInventory,
  ReplaySelection,
} from '../../../schemas/generated/replay/replay.js';
import type { ReplayRecord } from '../../analysis/records/record.js';
import { sum } from '../../analysis/statistics.js';
import { dataScripts, zipStream, type AddFile } from './archive.js';
import {
  CATALOG_PATH,
  catalogScript,
  INVENTORY_PATH,
  isKept,
  SELECTION_PATH,
  type ArchivedRecord,
  type ReplayCatalog,
} from './format.js';
import { findQuotations, type Haystack, type Quotations } from './passages.js';
import { selectRecords, type Decision, type Outline } from './selection.js';
import { tally, type Tally } from './tally.js';
import { buildCommit, viewerFiles } from './viewer-files.js';

const RECORDS_PER_PIECE = 500;

/** A run at one moment. Its records can be read any number of times. */
export interface RunSnapshot {
  run: ReplayCatalog['run'];
  outlines: Outline[];
  /** The record at an index. Reading in order is fast. */
  read(index: number): Promise<ReplayRecord>;
}

export interface Frozen<Stored> extends Quotations {
  stored: Stored;
  inventory: ReplayInventory;
  inventoryFile: ReplayFile;
}

/** The only way from a snapshot into an archive. An excluded record's body is not even read. */
async function* archived(
  snapshot: RunSnapshot,
  decisions: Decision[],
  only?: ReadonlySet<string>,
): AsyncGenerator<ArchivedRecord> {
  for (const [index, { outline, reason, isLatest, isRawWithheld }] of decisions.entries()) {
    const { id, category, kind, evidence_id, bodyHash } = outline;
    if (reason === 'outside_scope' || only?.has(id) === false) continue;
    yield reason
      ? { id, category, kind, evidence_id, reason }
      : {
          ...(await snapshot.read(index)),
          body_ref: `sha256:${bodyHash}`,
          ...(!isLatest && { superseded: true }),
          ...(isRawWithheld && {
            raw: undefined,
            raw_ref: undefined,
            raw_withheld: 'shared_raw_record_excluded',
          }),
        };
  }
}

function* selectionFile(decisions: Decision[], { selection_summary }: Tally): Generator<string> {
  const { selection, warnings, warning_count } = selection_summary;
  const head = { schema_version: 'agentprovenance.replay_selection/v1', selection, warnings, warning_count };
  const toLine = ({ outline: { id, category }, isLatest, reason, relatedRecord }: Decision): string =>
    JSON.stringify({
      id,
      category,
      indexed: isLatest,
      included: !reason,
      reason,
      related_record: relatedRecord,
    });
  const sorted = decisions.toSorted((a, b) => (a.outline.id < b.outline.id ? -1 : 1));
  yield `${JSON.stringify(head).slice(0, -1)},"records":[`;
  for (let start = 0; start < sorted.length; start += RECORDS_PER_PIECE) {
    const lines = sorted.slice(start, start + RECORDS_PER_PIECE).map(toLine);
    yield `${start > 0 ? ',' : ''}\n${lines.join(',\n')}`;
  }
  yield '\n]}';
}

function quotationsIn(
  snapshot: RunSnapshot,
  decisions: Decision[],
  selection: ReplaySelection,
): Promise<Quotations> {
  async function* excluded(): AsyncGenerator<ReplayRecord> {
    for (const [index, { reason }] of decisions.entries()) if (reason) yield await snapshot.read(index);
  }
  async function* archive(only?: ReadonlySet<string>): AsyncGenerator<Haystack> {
    for await (const record of archived(snapshot, decisions, only)) {
      if (!isKept(record)) continue;
      const { id, body, raw = '', label, session_id = '', agent_id = '' } = record;
      yield { id, texts: [body, raw, label, session_id, agent_id] };
    }
    yield { id: INVENTORY_PATH, texts: [selection.run_id, selection.session_id ?? ''] };
    for (const [path, content] of viewerFiles()) yield { id: path, texts: [content] };
  }
  const length = sum(decisions.map(({ reason, outline }) => (reason ? outline.bodyLength : 0)));
  return findQuotations(excluded, length, archive);
}

/** Selects from a snapshot, and hands the ZIP to `store` as it is written. */
export async function freezeRun<Stored>(
  snapshot: RunSnapshot,
  selection: ReplaySelection,
  store: (zip: Readable) => Promise<Stored>,
): Promise<Frozen<Stored>> {
  const now = new Date();
  const decisions = selectRecords(snapshot.outlines, selection);
  const counts = tally(decisions, selection);
  const quotations = await quotationsIn(snapshot, decisions, selection);

  async function writeFiles(add: AddFile) {
    const files: ReplayFile[] = [];
    const chunks: ReplayCatalog['chunks'] = [];
    for await (const { script, ...chunk } of dataScripts(archived(snapshot, decisions))) {
      chunks.push(chunk);
      files.push(await add(chunk.path, [script], 1));
    }
    const { included_records, excluded_records, exclusion_reasons, warning_count } = counts.selection_summary;
    const catalog = catalogScript({
      run: snapshot.run,
      exported_at: now.toISOString(),
      scope: selection.scope,
      chunks,
      summary: { included_records, excluded_records, exclusion_reasons, warning_count },
      omissions: counts.analysis_omissions ?? {},
    });
    for (const [path, content] of new Map(viewerFiles()).set(CATALOG_PATH, catalog))
      files.push(await add(path, [content]));
    const selectionEntry = await add(SELECTION_PATH, selectionFile(decisions, counts));
    files.push(selectionEntry);

    const inventory: ReplayInventory = {
      schema_version: 'agentprovenance.replay_inventory/v1',
      run_id: selection.run_id,
      scope: selection.scope,
      created_at: now.toISOString(),
      commit: buildCommit(),
      signed: false,
      ...counts,
      record_selection: selectionEntry,
      files: files.sort((a, b) => (a.path < b.path ? -1 : 1)),
      bytes_excluding_inventory: sum(files.map(({ bytes }) => bytes)),
    };
    return { inventory, inventoryFile: await add(INVENTORY_PATH, [JSON.stringify(inventory, null, 2)]) };
  }

  const { zip, written } = zipStream(now, writeFiles);
  return { stored: await store(zip), ...(await written), ...quotations };
}
