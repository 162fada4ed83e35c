import type { ArchivedRecord, ReplayCatalog } from '../services/replay/core/format.js';
import { element } from './dom.js';
import { say } from './words.js';

declare global {
  /** Set by assets/catalog.js. */
  var replayCatalog: ReplayCatalog;
  /** Set by the script in data/ that ran last. */
  var replayChunk: string;
}

async function isIntact(bytes: Uint8Array<ArrayBuffer>, sha256: string): Promise<boolean> {
  // Browsers hash only on files, on localhost and over HTTPS. Elsewhere gzip's checksum has to do.
  if (!isSecureContext) return true;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') === sha256;
}

async function loadChunk({ path, sha256 }: ReplayCatalog['chunks'][number]): Promise<ArchivedRecord[]> {
  const script = element('script', { src: `../${path}` });
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  script.remove();
  const packed = Uint8Array.from(atob(replayChunk), (character) => character.charCodeAt(0));
  if (!(await isIntact(packed, sha256))) throw new Error('Its hash differs.');
  const json = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  return (await new Response(json).json()) as ArchivedRecord[];
}

export async function loadRecords(tell: (progress: string) => void): Promise<ArchivedRecord[]> {
  const { chunks } = replayCatalog;
  const loaded: ArchivedRecord[][] = [];
  for (const chunk of chunks) {
    tell(say('Loading part {0} of {1}…', loaded.length + 1, chunks.length));
    try {
      loaded.push(await loadChunk(chunk));
    } catch (cause) {
      throw new Error(say('{0} is missing or damaged. Unpack the whole ZIP again.', chunk.path), { cause });
    }
  }
  return loaded.flat();
}
