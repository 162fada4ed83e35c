import { createHash } from 'node:crypto';
import { createWriteStream, openAsBlob } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type {
  ReplayImport,
  ReplayPreview,
  ReplayRecordPage,
  ReplaySession,
} from '../../schemas/generated/replay/replay.js';
import { loadConfig } from '../../services/platform/config.js';
import { CodedError, messageOf } from '../../services/platform/errors.js';
import { filesUnder } from '../local-files.js';
import { serverClient, type ServerClient } from '../server-client.js';
import type { ServerOptions } from '../server-options.js';
import { plain } from '../terminal.js';
import { excerpt, leaksIn } from './warnings.js';

const LOG_NAME = /\.jsonl(\.(gz|zstd?|zip))?$/i;
const MAX_SKIPPED_SHOWN = 10;
const headers = { 'x-agentprov-export': '1' };

export type SessionOption = ReplaySession;

export interface ExportOptions extends ServerOptions {
  output: string;
  session?: SessionOption;
  exclude?: string[];
  excludeCategory?: string[];
  strict?: boolean;
}

function connect({ server, workspace }: ServerOptions): ServerClient {
  const { access, http } = loadConfig();
  const call = serverClient(server ?? `http://127.0.0.1:${http.port}`, access.operatorKey);
  return (route, options) => call(`/api/workspaces/${encodeURIComponent(workspace)}/replay${route}`, options);
}

const spelt = (counts: Record<string, number> = {}): string =>
  Object.entries(counts)
    .map(([name, count]) => `${count} ${name.replaceAll('_', ' ')}`)
    .join(', ');

/** An agent's folder holds many other files, so those that may be logs are named first. */
function skippedNotice(names: string[]): string {
  const mayBeLog = (name: string): number => Number(/jsonl|rollout-/i.test(name));
  const shown = names.toSorted((a, b) => mayBeLog(b) - mayBeLog(a)).slice(0, MAX_SKIPPED_SHOWN);
  const rest = names.length > shown.length ? ` and ${names.length - shown.length} more` : '';
  return `Skipped ${shown.join(', ')}${rest}. In a folder, a log's name ends in .jsonl, .jsonl.gz or .jsonl.zst; give any other by its path.`;
}

export async function importLogs(paths: string[], options: ServerOptions): Promise<void> {
  const body = new FormData();
  const skipped = [];
  for (const given of paths) {
    for (const { path, filename } of await filesUnder(given))
      if (path === given || LOG_NAME.test(path)) body.append('file', await openAsBlob(path), filename);
      else skipped.push(plain(filename));
  }
  if (skipped.length > 0) console.error(skippedNotice(skipped));
  if (!body.has('file'))
    throw new CodedError('missing_file', `There is no .jsonl file in ${paths.join(', ')}.`);
  const reply = (await (await connect(options)('/imports', { method: 'POST', body })).json()) as ReplayImport;
  for (const { filename, harness, records, unknown_lines, unreadable_lines, redactions } of reply.logs)
    console.error(
      `${plain(filename)} (${harness}): ${spelt({ records, unknown_lines, unreadable_lines, redactions })}`,
    );
  console.error(`New records: ${reply.added_records}`);
  console.log(options.json ? JSON.stringify(reply, null, 2) : reply.run.id);
}

export async function listRecords(run: string, options: ServerOptions): Promise<void> {
  const call = connect(options);
  for (let cursor: string | undefined = ''; cursor !== undefined;) {
    const route = `/runs/${encodeURIComponent(run)}/records?limit=1000${cursor && `&cursor=${cursor}`}`;
    const page = (await (await call(route)).json()) as ReplayRecordPage;
    for (const record of page.records) {
      const { id, category, kind, label, harness, session_id } = record;
      const cells = [
        id,
        harness ? `${harness}:${session_id}` : '-',
        category,
        kind,
        label,
        excerpt(record.excerpt),
      ];
      console.log(options.json ? JSON.stringify(record) : cells.map(plain).join('\t'));
    }
    cursor = page.nextCursor;
  }
}

async function save(response: Response, path: string, sha256: string): Promise<void> {
  const partial = `${path}.part`;
  async function* checked(): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
      hash.update(chunk);
      yield chunk;
    }
    if (hash.digest('hex') !== sha256) throw new Error('the download differs from the preview');
  }
  try {
    await pipeline(checked, createWriteStream(partial, { mode: 0o600 }));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw new CodedError('invalid_request', `Cannot write ${path}: ${messageOf(error)}.`);
  }
}

export async function exportRun(run: string, options: ExportOptions): Promise<void> {
  const { session, exclude: exclude_records, excludeCategory: exclude_categories, output } = options;
  const call = connect(options);
  const json = {
    run,
    scope: session ? 'session' : 'whole_run',
    ...session,
    exclude_records,
    exclude_categories,
  };
  const preview = (await (
    await call('/previews', { method: 'POST', headers, json })
  ).json()) as ReplayPreview;
  const { id, inventory, inventory_sha256, zip_sha256 } = preview;
  try {
    const { included_records, exclusion_reasons } = inventory.selection_summary;
    console.error(`Kept ${included_records} records. Left out: ${spelt(exclusion_reasons) || 'none'}.`);
    if (inventory.analysis_omissions)
      console.error(`Among those left out: ${spelt(inventory.analysis_omissions)}.`);
    const leaks = leaksIn(preview);
    for (const leak of leaks) console.error(`warning: ${leak}`);
    if (options.json) console.log(JSON.stringify(preview, null, 2));
    if (options.strict && leaks.length > 0)
      throw new CodedError(
        'invalid_request',
        'Excluded text would still be in the ZIP. Exclude those records too.',
      );
    await save(await call(`/previews/${id}/download?inventory=${inventory_sha256}`), output, zip_sha256);
    if (!options.json) console.log(`${zip_sha256}  ${plain(output)}`);
  } finally {
    await call(`/previews/${id}`, { method: 'DELETE', headers });
  }
}
