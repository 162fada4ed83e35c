import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { succeed } from './teams.js';

export const CODEBASES = '/api/rag/codebases';
export const WIKIS = '/api/rag/android-internals';

/** A folder that goes when the process ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tracehound-sources-')));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeTree(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export const article = (fields, body) =>
  [
    '---',
    ...Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`),
    '---',
    body,
  ].join('\n');

/** Registers and indexes a folder. */
export async function indexed(client, rootPath, fields = {}) {
  const { codebaseId: id } = (await succeed(client.post(`${CODEBASES}/register`, { rootPath, ...fields })))
    .codebase;
  const url = `${CODEBASES}/${id}`;
  return { id, url, result: (await succeed(client.post(`${url}/reindex`))).result };
}

export async function indexedWiki(client, rootPath, sendToProvider = true) {
  const request = { rootPath, rightsAcknowledged: true, sendToProvider };
  const { sourceId: id } = (await succeed(client.post(`${WIKIS}/sources`, request))).source;
  const url = `${WIKIS}/sources/${id}`;
  return { id, url, result: (await succeed(client.post(`${url}/reindex`))).result };
}

export const search = async (client, codebaseId, query, fields = {}) =>
  (await succeed(client.post('/api/rag/search', { query, codebaseIds: [codebaseId], ...fields }))).result
    .results;
