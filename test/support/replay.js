import { createHash, randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import yauzl from 'yauzl';
import { zipOf } from './gates.js';
import { WORKSPACE } from './runs.js';
import { succeed } from './teams.js';

export const REPLAY = `${WORKSPACE}/replay`;
export const LOCAL_PREVIEWS = '/api/replay/previews';
export const TEAM_PREVIEWS = `${REPLAY}/previews`;
export const EXPORTING = { headers: { 'x-agentprov-export': '1' } };

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');

export const say = (text, role = 'user', fields = {}) => ({
  type: role,
  message: { content: text },
  ...fields,
});
export const use = (id, input, name = 'Bash') => say([{ type: 'tool_use', id, name, input }], 'assistant');
export const answer = (id, content) => say([{ type: 'tool_result', tool_use_id: id, content }]);

/** A Claude Code transcript. Each line gets a uuid and the session, unless it has its own. */
export const claudeLog = (lines, sessionId = randomUUID()) =>
  lines.map((line, index) => `${JSON.stringify({ sessionId, uuid: `line-${index}`, ...line })}\n`).join('');

export function logForm(...logs) {
  const form = new FormData();
  for (const [index, log] of logs.entries()) form.append('file', new Blob([log]), `${index}.jsonl`);
  return form;
}

export const tryImport = (client, ...logs) =>
  client.request('POST', `${REPLAY}/imports`, { body: logForm(...logs) });
export const importRun = async (client, ...logs) => (await succeed(tryImport(client, ...logs))).run.id;

export async function listRecords(client, run, query = {}) {
  const records = [];
  for (let cursor = ''; cursor !== undefined;) {
    const search = new URLSearchParams({ limit: 1000, ...query, ...(cursor && { cursor }) });
    const page = await succeed(client.get(`${REPLAY}/runs/${run}/records?${search}`));
    records.push(...page.records);
    cursor = page.nextCursor;
  }
  return records;
}

export const tryPreview = (client, run, fields, base = LOCAL_PREVIEWS) =>
  client.post(base, { run, scope: 'whole_run', ...fields }, EXPORTING);

/** A ready preview, with the paths that read it. */
export async function prepare(client, run, fields, base = LOCAL_PREVIEWS) {
  const preview = await succeed(tryPreview(client, run, fields, base));
  const path = `${base}/${preview.id}`;
  const download = `${path}/download?inventory=${preview.inventory_sha256}`;
  return { preview, path, download, discard: () => client.delete(path, EXPORTING) };
}

export async function unzip(bytes) {
  const zip = await yauzl.fromBufferPromise(bytes);
  const files = {};
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry));
  return files;
}

const isData = (path) => path.startsWith('data/');
const packedIn = (script) => Buffer.from(script.toString().split('"')[1], 'base64');

export const recordsIn = (files) =>
  Object.keys(files)
    .filter(isData)
    .flatMap((path) => JSON.parse(gunzipSync(packedIn(files[path]))));

/** Prepares, downloads, discards and unpacks. `kept` are the records that have a body, and `gaps` the rest. */
export async function exportRun(client, run, fields, base) {
  const { preview, download, discard } = await prepare(client, run, fields, base);
  const zip = await succeed(client.get(download));
  await discard();
  const files = await unzip(zip);
  const records = recordsIn(files);
  const [kept, gaps] = [true, false].map((isKept) => records.filter((record) => 'body' in record === isKept));
  return { preview, inventory: preview.inventory, zip, files, records, kept, gaps };
}

/** Every string in a value, and in whatever JSON those strings hold. */
export function stringsIn(value) {
  if (typeof value !== 'string')
    return Object.entries(value ?? {}).flatMap(([name, member]) => [name, ...stringsIn(member)]);
  try {
    return [value, ...stringsIn(JSON.parse(value))];
  } catch {
    return [value];
  }
}

export const windowsOf = (text) =>
  Array.from({ length: text.length - 31 }, (_, start) => text.slice(start, start + 32));

/** A ZIP of these files with a true inventory. */
export function withNewInventory(files) {
  const inventory = JSON.parse(files['export-inventory.json']);
  for (const file of inventory.files)
    Object.assign(file, { sha256: sha256(files[file.path]), bytes: Buffer.byteLength(files[file.path]) });
  return zipOf({ ...files, 'export-inventory.json': JSON.stringify(inventory, null, 2) });
}

/** A ZIP in which `change` has edited the records, and every hash has been made to fit. */
export function withEditedRecords(original, change) {
  const files = { ...original };
  for (const path of Object.keys(files).filter(isData)) {
    const before = packedIn(files[path]);
    const records = JSON.parse(gunzipSync(before));
    for (const record of records.filter((one) => 'body' in one)) {
      change(record);
      record.body_ref = `sha256:${sha256(record.body)}`;
    }
    const after = gzipSync(JSON.stringify(records));
    files[path] = files[path].toString().replace(before.toString('base64'), after.toString('base64'));
    files['assets/catalog.js'] = files['assets/catalog.js'].toString().replace(sha256(before), sha256(after));
  }
  return withNewInventory(files);
}

/** Lets `change` edit a record's body as a value. */
export function editBody(record, change) {
  const body = JSON.parse(record.body);
  change(body);
  record.body = JSON.stringify(body);
}

export const withEditedEvidence = (original, evidenceId, change) =>
  withEditedRecords(original, (record) => record.evidence_id === evidenceId && editBody(record, change));
