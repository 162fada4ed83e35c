import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { delimiter } from 'node:path';
import { promisify } from 'node:util';
import { sha256 } from '../platform/hash.js';
import { MIB } from '../platform/settings/kinds.js';
import type { Listing } from './path-gate.js';

export interface Provenance {
  contentFingerprint: string;
  /** Git's HEAD. */
  revision?: string;
  /** The files that differ from it. Without git, all of them. */
  dirtyPaths: string[];
}

export interface Witness {
  /** To be told of each file that is read, in the listing's order. */
  saw(path: string, content: { bytes: Buffer; text: string }): void;
  conclude(): Provenance;
}

/** `git status` would run programs that the repository's own configuration names, so files are compared here. */
async function readHead(
  root: string,
  programFolders: string[],
): Promise<{ revision: string; blobs: Map<string, string> }> {
  const env = { PATH: programFolders.join(delimiter), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };
  const git = async (...args: string[]): Promise<string> => {
    const command = ['-C', root, '-c', 'safe.directory=*', '-c', 'core.fsmonitor=false', ...args];
    return (await promisify(execFile)('git', command, { env, timeout: 30_000, maxBuffer: 64 * MIB })).stdout;
  };
  const revision = (await git('rev-parse', '--verify', 'HEAD')).trim();
  const entries = (await git('ls-tree', '-r', '-z', revision)).matchAll(
    /(?:^|\0)100\d{3} blob (\w+)\t([^\0]+)/g,
  );
  return { revision, blobs: new Map([...entries].map(([, id = '', path = '']) => [path, id])) };
}

const blobId = (bytes: Buffer, like: string): string =>
  createHash(like.length === 40 ? 'sha1' : 'sha256')
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest('hex');

export async function witnessOf(
  { root, rules, skipped }: Listing,
  programFolders: string[],
): Promise<Witness> {
  const head = await readHead(root, programFolders).catch(() => undefined);
  const content = createHash('sha256');
  const changed: string[] = [];
  const unseen = new Map(head?.blobs);
  const passedOver = new Set(skipped.map(({ relativePath }) => relativePath));
  const wasPassedOver = (path: string): boolean =>
    path.split('/').some((_part, index, parts) => passedOver.has(parts.slice(0, index + 1).join('/')));
  return {
    saw(path, { bytes, text }) {
      content.update(`${path}\0${sha256(text)}`);
      const id = unseen.get(path);
      unseen.delete(path);
      // Git on Windows checks out with CRLF what it stores with LF.
      if (!id || (blobId(bytes, id) !== id && blobId(Buffer.from(text), id) !== id)) changed.push(path);
    },
    conclude() {
      const missing = [...unseen.keys()].filter(
        (path) =>
          rules.hasExtension(path) &&
          rules.isSelected(path) &&
          !rules.isExcluded(path) &&
          !wasPassedOver(path),
      );
      return {
        contentFingerprint: content.digest('hex'),
        revision: head?.revision,
        dirtyPaths: [...changed, ...missing].sort(),
      };
    },
  };
}
